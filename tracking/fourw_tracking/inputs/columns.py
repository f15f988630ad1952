"""Which column of a table holds which field of a post, by its name and by its content."""

import re
from collections.abc import Iterable, Mapping

import polars as pl

from fourw_ontology.errors import FourwError

from . import ids, times
from .header import plain, words
from .options import Options
from .tally import Tally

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
_WRAPPER = (
    r"^(?:(?:data|node|snippet|top level|record|legacy|item|attributes|tweet|post|status|comment|message|video) )+"
)
_THREAD = r"(?:post|video|submission|article|link|thread|story) "
_ANOTHER_POST = r"repl[yi]|parent|re(?:tweet|post|ferenc)|quot|mention|f(?:or)?wa?r?d|\b(?:to|rt)\b|shared|tagged|music"
_ANOTHER_POST += "|sponsor|edit|media|card|embed|attach|entities|place|thread|conversation|root|query|search|recipient"
_PERSON = r"(?:\b(?:author|user|account|sender|owner|poster|commenter|creator|profile|influencer|speaker|chatter|from"
_PERSON += (
    r"|(?:posted|created|tweeted|sent) by|autore?|auteur|usuario|utente|utilisateur|(?:be)?nutzer|автор|用户)|^by)"
)
_HANDLE = r"(?:screen|user|short) ?name|\bhandle|\blogin|unique id"
_AUTHORS = (  # Best first.
    rf"(?:{_HANDLE})(?: raw)?$",
    rf"^{_PERSON}(?: ?name)?$",
    rf"{_PERSON}(?: meta| info| details| attributes)?(?: ?(?:display|full|real|screen)? ?name| title|昵称)?$",
    r"(?:^|\b(?:display|full|nick|page|channel|source) ?)name$|\bnick$|^channel(?: title)?$|^(?:who|nombre|nom|nome)$",
    rf"(?:{_PERSON}|channel) ?(?:id(?: str)?|did|url|link)(?: value)?$|^did$",
)
_NOT_THE_POST = rf"{_ANOTHER_POST}|{_PERSON}|collect|scrape|retriev|updat|index|join|bio|channel|page|group|subreddit"
_NOT_ITS_TEXT = rf"{_NOT_THE_POST}|key ?(?:word|phrase)|tags?\b|topic|categor|location|source|html|url|link|name"
_TEXT = r"text|content|body|message|caption|description|comment|tweet"

_SAMPLE = 300
_ONLY_A_CLOCK = (
    r"(?i)^\s*[0-9]{1,2}[:.][0-9]{2}(?:[:.][0-9]{2}(?:\.[0-9]+)?)?\s*(?:[ap]\.?\s?m\.?)?\s*[a-z]*(?:[+-][0-9:]+)?$"
)
_ADDRESS = r"^\S+\.[a-z]{2,}(?:/\S*)?$"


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
    return [c for c, name in own.items() if re.search(_TEXT, name) and not re.search(f"{_NOT_ITS_TEXT}|display", name)]


def recognise(frame: pl.DataFrame, options: Options, tally: Tally) -> dict[str, str]:
    """Map fields to columns, starting from those that the user chose. With no time column, X ids give the time."""
    table = _Columns(frame)
    for field, name in options.columns.items():
        if not (column := find(name, frame.columns)):
            raise tally.missing(f"it has no column {name!r}.")
        table.take(field, [column])
    table.choose_text(options.guess_text)
    if "text" not in table.mapping:
        raise tally.missing("no column was recognised as the posts' text. Name it with --text-column.")
    table.choose_time(tally)
    table.choose_identity()
    table.choose_author()
    own = [table.rows[table.mapping[field]] for field in ("id", "link") if field in table.mapping]
    if "time" not in table.mapping and not any(_share(column, ids.ANY_X) for column in own):
        raise tally.missing("no column was recognised as the posts' time. Name it with --time-column.")
    return by_name(list(table.free), table.mapping)


class _Columns:
    """A sample of a table, whose columns are handed out to fields."""

    def __init__(self, frame: pl.DataFrame) -> None:
        self.rows = frame.gather_every(frame.height // _SAMPLE + 1).select(pl.all().str.strip_chars())
        self.mapping: dict[str, str] = {}
        filled = (column.drop_nulls() for column in frame)
        samples = (column.gather_every(len(column) // _SAMPLE + 1).str.strip_chars() for column in filled)
        self.free = {each.name: each.filter(~each.is_in(ids.NOTHING)) for each in samples}
        self.free = {name: sample for name, sample in self.free.items() if len(sample)}

    def take(self, field: str, columns: Iterable[str | None]) -> None:
        """Give the field the first of these, unless it has a column."""
        if field not in self.mapping and (column := next(filter(None, columns), None)):
            self.mapping[field] = column
            self.free.pop(column, None)

    def like(self, name: str = "", unlike: str = _ANOTHER_POST, content: str = "") -> list[str]:
        """The free columns whose name and most of whose values fit some patterns."""
        found = (c for c in self.free if re.search(name, words(c)) and not re.search(unlike, words(c)))
        return [column for column in found if not content or _share(self.free[column], content)]

    def is_own(self, column: str) -> bool:
        """Whether posts have their own values in it, and not their thread's or their site's."""
        texts = self.rows[self.mapping["text"]].filter(self.rows[column].is_not_null())
        return 2 * self.rows[column].drop_nulls().n_unique() >= texts.n_unique()

    def choose_text(self, may_guess: bool) -> None:
        if {"commentid", "commenttext", "commentbody"} & set(map(plain, self.free)):
            self.free = {c: sample for c, sample in self.free.items() if not re.match(_THREAD, words(c))}
        empty = [column for column in named("text", self.rows.columns) if column not in self.free]
        titles = self.like(r"^(?:\w+ )?(?:title|headline)$|^link text$", _NOT_THE_POST)
        texts = [c for c in named("text", self.free) if not _share(self.free[c], rf"{_ADDRESS}|^[0-9.]+$")]
        if may_guess and not texts:
            # An empty column with the right name may fill up later, and stops keywords being taken for the text.
            texts = _wordiest({c: self.free[c] for c in self.like(_TEXT if empty else "", _NOT_ITS_TEXT)})
        variety = {column: self.rows[column].drop_nulls().n_unique() for column in texts}
        self.take("text", [*(c for c in texts if 2 * variety[c] >= max(variety.values())), *empty])
        self.take("text", titles if may_guess else [])
        if "text" in self.mapping:
            if {"selftext", "subreddit"} & set(map(plain, self.rows.columns)):
                self.take("title", (c for c in titles if c in self.free and self.is_own(c)))
            if self.rows[self.mapping["text"]].fill_null("").eq("").any():
                self.take("other_text", (c for c in (*texts, *titles) if c in self.free and self.is_own(c)))

    def choose_time(self, tally: Tally) -> None:
        self.take("am_pm", self.like(content=r"(?i)^[ap]\.?\s?m\.?$"))
        self.take("timezone", self.like("^(?:time ?zone|tz)$", content=r"^(?:[+-][0-9]{2}:?[0-9]{2}|[A-Z]{3,4})$"))
        if "time" not in self.mapping:
            self.take("time", [self._best_time(list(self.free), tally)])
        if "time" in self.mapping and _share(self.rows[self.mapping["time"]], _ONLY_A_CLOCK):
            self.take("date", [self._best_time([c for c in self.free if _grade(self.free[c], True) != 2], tally)])

    def _best_time(self, columns: list[str], tally: Tally) -> str | None:
        usual = named("time", columns)
        grades = {column: _grade(self.free[column], True) for column in usual}
        if any(grades.values()):
            return max(usual, key=lambda c: (grades[c], bool(re.search("utc|gmt", plain(c)))))
        others = (c for c in self.like("", rf"{_NOT_THE_POST}|id$", r"^.{0,40}[0-9].{0,20}$") if c in columns)
        grades = {column: _grade(self.free[column], False) for column in others if plain(column) not in KNOWN}
        best = [column for column, grade in grades.items() if 0 < grade == max(grades.values())]
        best = [column for column in best if re.search("creat|post|publi|sent", words(column))] or best
        if len(best) > 1:
            raise tally.error(f"{best[0]!r} and {best[1]!r} both hold times. Choose one with --time-column.")
        # A column with the right name and the wrong content is still the one to complain about.
        return next(iter(best + usual), None)

    def choose_identity(self) -> None:
        usual = [column for column in named("link", self.free) if _share(self.free[column], r"^https?://|^/r/")]
        posts = self.like(content=ids.POST_LINK)
        others = self.like("url$|link$", rf"{_NOT_THE_POST}|image|photo|thumb|avatar|expand|extern", "^https?://")
        self.take("link", filter(self.is_own, sorted([*usual, *posts, *others], key=lambda c: c not in posts)))
        # A link or an id that many posts share is their thread's. A shared id does no harm, and may be a rounded one.
        others = self.like("", _NOT_THE_POST, ids.ANY_X) + self.like(r"\b[cp]?id$", _NOT_THE_POST)
        self.take("id", filter(self.is_own, named("id", self.free) + others))
        self.free = {c: sample for c, sample in self.free.items() if not named("link", [c])}

    def choose_author(self) -> None:
        if "link" in self.mapping:
            handles = self.rows[self.mapping["link"]].to_frame("link").select(ids.account(pl.col("link")))[:, 0]
            cells = {c: self.rows[c].str.strip_chars_start("@") for c in self.like()}
            self.take("author", (c for c in cells if 2 * (cells[c] == handles).sum() > len(handles)))
        self.take("author", named("author", self.free))
        for pattern in _AUTHORS[:-1]:
            found = self.like(pattern, content=r"^[^\n]{1,80}$|^\{")
            found = [c for c in found if not _share(self.free[c], r"(?i)^(?:true|false|[0-9]{1,2})$")]
            # One value throughout a column such as "channel" is where they all posted.
            self.take("author", (c for c in found if pattern != _AUTHORS[3] or self.free[c].n_unique() > 1))
        if "author" not in self.mapping:
            self.take("author", filter(self._holds_handles, self.like(content=r"^@?[\w.@-]*\p{L}[\w.@-]*$")))
        accounts = (c for c in self.like(_AUTHORS[-1]) if re.search(_PERSON, words(c)) or self.free[c].n_unique() > 1)
        self.take("author", sorted(accounts, key=lambda column: self.free[column].n_unique() == 1))

    def _holds_handles(self, column: str) -> bool:
        """Whether its values begin with @, or other posts mention them. A list of mentions is in its own row's text."""
        cells, texts = (self.rows[name].str.to_lowercase() for name in (column, self.mapping["text"]))
        mentioned = texts.str.extract_all(r"@\w+").explode().str.slice(1).drop_nulls().implode()
        is_known = _share(cells, "^@") or (cells.is_in(mentioned).any() and 2 * cells.n_unique() > len(cells))
        return is_known and 2 * texts.str.contains(cells, literal=True).sum() <= cells.count() > len(cells) * 0.9


def _share(sample: pl.Series, pattern: str) -> bool:
    """Whether most values fit."""
    return 2 * sample.str.contains(pattern).sum() > sample.count()


def _grade(sample: pl.Series, is_named: bool) -> int:
    """0 for no times, 1 for days, 2 for a clock alone, 3 for both, 4 for times that also state their zone."""
    if _share(sample, _ONLY_A_CLOCK) and _share(sample, ":"):
        return 2
    if not is_named and _share(sample, r"^[0-9]{1,9}$|^[0-9]{17,}$"):  # Counts and ids.
        return 0
    for order in ("day-first", "month-first"):
        parsed = times.parse(sample, order).filter(times.is_possible(pl.col("clock")))
        if 2 * parsed.height > len(sample):
            if (parsed["clock"].dt.truncate("1d") == parsed["clock"]).all():
                return 1
            return 3 + (2 * parsed["offset"].count() > parsed.height)
    return 0


def _wordiest(samples: dict[str, pl.Series]) -> list[str]:
    """The column with the most words in its distinct values, if they are long enough to be posts."""
    counts = {
        column: sample.unique().str.count_matches(r"\p{Han}|\p{Hiragana}|\p{L}{2,}").sum() / len(sample)
        for column, sample in samples.items()
        if _share(sample, r"\s|\p{Han}")
    }
    return sorted((column for column in counts if counts[column] >= 1.5), key=lambda column: -counts[column])[:1]
