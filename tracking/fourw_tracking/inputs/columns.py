"""Which column of a table holds which field of a post, by its name and then by its content."""

from collections.abc import Mapping

import polars as pl

from fourw_ontology.errors import FourwError

from . import ids, times
from .header import plain
from .options import Options
from .tally import Tally

# For each field, the likely names as `plain` spells them, best first.
_NAMES = {
    "time": "time createdat created createdutc timestamp timestamputc unixtimestamp timestampms datetime date "
    "datecreated createddate createdtime creationtime creationdate createdatutc tweetcreated tweetcreatedat "
    "postcreated postcreateddate postedat posted postedon postedtime posttime postdate dateposted publishedat "
    "published publisheddate pubdate tweettime tweetdate timeutc dateutc datetimeutc utc localtime createtime epoch "
    "sentat when recordcreatedat takenat createdatdate fecha hora datum zeit uhrzeit zeitstempel heure data ora tijd",
    "text": "fulltext extendedtweetfulltext text tweettext posttext rawcontent content body tweet message selftext "
    "post tweetcontent postcontent commenttext comment commentbody caption tweets statustext captiontext desc "
    "recordtext texto texte testo tekst inhalt nachricht mensaje contenido contenu",
    "id": "idstr tweetid statusid postid uri commentid messageid id",
    "author": "screenname userscreenname authorusername userusername authorhandle userhandle handle accountacct "
    "fromuser authoruniqueid username author user account authorname from sender autor auteur autore usuario benutzer "
    "authorid userid",
    "link": "permalink tweeturl posturl statusurl twitterurl tweetlink postlink url link",
    "platform": "platform sourceplatform network",
    "language": "lang language languageguess tweetlanguage",
    "is_repost": "isretweet isrepost",
    "is_reply": "isreply",
    "is_quote": "isquote isquotestatus isquotetweet",
    "repost_of": "repostof retweetedid retweetid retweetedstatusid retweetedtweetid retweetstatusid "
    "referencedtweetsretweetedid",
    "repost_author": "repostauthor retweeteduser retweetedusername retweetscreenname retweetedscreenname",
    "reply_to": "inreplytostatusidstr inreplytostatusid inreplytotweetid inreplytoid replytostatusid totweetid "
    "toposturi referencedtweetsrepliedtoid replyto",
    "quote_of": "quotedstatusid quotedid quoteduri quotedtweetid referencedtweetsquotedid",
    "author_name": "authorfullname userdisplayname displayname authorname username author",
    "author_bio": "userdescription authordescription userbio authorbio",
    "author_followers": "authorfollowers userfollowers followerscount userfollowerscount followers "
    "authorpublicmetricsfollowerscount",
    "author_posts": "authorposts usertweets statusescount userstatusescount authorpublicmetricstweetcount",
    "author_likes": "authorlikes userlikes userfavouritescount favouritescount",
    "date": "",  # The day, where the time column has only the clock.
    "title": "",
}
FIELDS = {field: names.split() for field, names in _NAMES.items()}
KNOWN = frozenset(name for names in FIELDS.values() for name in names)

_SAMPLE = 300
_ABOUT_SOMETHING_ELSE = ("user", "author", "account", "collect", "scrape", "retriev", "updat", "edit", "join", "bio")
_ONLY_A_CLOCK = (
    r"(?i)^\s*[0-9]{1,2}[:.][0-9]{2}(?:[:.][0-9]{2}(?:\.[0-9]+)?)?\s*(?:[ap]\.?m\.?)?\s*[a-z]*(?:[+-][0-9:]+)?$"
)


def check_fields(chosen: Mapping[str, str]) -> None:
    """Refuse a mapping that names something a post does not have."""
    for field in chosen.keys() - FIELDS.keys():
        raise FourwError(f"A post has no field {field!r}. Choose from: {', '.join(FIELDS)}.")


def find(name: str, columns: list[str]) -> str | None:
    """The column that a user means."""
    return name if name in columns else next((column for column in columns if plain(column) == plain(name)), None)


def recognise(frame: pl.DataFrame, options: Options, tally: Tally) -> dict[str, str]:
    """Map fields to columns, starting from those that the user chose. With no time column, X ids give the time."""
    mapping = {}
    for field, name in options.columns.items():
        if not (column := find(name, frame.columns)):
            raise tally.missing(f"it has no column {name!r}.")
        mapping[field] = column
    samples = {column.name: _sample(column) for column in frame if column.name not in mapping.values()}
    samples = {name: sample for name, sample in samples.items() if len(sample)}
    if "time" not in mapping and (column := _time(samples, tally)):
        mapping["time"] = column
    if "time" in mapping and "date" not in mapping and _share(_sample(frame[mapping["time"]]), _ONLY_A_CLOCK) > 0.5:
        days = {name: sample for name, sample in samples.items() if _share(sample, _ONLY_A_CLOCK) < 0.5}
        if column := _time(days, tally):
            mapping["date"] = column
    mapping = by_name(list(samples), mapping)
    free = {name: sample for name, sample in samples.items() if name not in mapping.values()}
    if "text" not in mapping:
        # An empty column with the right name may fill up later. It also stops another being mistaken for it.
        empty = by_name([name for name in frame.columns if name not in mapping.values()], {}).get("text")
        if column := empty or (_wordiest(free) if options.guess_text else None):
            mapping["text"] = column
    if "text" not in mapping:
        raise tally.missing("no column was recognised as the posts' text. Name it with --text-column.")
    if {"selftext", "subreddit"} & set(map(plain, frame.columns)) and (column := find("title", list(free))):
        mapping.setdefault("title", column)
    if "time" not in mapping and not ("id" in mapping and _are_x_ids(_sample(frame[mapping["id"]]))):
        raise tally.missing("no column was recognised as the posts' time. Name it with --time-column.")
    return {field: mapping[field] for field in FIELDS if field in mapping}


def by_name(columns: list[str], mapping: Mapping[str, str]) -> dict[str, str]:
    """Add to a mapping the fields that go by name alone."""
    found = dict(mapping)
    free = {plain(column): column for column in reversed(columns) if column not in mapping.values()}
    for field, names in FIELDS.items():
        if field != "time" and field not in found and (name := next((name for name in names if name in free), None)):
            found[field] = free.pop(name)
    return found


def _sample(column: pl.Series) -> pl.Series:
    values = column.drop_nulls()
    values = values.gather_every(len(values) // _SAMPLE + 1).str.strip_chars()
    return values.filter(values != "")


def _share(sample: pl.Series, pattern: str) -> float:
    return int(sample.str.contains(pattern).sum()) / max(len(sample), 1)


def _time(samples: dict[str, pl.Series], tally: Tally) -> str | None:
    names = FIELDS["time"]
    named = sorted((column for column in samples if plain(column) in names), key=lambda name: names.index(plain(name)))
    grades = {column: _grade(samples[column], named=True) for column in named}
    if any(grades.values()):
        return max(named, key=grades.__getitem__)
    others = [
        column
        for column, sample in samples.items()
        if plain(column) not in KNOWN
        and not any(word in plain(column) for word in _ABOUT_SOMETHING_ELSE)
        and not plain(column).endswith("id")
        and _share(sample, r"^.{0,40}[0-9].{0,20}$") > 0.5
    ]
    grades = {column: grade for column in others if (grade := _grade(samples[column], named=False))}
    best = [column for column, grade in grades.items() if grade == max(grades.values())]
    if len(best) > 1:
        raise tally.error(f"{best[0]!r} and {best[1]!r} both hold times. Choose one with --time-column.")
    # A column with the right name and the wrong content is still the one to complain about.
    return next(iter(best + named), None)


def _grade(sample: pl.Series, *, named: bool) -> int:
    """0 for no times, 1 for days, 2 for a clock alone, 3 for both, 4 for times that also state their zone."""
    if _share(sample, _ONLY_A_CLOCK) > 0.5 and _share(sample, ":") > 0.5:
        return 2
    if not named and _share(sample, r"^[0-9]{1,9}$|^[0-9]{17,}$") > 0.5:  # Counts and ids.
        return 0
    for order in ("day-first", "month-first"):
        parsed = times.parse(sample, order).filter(times.is_possible(pl.col("clock")))
        if 2 * parsed.height > len(sample):
            if (parsed["clock"].dt.truncate("1d") == parsed["clock"]).all():
                return 1
            return 3 + (2 * parsed["offset"].count() > parsed.height)
    return 0


def _wordiest(samples: dict[str, pl.Series]) -> str | None:
    """The column with the most words in its distinct values, if they are long enough to be posts."""
    words = {
        column: sample.unique().str.count_matches(r"\p{Han}|\p{Hiragana}|\p{L}{2,}").sum() / len(sample)
        for column, sample in samples.items()
        if not any(word in plain(column) for word in _ABOUT_SOMETHING_ELSE) and _share(sample, r"\s|\p{Han}") > 0.5
    }
    return max((column for column in words if words[column] >= 1.5), key=words.__getitem__, default=None)


def _are_x_ids(sample: pl.Series) -> bool:
    sound = sample.str.strip_chars("'\"").to_frame("id").select(ids.x_time(pl.col("id")).count()).item()
    return bool(2 * sound > len(sample))
