"""From any table of strings to posts: choose the columns, settle the times, and find out the platform."""

from collections.abc import Callable, Iterator
from functools import cache

import polars as pl

from . import columns, ids, times
from .header import plain
from .options import Options
from .tally import LINE, Tally

Table = Callable[[Tally], Iterator[pl.DataFrame]]
"""Reads a table from its start, in batches of strings with a `LINE` column."""

FIRST_ROWS = 5

_NOTHING = ["", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "None", "null", "NULL", "<NA>", "-"]
_YES, _NO = (
    ["true", "yes", "y", "t", "1", "1.0", "wahr", "vrai"],
    ["false", "no", "n", "f", "0", "0.0", "falsch", "faux"],
)
_X_LINK = r"^https?://(?:www\.|mobile\.)?(?:twitter|x)\.com/[A-Za-z0-9_/]+/status(?:es)?/([0-9]+)"
_HANDLE = r"""^(?:https://(?:twitter|x)\.com/|\{.*?['"](?:username|screen_name)['"]: u?['"])([A-Za-z0-9_]+)"""
_PLATFORMS = {"twitter": "x", "twitter.com": "x", "x.com": "x", "bsky": "bluesky"}


def drafts(table: Table, options: Options, tally: Tally) -> Iterator[pl.DataFrame]:
    """The table's rows under the names and types of the post table, ready for `finish`."""

    @cache
    def date_order() -> str | None:
        again = (_written(_fields(batch, tally.mapping)) for batch in table(Tally(tally.name, strict=False)))
        return _date_order(again, tally)

    for batch in table(tally):
        batch = without_blank_rows(batch)
        if batch.is_empty():
            continue
        if not tally.mapping:
            tally.head = batch.drop(LINE).head(FIRST_ROWS)
            tally.mapping = columns.recognise(batch.drop(LINE), options, tally)
        tally.mapping = columns.by_name(batch.columns, tally.mapping)  # JSON may bring new fields at any point.
        frame = _fields(batch, tally.mapping)
        frame = frame.filter(pl.col("text").ne_missing(tally.mapping["text"]) | _differs("time", tally.mapping))
        frame = _with_ids(frame, tally)
        if "time" in tally.mapping:
            frame = _with_times(frame, options, date_order, tally)
        else:
            tally.note("it has no time column, so times come from the X ids")
            frame = frame.with_columns(time=ids.x_time(pl.col("id")))
        yield _with_relations(_with_platform(frame))


def without_blank_rows(batch: pl.DataFrame) -> pl.DataFrame:
    """The rows that have something in them."""
    if batch.width == 1:
        return batch.clear()
    if batch.drop(LINE).to_series().str.strip_chars().fill_null("").ne("").all():
        return batch
    return batch.filter(pl.any_horizontal(pl.exclude(LINE).str.contains(r"\S")))


def _differs(field: str, mapping: dict[str, str]) -> pl.Expr:
    """False for the header again, as it stands in the middle of files that were joined end to end."""
    return pl.col(field).str.strip_chars("\ufeff").ne_missing(mapping[field]) if field in mapping else pl.lit(False)


def _fields(batch: pl.DataFrame, mapping: dict[str, str]) -> pl.DataFrame:
    """A string column for every field, null where the table has nothing to say."""

    def cells(field: str) -> pl.Expr:
        if mapping.get(field) not in batch.columns:
            return pl.lit(None, pl.String)
        if field == "text":
            return pl.nth(batch.columns.index(mapping[field]))
        value = pl.nth(batch.columns.index(mapping[field])).str.strip_chars()
        return pl.when(~value.is_in(_NOTHING)).then(value)

    frame = batch.select(LINE, **{field: cells(field) for field in columns.FIELDS})
    if frame["author"].count():  # Scrapers write a profile's address, or all of it as Python prints it.
        handle = pl.col("author").str.extract(_HANDLE)
        frame = frame.with_columns(author=pl.coalesce(handle, "author"))
    if "title" in mapping:
        frame = frame.with_columns(text=pl.concat_str("title", "text", separator="\n", ignore_nulls=True))
    return frame


def _written(frame: pl.DataFrame) -> pl.Series:
    if not frame["date"].count():
        return frame["time"]
    return frame["date"].str.replace(r"[ T]00:00:00(?:\.0+)?$", "") + " " + frame["time"]


def _with_ids(frame: pl.DataFrame, tally: Tally) -> pl.DataFrame:
    for field in ("id", "repost_of", "reply_to"):
        if frame[field].count():
            # Exporters wrap ids in quotes or a formula to protect them from spreadsheets.
            values = (
                frame[field]
                .str.strip_chars("='\"")
                .str.replace(r"^([0-9]{1,15})\.0$|^(?:x|ID:? ?)([0-9]{15,})$", "$1$2")
            )
            spoiled = ids.spoiled(values)
            if field == "id" and spoiled.any():
                tally.note("some ids were rounded, as spreadsheets do, so they identify no post and give no link")
            frame = frame.with_columns(pl.when(spoiled).then(pl.lit("")).otherwise(values).alias(field))
    if frame["link"].count():
        frame = frame.with_columns(pl.col("link").str.replace(r"^/r/", "https://www.reddit.com/r/"))
        own = pl.when(pl.col("id").fill_null("") == "").then(pl.col("link").str.extract(_X_LINK))
        if tally.mapping.get("id") or plain(tally.mapping["link"]) != "url":  # A bare "url" may be one it cites.
            frame = frame.with_columns(id=pl.coalesce(own, "id"))
    return frame.with_columns(pl.col("id").replace("", None))


def _with_times(frame: pl.DataFrame, options: Options, settle: Callable[[], str | None], tally: Tally) -> pl.DataFrame:
    written = _written(frame)
    parsed = times.parse(written, options.date_order)
    unread = written.filter(parsed["clock"].is_null()).drop_nulls()
    if len(unread) and not options.date_order and times.either_way(unread).height:
        parsed = times.parse(written, settle())
    frame = frame.with_columns(*parsed).with_columns(time=times.in_utc(options.timezone), written=written)
    is_bare = pl.col("offset").is_null() & pl.col("clock").is_not_null()
    if not frame.select(is_bare.any()).item():
        return frame
    if options.timezone:
        tally.note(times.assumed(options.timezone))
        return frame
    # An X id holds the true time. Trust it where the written time is that time in some zone, or that day.
    exact = ids.x_time(pl.col("id"))
    apart = (exact - pl.col("time")).dt.total_seconds()
    only_a_day = pl.col("clock") == pl.col("clock").dt.truncate("1d")
    agrees = ids.agree(pl.col("id"), pl.col("time")) | (only_a_day & apart.is_between(-50_400, 129_600))
    frame = frame.with_columns(by_id=(is_bare & agrees).fill_null(False))
    if frame["by_id"].any():
        tally.note("its times name no zone, so they were checked against the X ids and set from those")
    assumed = frame.filter(is_bare & ~pl.col("by_id"))
    if zones := assumed["zone"].drop_nulls().head(1).to_list():
        raise tally.error(f"the zone {zones[0].upper()!r} is unknown or ambiguous. Name it with --timezone.")
    if assumed.height:
        tally.note(times.assumed(None))
        if assumed.height > 1 and assumed.select(only_a_day.all()).item():
            tally.note("its dates have no time of day, so each post counts as written at midnight")
    return frame.with_columns(time=pl.when("by_id").then(exact).otherwise("time"))


def _date_order(batches: Iterator[pl.Series], tally: Tally) -> str:
    """Settle from the whole column whether the day or the month comes first."""
    proofs: dict[str, str] = {}
    doubtful = None
    for written in batches:
        dates = times.either_way(written)
        first, then = pl.col("first"), pl.col("then")
        for order, day, month in (("day-first", first, then), ("month-first", then, first)):
            for value in dates.filter(day.is_between(13, 31) & month.is_between(1, 12))["value"].head(1):
                proofs.setdefault(order, value)
        doubtful = doubtful or next(iter(dates.filter(first != then, first <= 12, then <= 12)["value"]), None)
    advice = "Pass --date-order day-first or --date-order month-first."
    if len(proofs) == 2:
        raise tally.error(
            f"{proofs['day-first']!r} has the day first, but {proofs['month-first']!r} the month. {advice}"
        )
    if doubtful and not proofs:
        raise tally.error(f"dates such as {doubtful!r} could have the day or the month first. {advice}")
    for order, value in proofs.items():
        tally.note(f"dates are {order}, as {value!r} shows")
    return next(iter(proofs), "day-first")


def _with_platform(frame: pl.DataFrame) -> pl.DataFrame:
    """Name the platform only where the id is surely that platform's: row numbers from two files must not collide."""
    frame = frame.with_columns(pl.col("platform").str.to_lowercase().replace(_PLATFORMS))
    if not frame["id"].count():
        return frame
    id_, link = pl.col("id"), pl.col("link")
    is_x = ids.agree(id_, pl.col("time")) | (link.str.extract(_X_LINK) == id_)
    sure = pl.when(is_x).then(pl.lit("x")).when(id_.str.starts_with("at://")).then(pl.lit("bluesky"))
    return frame.with_columns(platform=pl.coalesce(sure, "platform"), own_id=sure.is_not_null())


def _with_relations(frame: pl.DataFrame) -> pl.DataFrame:
    def flag(name: str, other: str) -> pl.Expr:
        word = pl.col(name).str.to_lowercase()
        said = pl.when(word.is_in(_YES)).then(True).when(word.is_in(_NO)).then(False)
        return pl.when(pl.col(other).is_not_null()).then(True).otherwise(said)

    # "0", "[]" and the like stand for no relation. An id that was spoiled is empty, and still shows that there is one.
    related = pl.col("repost_of", "reply_to", "quote_of")
    frame = frame.with_columns(pl.when(~related.str.contains(r"(?i)^(?:0|-1|false|\[.*)$")).then(related))
    return frame.with_columns(
        pl.col("repost_of", "reply_to").replace("", None),
        pl.col("author_followers", "author_posts", "author_likes")
        .str.replace(r"\.0$", "")
        .str.replace_all(r"[,.\s]", ""),
        is_repost=flag("is_repost", "repost_of"),
        is_reply=flag("is_reply", "reply_to"),
        is_quote=flag("is_quote", "quote_of"),
        author_has_bio=pl.col("author_bio").is_not_null() if frame["author_bio"].count() else None,
    )
