"""Times as people and programs write them. Nothing is guessed: what cannot be settled stays unread."""

import re
from contextlib import suppress
from datetime import date
from functools import lru_cache
from typing import Any

import polars as pl

from ..table import TIME
from .tally import Tally

_NAIVE = pl.Datetime("us")
_FIRST_YEAR, _LAST_YEAR = 1980, 2100  # Outside these lie the placeholders: 1970, 1900, 0001, 9999.

# What most files use throughout. Each is tried on the first value before it is tried on all.
_COMMON = {
    "%Y-%m-%dT%H:%M:%S%.fZ": 0,
    "%a %b %d %H:%M:%S +0000 %Y": 0,
    "%a, %d %b %Y %H:%M:%S GMT": 0,
    "%Y-%m-%d %H:%M:%S%.f+00:00": 0,
    "%Y-%m-%dT%H:%M:%S%.f+00:00": 0,
    "%Y-%m-%d %H:%M:%S%.f": None,
    "%Y-%m-%dT%H:%M:%S%.f": None,
}

# Hours east of UTC. IST, CST and others that name several zones are left out.
_ZONES = {"z": 0, "ut": 0, "utc": 0, "gmt": 0, "wet": 0, "west": 1, "bst": 1, "cet": 1, "cest": 2, "eet": 2, "eest": 3}
_ZONES |= {"msk": 3, "jst": 9, "aest": 10, "aedt": 11, "nzst": 12, "nzdt": 13, "kst": 9, "hkt": 8, "sgt": 8, "sast": 2}
_ZONES |= {"edt": -4, "est": -5, "cdt": -5, "mdt": -6, "mst": -7, "pdt": -7, "pst": -8}

# dateparser knows 200, but takes seconds to try them all on a value that is no date.
_LANGUAGES = "en fr de es it pt nl ca sv da nb fi pl cs hu ro el tr ru uk id ar hi"
_TRIES = 100  # After this many values with words but no date, the column is not worth asking about.

_CLOCK = (
    r"(?:^|[\st,_])(?<hour>[0-9]{1,2})[:h](?<minute>[0-9]{2})(?::(?<second>[0-9]{2})(?:[.,](?<fraction>[0-9]+))?)?"
    r"\s*(?:(?<half>[ap])\.?\s?m\b\.?|uhr)?\s*(?:(?<zone>z|utc?|gmt|msk|[a-z]{1,3}[sde]t|[ecmp]t|[wce]at|[abhps][gkr]t)\b)?"
    r"\s*(?:(?<sign>[+-])(?<east>[0-9]{1,2}):?(?<east_minutes>[0-9]{2})?(?:\s|$|\[))?"
)
_YEAR_FIRST = re.compile(r"\D*([0-9]{4})[-/.年년] ?([0-9]{1,2})[-/.月월] ?([0-9]{1,2})\D*")
_EITHER_WAY = r"(?:^|[^0-9./-])([0-9]{1,2})[-/.] ?([0-9]{1,2})[-/.] ?([0-9]{4}|[0-9]{2})(?:[^0-9]|$)"
_WORDED = re.compile(
    r"(?=.*[^\W\d]{3})\D{0,30}(?:[0-9]{1,2}\D{1,20}(?:19|20)?[0-9]{2}|[0-9]{4}\D{3,20}[0-9]{1,2})\D{0,12}"
)


def parse(values: pl.Series, order: str | None = None) -> pl.DataFrame:
    """For each value: the `clock` as written, its `offset` from UTC in minutes if it has one, and its `zone` name.

    A date such as 03/04/2020 is read only when `order` says how.
    """
    first = values.drop_nulls().head(1)
    for pattern, offset in _COMMON.items():
        if first.str.strptime(_NAIVE, pattern, strict=False).count():
            clock = values.str.strptime(_NAIVE, pattern, strict=False, cache=False)
            if clock.count() == values.count() and not (clock.dt.year() < 100).any():
                return clock.to_frame("clock").with_columns(
                    offset=pl.lit(offset, pl.Int64), zone=pl.lit(None, pl.String)
                )
    distinct = values.unique().to_frame("value")
    numeric = pl.col("value").str.contains(r"^\s*[0-9]+(?:[.,][0-9]*)?\s*$|^[0-9]\.[0-9]{9,}[eE]\+?[0-9]+$")
    numeric &= ~pl.col("value").str.contains(r"^(?:19|20)[0-9]{2}[01][0-9][0-3][0-9](?:[0-9]{4}|[0-9]{6})?$")
    parts = [_numbers(distinct.filter(numeric))]
    if not (words := distinct.filter(~numeric)).is_empty():
        parts.append(_words(words, order))
    return values.to_frame("value").join(pl.concat(parts), on="value", how="left", maintain_order="left").drop("value")


def in_utc(timezone: str | None) -> pl.Expr:
    """The time for each row of `parse`. A time that the clocks' change skipped is null; a repeated one is the first."""
    clock = pl.col("clock")
    stated = (clock - pl.duration(minutes=pl.col("offset"))).dt.replace_time_zone("UTC")
    bare = clock.dt.replace_time_zone(timezone or "UTC", ambiguous="earliest", non_existent="null")
    return pl.coalesce(stated, bare.dt.convert_time_zone("UTC")).cast(TIME)


def explain(parsed: pl.DataFrame, timezone: str | None, tally: Tally) -> None:
    """Tell the user what was assumed for the rows of `parse` that state no offset."""
    bare = parsed.filter(pl.col("offset").is_null(), pl.col("clock").is_not_null())
    if tally.strict and not timezone and len(zones := bare["zone"].drop_nulls()):
        raise tally.error(f"the zone {zones[0].upper()!r} is unknown or ambiguous. Name it with --timezone.")
    if bare.height:
        tally.note(f"times without a zone were taken as {timezone or 'UTC; if they are local, pass --timezone'}")
    if bare.height > 1 and (bare["clock"] == bare["clock"].dt.truncate("1d")).all():
        tally.note("its dates have no time of day, so each post counts as written at midnight")


def is_possible(time: pl.Expr) -> pl.Expr:
    """Whether a post could have been written then."""
    return time.dt.year().is_between(_FIRST_YEAR, _LAST_YEAR)


def either_way(values: pl.Series) -> pl.DataFrame:
    """The dates written with the day and month as numbers before the year: `value`, `first` and `then`."""
    found = values.unique(maintain_order=True).to_frame("value")
    parts = {name: pl.col("value").str.extract(_EITHER_WAY, at) for at, name in enumerate(("first", "then"), 1)}
    return found.with_columns(**parts).drop_nulls().cast({"first": pl.Int64, "then": pl.Int64})


def _numbers(frame: pl.DataFrame) -> pl.DataFrame:
    """Unix time in any unit, or a spreadsheet's count of days."""
    number = pl.col("value").str.strip_chars().str.replace(",", ".", literal=True).cast(pl.Float64, strict=False)
    days = number.is_between(20_000, 80_000)
    unit = pl.coalesce(pl.when(number < 1e11 * 1000**power).then(1e6 / 1000**power) for power in range(4))
    micros = pl.when(days).then(((number - 25_569) * 86_400).round() * 1e6).otherwise(number * unit)
    return frame.with_columns(
        clock=pl.when(number < 1e19).then(micros).round().cast(pl.Int64).cast(_NAIVE),
        offset=pl.when(~days).then(pl.lit(0, pl.Int64)),
        zone=pl.lit(None, pl.String),
    )


def _words(frame: pl.DataFrame, order: str | None) -> pl.DataFrame:
    written = (
        pl.col("value")
        .str.slice(0, 100)
        .str.to_lowercase()
        .str.replace_all(r"\(.*\)|\s+", " ")
        .str.strip_chars(" '")
        .str.replace(r"(?:上午|午前|오전) ?([0-9:]+)", " $1 am")
        .str.replace(r"(?:下午|午後|오후) ?([0-9:]+)", " $1 pm")
        .str.replace(r"^([0-9]{4})([0-9]{2})([0-9]{2})t?([0-9]{2})([0-9]{2})([0-9]{2})", "$1-$2-$3 $4:$5:$6")
        .str.replace(r"^([0-9]{4})([0-9]{2})([0-9]{2})t?([0-9]{2})([0-9]{2})$", "$1-$2-$3 $4:$5")
        .str.replace(r"^([0-9]{4})([0-9]{2})([0-9]{2})( |$)", "$1-$2-$3 ")
        .str.replace(r"([0-9]{4}|[-/.][0-9]{2})[ t]([0-9]{1,2})\.([0-9]{2})\.([0-9]{2})", "$1 $2:$3:$4")
        .str.replace(r"([0-9]{4}|[-/.][0-9]{2})[ t]([0-9]{1,2})\.([0-9]{2})( |$)", "$1 $2:$3 ")
    )
    frame = frame.with_columns(written=written)
    frame = frame.with_columns(
        parts=pl.col("written").str.extract_groups(_CLOCK), date=pl.col("written").str.replace(_CLOCK, " ")
    ).unnest("parts")
    days = _days(frame["date"].unique().sort().to_list(), order)
    midnight = pl.col("date").replace_strict(days, default=None, return_dtype=pl.Date).cast(_NAIVE)

    def number(name: str) -> pl.Expr:
        return pl.col(name).cast(pl.Int64).fill_null(0)

    hour = pl.coalesce(number("hour") % 12 + 12 * (pl.col("half") == "p"), number("hour"))
    fraction = pl.col("fraction").str.pad_end(6, "0").str.slice(0, 6).cast(pl.Int64).fill_null(0)
    since_midnight = pl.duration(hours=hour, minutes=number("minute"), seconds=number("second"), microseconds=fraction)
    valid = (number("hour") <= 24) & (number("minute") < 60) & (number("second") <= 60)
    east = (pl.col("east").cast(pl.Int64) * 60 + number("east_minutes")) * (1 - 2 * (pl.col("sign") == "-"))
    named = pl.col("zone").replace_strict(_ZONES, default=None, return_dtype=pl.Int64) * 60
    return frame.select(
        "value",
        clock=pl.when(valid).then(midnight + since_midnight),
        offset=pl.coalesce(east, named),
        zone="zone",
    )


def _days(dates: list[str], order: str | None) -> dict[str, date | None]:
    """Each date. One with digits to spare is left unread, since they may be a time that we do not understand."""
    days: dict[str, date | None] = {}
    failures = 0
    for written in dates:
        with suppress(ValueError, OverflowError):
            if found := _YEAR_FIRST.fullmatch(written):
                days[written] = date(*map(int, found.groups()))
            elif order and (found := re.fullmatch(rf"\D*{_EITHER_WAY}\D*", written)):
                first, then, year = map(int, found.groups())
                year += 0 if len(found[3]) == 4 else 1900 if year >= 69 else 2000
                days[written] = date(year, then, first) if order == "day-first" else date(year, first, then)
            elif failures < _TRIES and _WORDED.fullmatch(written):
                days[written] = _worded(written)
                failures += not days[written]
    return days


@lru_cache(10_000)
def _worded(written: str) -> date | None:
    """Only the date goes to dateparser: at 0.6 ms a value, whole times would take longer than the rest of a build."""
    import dateparser

    order = "YMD" if re.match(r"\D*[0-9]{4}", written) else "DMY"
    settings: Any = {"STRICT_PARSING": True, "PARSERS": ["absolute-time"], "DATE_ORDER": order}
    found = dateparser.parse(written, languages=_LANGUAGES.split(), settings=settings)
    return found.date() if found else None
