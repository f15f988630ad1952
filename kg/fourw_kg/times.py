"""Times as users type them."""

import re
from datetime import UTC, date, datetime, time
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from fourw_ontology.errors import FourwError


def zone(name: str | None) -> ZoneInfo:
    """The time zone with this name, or UTC."""
    try:
        return ZoneInfo(name or "UTC")
    except (ZoneInfoNotFoundError, ValueError, OSError) as error:
        raise FourwError(f"{name!r} is not a time zone. Give a name such as Europe/London or UTC.") from error


def parse_time(given: str | date, timezone: str | None = None, *, end: bool = False) -> datetime:
    """A time in UTC. A bare one is read in the zone, and a day alone is its start, or with `end` its end.

    >>> print(parse_time("2026-06-14 21:30", "Europe/Paris"))
    2026-06-14 19:30:00+00:00
    >>> print(parse_time("2026-06-14", end=True))
    2026-06-14 23:59:59.999999+00:00
    """
    text = str(given).strip()
    try:
        if len(text) <= len("2026-06-14"):
            return datetime.combine(date.fromisoformat(text), time.max if end else time.min, zone(timezone)).astimezone(
                UTC
            )
        clock, _, suffix = text.rpartition(" ")
        if ":" in clock and suffix.isalpha():
            return _in_named_zone(datetime.fromisoformat(clock), suffix.upper(), timezone).astimezone(UTC)
        # In a web address, the + of an offset arrives as a space.
        when = datetime.fromisoformat(re.sub(r"(?<=:\d\d) (?=\d\d:?\d\d$)", "+", text))
        if when.tzinfo is None:
            when = when.replace(tzinfo=zone(timezone))
            if when.utcoffset() != when.replace(fold=1).utcoffset():
                raise FourwError(
                    f"The clocks changed at {text} in {timezone}. Add the offset, as in {when.isoformat()}."
                )
        return when.astimezone(UTC)
    except (ValueError, OverflowError) as error:
        raise FourwError(
            f"{text!r} is not a time. Write the year first, as in 2026-06-14 or 2026-06-14T21:30."
        ) from error


def _in_named_zone(when: datetime, abbreviation: str, timezone: str | None) -> datetime:
    """A time as tables show it. Abbreviations are not unique, so only UTC and the chosen zone's own will do."""
    readings = [when.replace(tzinfo=tz, fold=fold) for tz in (UTC, zone(timezone)) for fold in (0, 1)]
    for reading in readings:
        if when.tzinfo is None and reading.tzname() == abbreviation:
            return reading
    raise FourwError(f"{abbreviation} may mean several zones. Leave it out, and give a timezone such as Europe/London.")
