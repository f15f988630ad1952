"""From any table of strings to posts: take the chosen columns, settle the times, and find out the platform."""

import re
from collections.abc import Callable, Iterator
from functools import cache

import polars as pl

from . import columns, fields, ids, times
from .header import plain
from .options import DATE_ORDERS, Options
from .tally import LINE, Tally

Table = Callable[[Tally], Iterator[pl.DataFrame]]
"""Reads a table from its start, in batches of strings with a `LINE` column."""

FIRST_ROWS = 5

_NO = ["false", "no", "n", "f", "0", "0.0", "falsch", "faux", "falso", "nein", "non"]
_PROFILE = (
    r"""^(?:https://(?:twitter|x)\.com/|\{.*?['"](?:username|screen_name)['"]: u?['"]|Peer\w+\(\w+=)([A-Za-z0-9_]+)"""
)
_PLATFORMS = {"twitter": "x", "twitter.com": "x", "x.com": "x", "bsky": "bluesky"}
_CUT = r"\s*\S*\s*(?:…|\.\.\.)?\s*(?:https?://t\.co/\S*\s*)*$"  # The end of a text that was cut short.


def drafts(table: Table, options: Options, tally: Tally) -> Iterator[pl.DataFrame]:
    """The table's rows under the names and types of the post table, ready for `finish`."""

    @cache
    def date_order() -> str | None:
        again = (_fields(batch, tally.mapping)["time"] for batch in table(Tally(tally.name, strict=False)))
        return _date_order(again, tally)

    judged: set[str] = set()
    for batch in table(tally):
        batch = without_blank_rows(batch)
        if batch.is_empty():
            continue
        filled = [column.name for column in batch if column.count()]
        if tally.mapping:  # JSON may bring new fields at any point.
            tally.mapping = fields.by_name([name for name in filled if name not in judged], tally.mapping)
        else:
            tally.head = batch.drop(LINE).head(FIRST_ROWS)
            tally.mapping = columns.recognise(batch.drop(LINE), options, tally)
        judged.update(filled)
        # The header comes again in the middle of files that were joined end to end.
        again = [pl.col(c).str.strip_chars("\ufeff ").eq_missing(c) for c in tally.mapping.values() if c in filled]
        batch = batch.filter(~pl.all_horizontal(again)) if len(again) > 1 else batch
        frame = _fields(batch, tally.mapping)
        if "text" not in options.columns:
            frame = frame.with_columns(text=_fullest(frame["text"], batch, tally))
        frame = _with_times(_with_ids(frame, tally), options, date_order, tally)
        frame = frame.with_columns(pl.col("platform").str.to_lowercase().replace(_PLATFORMS))
        yield _with_relations(_with_author(_with_platform(frame), "author" in options.columns))


def without_blank_rows(batch: pl.DataFrame) -> pl.DataFrame:
    """The rows that have something in them."""
    return batch.filter(pl.any_horizontal(pl.exclude(LINE).str.contains(r"\S"))) if batch.width > 1 else batch.clear()


def _fields(batch: pl.DataFrame, mapping: dict[str, str]) -> pl.DataFrame:
    """A string column for every field, null where the table has nothing to say."""

    def cells(field: str) -> pl.Expr:
        if mapping.get(field) not in batch.columns:
            return pl.lit(None, pl.String)
        value = pl.col(mapping[field]) if field == "text" else pl.col(mapping[field]).str.strip_chars()
        return pl.when(~value.is_in(["", *ids.GONE] if field == "text" else ids.NOTHING)).then(value)

    frame = batch.select(LINE, **{field: cells(field) for field in fields.FIELDS})
    if mapping.keys() & {"title", "other_text"}:
        text = pl.concat_str("title", pl.coalesce("text", "other_text"), separator="\n", ignore_nulls=True)
        frame = frame.with_columns(text=text)
    if mapping.keys() & {"date", "am_pm", "timezone"}:
        day = pl.col("date").str.replace(r"[ T]00:00:00(?:\.0+)?$", "")
        whole = pl.concat_str(day, "time", "am_pm", "timezone", separator=" ", ignore_nulls=True)
        frame = frame.with_columns(time=pl.when(pl.col("time").is_not_null()).then(whole))
    if frame["author"].count():  # Scrapers write a profile's address, or all of it as Python prints it.
        frame = frame.with_columns(author=pl.coalesce(pl.col("author").str.extract(_PROFILE), "author"))
    return frame


def _fullest(texts: pl.Series, batch: pl.DataFrame, tally: Tally) -> pl.Series:
    """Where a text is cut short and another column goes on with the same words, that column's."""
    for name in fields.other_texts(name for name in batch.columns if name not in tally.mapping.values()):
        credit = texts.str.extract(r"^(RT @\S+ )").fill_null("")
        other = credit + batch[name].str.strip_chars().str.strip_prefix(credit)
        length = texts.str.replace(r"(?:…|\.\.\.) ?https://t\.co/\w+$", "").str.len_chars()
        places = ((other.str.len_chars() > length) & (other != texts)).arg_true()
        stems = texts[places].str.replace(_CUT, "")
        if len(places := places.filter((stems.str.len_chars() >= 20) & other[places].str.starts_with(pl.lit(stems)))):
            tally.note(f"texts that were cut short were taken whole from {name!r}")
            texts = texts.clone().scatter(places, other[places])
    return texts


def _with_ids(frame: pl.DataFrame, tally: Tally) -> pl.DataFrame:
    for field in ("id", "repost_of", "reply_to"):
        if frame[field].count():
            # Exporters wrap ids in quotes or a formula to protect them from spreadsheets.
            values = frame[field].str.strip_chars("='\"")
            values = values.str.replace(r"^([0-9]{1,15})\.0$|^(?:x|(?i)ID[:_]? ?|tw?[:-])([0-9]{15,})$", "$1$2")
            spoiled = ids.spoiled(values)
            if field == "id" and spoiled.any():
                tally.note("some ids were rounded, as spreadsheets do, so they identify no post and give no link")
            frame = frame.with_columns(pl.when(spoiled).then(pl.lit("")).otherwise(values).alias(field))
    link, id_ = pl.col("link"), pl.col("id").replace("", None)
    made = pl.when(id_.str.starts_with("at://")).then(id_.str.replace(*ids.BLUESKY_LINK))
    frame = frame.with_columns(id=id_, link=pl.coalesce(link.str.replace("^/r/", "https://www.reddit.com/r/"), made))
    if not frame["link"].count():
        return frame.with_columns(linked="link", is_signed=False)
    # A bare "url" may be one that the post cites, until the author or the time shows otherwise.
    name = plain(tally.mapping.get("link", ""))
    is_named = name in fields.FIELDS["link"] and (name != "url" or "id" in tally.mapping)
    is_signed = ids.account(link).str.to_lowercase() == pl.col("author").str.strip_chars_start("@").str.to_lowercase()
    frame = frame.with_columns(linked=link.str.extract(ids.X_LINK), is_signed=is_signed.fill_null(False))
    return frame.with_columns(id=pl.coalesce("id", pl.when(pl.col("is_signed") | is_named).then("linked")))


def _with_times(frame: pl.DataFrame, options: Options, settle: Callable[[], str | None], tally: Tally) -> pl.DataFrame:
    written, id_, linked, time = frame["time"], pl.col("id"), pl.col("linked"), pl.col("time")
    if "time" not in tally.mapping:
        tally.note("it has no time column, so times come from the X ids")
        return frame.with_columns(time=ids.x_time(pl.coalesce(linked, id_)), id=pl.coalesce(linked, id_))
    parsed = times.parse(written, options.date_order)
    if not options.date_order and times.either_way(written.filter(parsed["clock"].is_null())).height:
        fits = ids.agree(pl.coalesce(linked, id_), times.in_utc(None)).sum()
        readings = {order: times.parse(written, order) for order in DATE_ORDERS}
        proven = [order for order, each in readings.items() if frame.hstack(each).select(fits).item()]
        parsed = readings[proven[0] if len(proven) == 1 else settle() or DATE_ORDERS[0]]
    if not options.timezone and re.search("utc|gmt", plain(tally.mapping["time"])):
        parsed = parsed.with_columns(pl.col("offset").fill_null(0))
    frame = frame.hstack(parsed).with_columns(time=times.in_utc(options.timezone), written=written)
    if frame["id"].count() or frame["linked"].count():
        # An X id holds the true time. Trust it where the written time is that time in some zone, or that day, and
        # where the link is plainly the author's own.
        only_a_day = pl.col("clock") == pl.col("clock").dt.truncate("1d")
        is_theirs = (pl.col("is_signed") | only_a_day.fill_null(False)) & ids.is_near(linked, time).fill_null(True)
        frame = frame.with_columns(id=pl.coalesce(pl.when(is_theirs | ids.agree(linked, time)).then(linked), id_))
        is_bare, exact = pl.col("offset").is_null(), ids.x_time(id_)
        is_true = (
            ids.agree(id_, time)
            | (only_a_day & ids.is_near(id_, time))
            | ((is_theirs | time.is_null()) & (id_ == linked))
        )
        is_due = pl.when(is_bare).then(not options.timezone).otherwise((exact - time).dt.total_seconds().abs() > 2)
        frame = frame.with_columns(by_id=(is_true & is_due & exact.is_not_null()).fill_null(False))
        if frame["by_id"].any():
            tally.note("its times were checked against the X ids and set from those")
        frame = frame.with_columns(time=pl.when("by_id").then(exact).otherwise(time))
        parsed = parsed.filter(~frame["by_id"])
    times.explain(parsed, options.timezone, tally)
    return frame


def _date_order(batches: Iterator[pl.Series], tally: Tally) -> str | None:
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
        day_first, month_first = map(proofs.get, DATE_ORDERS)
        raise tally.error(f"{day_first!r} has the day first, but {month_first!r} the month. {advice}")
    if doubtful and not proofs:
        raise tally.error(f"dates such as {doubtful!r} could have the day or the month first. {advice}")
    for order, value in proofs.items():
        tally.note(f"dates are {order}, as {value!r} shows")
    return next(iter(proofs), None)


def _with_platform(frame: pl.DataFrame) -> pl.DataFrame:
    """Name the platform only where the id is surely that platform's: row numbers from two files must not collide."""
    if not frame["id"].count():
        return frame
    id_ = pl.col("id")
    is_x = ids.agree(id_, pl.col("time")) | (pl.col("linked") == id_)
    sure = pl.when(is_x).then(pl.lit("x")).when(id_.str.starts_with("at://")).then(pl.lit("bluesky"))
    return frame.with_columns(platform=pl.coalesce(sure, "platform"), own_id=sure.is_not_null())


def _with_author(frame: pl.DataFrame, is_chosen: bool) -> pl.DataFrame:
    """The account in a post's own link stands in for a missing author, and on X beats a display name or a number."""
    author, is_own = pl.col("author"), pl.col("linked").is_null() | (pl.col("linked") == pl.col("id"))
    account = pl.when(is_own).then(ids.account(pl.col("link")) if frame["link"].count() else None)
    is_weak = (pl.col("platform") == "x") & ~author.str.contains(r"^@?[0-9]*[A-Za-z_][A-Za-z0-9_]*$") & (not is_chosen)
    return frame.with_columns(
        author=pl.coalesce(pl.when(is_weak).then(account), author, account, "author_name", "account")
    )


def _with_relations(frame: pl.DataFrame) -> pl.DataFrame:
    def flag(name: str, other: str) -> pl.Expr:
        return pl.when(pl.col(other).is_not_null()).then(True).otherwise(~pl.col(name).str.to_lowercase().is_in(_NO))

    # "0", "[]" and the like stand for no relation. An id that was spoiled is empty, and still shows that there is one.
    related, counts = pl.col("repost_of", "reply_to", "quote_of"), pl.col("^author_(followers|posts|likes)$")
    frame = frame.with_columns(pl.when(~related.str.contains(r"(?i)^(?:0|-1|false|\[.*)$")).then(related))
    return frame.with_columns(
        pl.col("repost_of", "reply_to").replace("", None),
        counts.str.replace_all(r"\.0$|[,.\s]", ""),
        is_repost=flag("is_repost", "repost_of"),
        is_reply=flag("is_reply", "reply_to"),
        is_quote=flag("is_quote", "quote_of"),
        author_has_bio=pl.col("author_bio").is_not_null() if frame["author_bio"].count() else None,
    )
