"""Times as people and programs write them. Nothing is guessed: what cannot be settled stays unread."""

import polars as pl

from ..table import TIME

_NAIVE = pl.Datetime("us")
_FIRST_YEAR, _LAST_YEAR = 1980, 2100  # Outside these lie the placeholders: 1970, 1900, 0001, 9999.

# What most files use throughout. Each is tried on the first value before it is tried on all.
_COMMON = {
    "%Y-%m-%dT%H:%M:%SZ": 0,
    "%Y-%m-%d %H:%M:%S": None,
    "%Y-%m-%dT%H:%M:%S%.fZ": 0,
    "%a %b %d %H:%M:%S +0000 %Y": 0,
    "%Y-%m-%d %H:%M:%S%.f+00:00": 0,
    "%Y-%m-%dT%H:%M:%S%.f+00:00": 0,
    "%Y-%m-%d %H:%M:%S%.f": None,
    "%Y-%m-%dT%H:%M:%S%.f": None,
}

# Hours east of UTC. IST, CST and others that name several zones are left out.
_ZONES = {"z": 0, "ut": 0, "utc": 0, "gmt": 0, "wet": 0, "west": 1, "bst": 1, "cet": 1, "cest": 2, "eet": 2, "eest": 3}
_ZONES |= {"msk": 3, "jst": 9, "aest": 10, "aedt": 11, "nzst": 12, "nzdt": 13}
_ZONES |= {"edt": -4, "est": -5, "cdt": -5, "mdt": -6, "mst": -7, "pdt": -7, "pst": -8}

# English, French, German, Spanish, Italian, Portuguese and Dutch, by their first letters.
_MONTHS = (
    "jan|jän|ene|gen",
    "feb|f[eé]v",
    "m[aä]r|mrt|maa|mrz",
    "a[pvb]r",
    "ma[yig]|mei",
    "jun|juin|giu",
    "jul|juil|lug",
    "aug|ao[uû]|ago",
    "se[pt]",
    "o[ckut]t",
    "nov",
    "d[eéi][cz]",
)
_MONTH = f"(?:{'|'.join(_MONTHS)})[a-zéûç]*"
_YEAR = r"(?<year>[0-9]{4}|[0-9]{2})(?:[^0-9]|$)"
_CLOCK = (
    r"(?:^|[\st,_])(?<hour>[0-9]{1,2})[:h](?<minute>[0-9]{2})(?::(?<second>[0-9]{2})(?:[.,](?<fraction>[0-9]+))?)?"
    r"\s*(?:(?<half>[ap])\.?\s?m\b\.?|uhr)?\s*(?:(?<zone>z|utc?|gmt|msk|[a-z]{1,3}[sde]t|[ecmp]t|[wce]at|[abhps][gkr]t)\b)?"
    r"\s*(?:(?<sign>[+-])(?<east>[0-9]{1,2}):?(?<east_minutes>[0-9]{2})?(?:\s|$|\[))?"
)
_DATES = (
    r"(?:^|[^0-9])(?<year>[0-9]{4})[-/.年] ?(?<month>[0-9]{1,2})[-/.月] ?(?<day>[0-9]{1,2})(?:[^0-9]|$)",
    rf"(?:^|[^0-9])(?<year>[0-9]{{4}})[-/ ](?<month>{_MONTH})[-/ ](?<day>[0-9]{{1,2}})(?:[^0-9]|$)",
    rf"\b(?<day>[0-9]{{1,2}})[a-z]{{0,2}}?[-/. ]*(?:of |de )?(?<month>{_MONTH})[-/., ]*(?:de )?{_YEAR}",
    rf"\b(?<month>{_MONTH})[-/. ]+(?<day>[0-9]{{1,2}})(?:st|nd|rd|th)?[-/., ]+{_YEAR}",
)
_EITHER_WAY = r"(?:^|[^0-9./-])(?<first>[0-9]{1,2})[-/.] ?(?<then>[0-9]{1,2})[-/.] ?" + _YEAR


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


def assumed(timezone: str | None) -> str:
    """What to tell the user about times that name no zone."""
    return f"times without a zone were taken as {timezone or 'UTC; if they are local, pass --timezone'}"


def is_possible(time: pl.Expr) -> pl.Expr:
    """Whether a post could have been written then."""
    return time.dt.year().is_between(_FIRST_YEAR, _LAST_YEAR)


def either_way(values: pl.Series) -> pl.DataFrame:
    """The dates written with the day and month as numbers before the year: `value`, `first` and `then`."""
    found = values.unique(maintain_order=True).to_frame("value")
    found = found.with_columns(parts=pl.col("value").str.extract_groups(_EITHER_WAY)).unnest("parts")
    return found.drop_nulls("first").with_columns(pl.col("first", "then").cast(pl.Int64))


def _numbers(frame: pl.DataFrame) -> pl.DataFrame:
    """Unix time in any unit, or a spreadsheet's count of days."""
    number = pl.col("value").str.strip_chars().str.replace(",", ".", literal=True).cast(pl.Float64, strict=False)
    days = number.is_between(20_000, 80_000)
    micros = (
        pl.when(days)
        .then(((number - 25_569) * 86_400).round() * 1e6)
        .when(number < 1e11)
        .then(number * 1e6)
        .when(number < 1e14)
        .then(number * 1e3)
        .when(number < 1e17)
        .then(number)
        .when(number < 1e19)
        .then(number / 1e3)
    )
    return frame.with_columns(
        clock=micros.round().cast(pl.Int64).cast(_NAIVE),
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
    frame = frame.join(_dates(frame["date"].unique(), order), on="date", how="left")

    def number(name: str) -> pl.Expr:
        return pl.col(name).cast(pl.Int64).fill_null(0)

    hour = pl.coalesce(number("hour") % 12 + 12 * (pl.col("half") == "p"), number("hour"))
    fraction = pl.col("fraction").str.pad_end(6, "0").str.slice(0, 6).cast(pl.Int64).fill_null(0)
    since_midnight = pl.duration(hours=hour, minutes=number("minute"), seconds=number("second"), microseconds=fraction)
    # Digits that were taken for neither date nor clock may be a time that we do not understand.
    understood = pl.col("date").str.count_matches("[0-9]+") <= pl.col("numbers")
    valid = understood & (number("hour") <= 24) & (number("minute") < 60) & (number("second") <= 60)
    east = (pl.col("east").cast(pl.Int64) * 60 + number("east_minutes")) * (1 - 2 * (pl.col("sign") == "-"))
    named = pl.col("zone").replace_strict(_ZONES, default=None, return_dtype=pl.Int64) * 60
    return frame.select(
        "value",
        clock=pl.when(valid).then(pl.col("midnight") + since_midnight),
        offset=pl.coalesce(east, named),
        zone="zone",
    )


def _dates(dates: pl.Series, order: str | None) -> pl.DataFrame:
    """The `midnight` that begins each date, and how many `numbers` went into it."""
    patterns = list(_DATES)
    if order:
        first, then = ("day", "month") if order == "day-first" else ("month", "day")
        patterns.append(_EITHER_WAY.replace("<first>", f"<{first}>").replace("<then>", f"<{then}>"))
    frame = dates.to_frame("date")
    matches = [frame["date"].str.extract_groups(pattern).struct for pattern in patterns]
    frame = frame.with_columns(
        pl.coalesce(match.field(part) for match in matches).alias(part) for part in ("year", "month", "day")
    )
    named = (
        pl.when(pl.col("month").str.contains(f"^(?:{name})")).then(pl.lit(str(number)))
        for number, name in enumerate(_MONTHS, 1)
    )
    year = pl.col("year").cast(pl.Int64)
    year = (
        pl.when(pl.col("year").str.len_bytes() == 4)
        .then(year)
        .when(year >= 69)
        .then(year + 1900)
        .otherwise(year + 2000)
    )
    iso = pl.concat_str(year, pl.coalesce(*named, "month"), "day", separator="-")
    return frame.select(
        "date",
        midnight=iso.str.strptime(pl.Date, "%Y-%m-%d", strict=False).cast(_NAIVE),
        numbers=2 + pl.col("month").str.contains("[0-9]").cast(pl.Int64),
    )
