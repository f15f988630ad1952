"""The fields of a post, and the names that tables give to their columns."""

import re
from collections.abc import Iterable, Mapping

from fourw_ontology.errors import FourwError

from .header import plain, words

# For each field, the likely names as `plain` spells them, best first. "tweet", "comment" and the like may come before.
_NAMES = {
    "time": "createdat time created createdutc timestamp timestamputc unixtimestamp timestampms datetime date "
    "datecreated createddate createdtime creationtime creationdate createdatutc postedat posted postedon postedtime "
    "dateposted publishedat published publisheddate pubdate timeutc dateutc datetimeutc utc localtime createtime "
    "createtimeiso epoch sentat when takenat createdatdate timeparsed ts fecha hora datum zeit uhrzeit zeitstempel "
    "heure data ora tijd дата 发布时间",
    "text": "fulltext extendedtweetfulltext textoriginal text tweettext posttext rawcontent content body tweet message "
    "selftext post commenttext comment commentbody caption tweets captiontext desc hitsentence openingtext snippet "
    "texto texte testo tekst inhalt nachricht mensaje contenido contenu текст 内容 微博正文",
    "id": "idstr tweetid importedid statusid commentid postid uri messageid id",
    "author": "screenname userscreenname authorusername userusername authorhandle userhandle handle accountacct "
    "fromuser authoruniqueid username",
    "link": "permalink tweeturl posturl statusurl twitterurl tweetlink postlink webvideourl url link",
    "platform": "platform sourceplatform network",
    "language": "lang language languageguess",
    "is_repost": "isretweet isrepost isforwarded fwdfromdate fwdfrom forwardedfrom forwarddate",
    "is_reply": "isreply parentdid parenthandle",
    "is_quote": "isquote isquotestatus isquotetweet",
    "repost_of": "repostof retweetedid retweetid retweetedstatusid retweetedtweetid retweetstatusid "
    "referencedtweetsretweetedid",
    "repost_author": "repostauthor retweeteduser retweetedusername retweetscreenname retweetedscreenname",
    "reply_to": "inreplytostatusidstr inreplytostatusid inreplytotweetid inreplytoid replytostatusid totweetid "
    "toposturi referencedtweetsrepliedtoid replytoreplytomsgid replytomsgid replytomessageid parenturi replyparenturi "
    "replyto",
    "quote_of": "quotedstatusid quotedid quoteduri quotedtweetid referencedtweetsquotedid",
    "author_name": "authorfullname userdisplayname displayname authorname username author pagename",
    "author_bio": "userdescription authordescription userbio authorbio",
    "author_followers": "authorfollowers userfollowers followerscount userfollowerscount followers "
    "authorpublicmetricsfollowerscount",
    "author_posts": "authorposts usertweets statusescount userstatusescount authorpublicmetricstweetcount",
    "author_likes": "authorlikes userlikes userfavouritescount favouritescount",
    "account": "peeridchannelid",  # The author of a post that names no other.
    # The rest of a time that is spread over columns.
    "date": "",
    "am_pm": "",
    "timezone": "",
    "title": "",
    "other_text": "",  # For the rows where the text is empty.
}
FIELDS = {field: names.split() for field, names in _NAMES.items()}
KNOWN = frozenset(name for names in FIELDS.values() for name in names)

# These patterns are for names as `words` spells them.
_WRAPPER = r"^(?:(?:data|node|snippet|top level|record|legacy|item|attributes|tweet|post|status|comment|message) )+"
THREAD = r"(?:post|video|submission|article|link|thread|story) "
ANOTHER_POST = r"repl[yi]|parent|re(?:tweet|post|ferenc)|quot|mention|f(?:or)?wa?r?d|\b(?:to|rt)\b|shared|tagged|music"
ANOTHER_POST += "|sponsor|edit|media|card|embed|attach|entities|place|thread|conversation|root|query|search|recipient"
PERSON = r"(?:\b(?:author|user|account|sender|owner|poster|commenter|creator|profile|influencer|speaker|chatter|from"
PERSON += (
    r"|(?:posted|created|tweeted|sent) by|autore?|auteur|usuario|utente|utilisateur|(?:be)?nutzer|автор|用户)|^by)"
)
_HANDLE = r"(?:screen|user|short) ?name|\bhandle|\blogin|unique id"
AUTHORS = (  # Best first.
    rf"(?:{_HANDLE})(?: raw)?$",
    rf"^{PERSON}(?: ?name)?$",
    rf"{PERSON}(?: meta| info| details| attributes)?(?: ?(?:display|full|real|screen)? ?name| title|昵称)?$",
    r"(?:^|\b(?:display|full|nick|page|channel|source) ?)name$|\bnick$|^channel(?: title)?$"
    r"|^(?:who|contact|member|participant|person|writer|nombre|nome?)$",
    rf"(?:{PERSON}|channel) ?(?:id(?: str)?|did|url|link)(?: value)?$|^did$",
)
NOT_THE_POST = rf"{ANOTHER_POST}|{PERSON}|collect|scrape|retriev|updat|index|join|bio|channel|page|group|subreddit"
NOT_ITS_TEXT = rf"{NOT_THE_POST}|key ?(?:word|phrase)|tags?\b|topic|categor|location|source|html|url|link|name"
TEXT = r"text|content|body|message|caption|description|comment|tweet"


def check_fields(chosen: Mapping[str, str]) -> None:
    """Refuse a mapping that names something a post does not have."""
    for field in chosen.keys() - FIELDS.keys():
        raise FourwError(f"A post has no field {field!r}. Choose from: {', '.join(FIELDS)}.")


def find(name: str, columns: list[str]) -> str | None:
    """The column that a user means."""
    return name if name in columns else next((column for column in columns if plain(column) == plain(name)), None)


def named(field: str, columns: Iterable[str]) -> list[str]:
    """The columns with one of the field's names, best first."""
    names = FIELDS[field]
    ranks = {
        column: (is_wrapped, names.index(name))
        for column in columns
        for is_wrapped, name in ((True, plain(re.sub(_WRAPPER, "", words(column)))), (False, plain(column)))
        if name in names
    }
    return sorted(ranks, key=ranks.__getitem__)


def by_name(columns: list[str], mapping: Mapping[str, str]) -> dict[str, str]:
    """Add to a mapping the fields that go by name alone."""
    found = dict(mapping)
    for field in FIELDS:
        if field not in ("time", *found) and (best := named(field, (c for c in columns if c not in found.values()))):
            found[field] = best[0]
    return {field: found[field] for field in FIELDS if field in found}


def other_texts(columns: Iterable[str]) -> list[str]:
    """The columns that may hold a fuller copy of the text, or of the text that it reposts."""
    own = {column: re.sub("retweet|repost", "", words(column)) for column in columns}
    return [c for c, name in own.items() if re.search(TEXT, name) and not re.search(f"{NOT_ITS_TEXT}|display", name)]
