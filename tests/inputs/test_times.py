"""Times in every usual spelling, and those that must not be guessed."""

from datetime import UTC, datetime, timedelta

import pytest

from fourw_tracking.inputs import limits

WHEN = datetime(2024, 5, 31, 18, 30, tzinfo=UTC)
SPELLINGS = [
    "2024-05-31T18:30:00Z",
    "2024-05-31T18:30:00.000Z",
    "2024-05-31T18:30Z",
    "2024-05-31 18:30:00",
    "2024-05-31 18:30:00 UTC",
    "2024-05-31 20:30:00+02:00",
    "2024-05-31T13:30:00.000000000-0500",
    "2024-06-01 00:00:00 +05:30",
    "2024-05-31 20:30:00+02",
    "2024-05-31T20:30:00+02:00[Europe/Rome]",
    "2024-05-31 14:30:00 EDT",
    "2024/05/31 18:30",
    "2024-May-31 18:30",
    "2024年5月31日 18:30",
    "20240531183000",
    "20240531T183000Z",
    "Fri May 31 18:30:00 +0000 2024",
    "Fri May 31 18:30:00 2024",
    "Fri May 31 20:30:00 CEST 2024",
    "Fri, 31 May 2024 18:30:00 GMT",
    "Fri, 31 May 2024 19:30:00 +0100",
    "Fri May 31 2024 20:30:00 GMT+0200 (Central European Summer Time)",
    "Friday, May 31, 2024 at 6:30 PM",
    "May 31st, 2024 6:30pm",
    "May 31, 2024 · 6:30 PM UTC",
    "6:30 PM - 31 May 2024",
    "6:30\u202fp.m. May 31, 2024",
    "18:30 31/05/2024",
    "31-May-24 18:30",
    "31. Mai 2024, 18:30 Uhr",
    "martes 31 de mayo de 2024 18:30",
    "31 mai 2024 à 18h30",
    "31/05/2024 18:30",
    "31.05.2024 18.30.00",
    "31.05.24 18:30",
    "5/31/24 6:30:00 PM",
    "05-31-2024 18:30",
    "1717180200",
    "1717180200.0",
    "1717180200,0",
    "1717180200000",
    "1717180200000000",
    "1717180200000000000",
    "1.7171802000e+09",
    "45443.7708333333",
]


def times(*values):
    return "time,text\n" + "".join(f'"{value}",post {number}\n' for number, value in enumerate(values))


def test_every_spelling_in_one_column(read):
    unambiguous = [value for value in SPELLINGS if not value.startswith(("5/", "05-"))]
    found = dict(read(times(*unambiguous)).posts.select("text", "time").rows())
    assert {value: found.get(f"post {number}") for number, value in enumerate(unambiguous)} == dict.fromkeys(
        unambiguous, WHEN
    )


@pytest.mark.parametrize("value", SPELLINGS)
def test_each_spelling_alone(read, value):
    assert read(times(value)).posts["time"].to_list() == [WHEN]


def test_a_month_after_the_clock_is_no_zone(read):
    assert read(times("6:30 PM Oct 31 2024")).posts["time"][0] == WHEN.replace(month=10)


def test_noon_and_midnight(read):
    assert read(times("May 31 2024 12:05 AM", "May 31 2024 12:05 PM")).posts["time"].dt.hour().to_list() == [0, 12]


@pytest.mark.parametrize("value", ["1.71718E+12", "30:00.0", "2024-02-30 10:00", "2024-05-31 25:61", "2024-05-31 6 pm"])
def test_what_is_not_understood_is_not_read(refusal, value):
    assert "time" in refusal(times(value))


def test_the_zone_of_bare_times_is_stated_and_can_be_named(read, refusal):
    assert "taken as UTC" in read(times("2024-05-31 18:30")).files[0].notes[0]
    reading = read(times("2024-05-31 20:30", "2024-05-31T18:30:00Z", "1717180200"), timezone="Europe/Rome")
    assert reading.posts["time"].to_list() == [WHEN] * 3
    assert "not a time zone" in refusal(times("2024-05-31 18:30"), timezone="Rome")


def test_a_zone_with_several_meanings_is_refused(read, refusal):
    assert "'IST'" in refusal(times("2024-06-01 00:00 IST"))
    assert read(times("2024-06-01 00:00 IST"), timezone="Asia/Kolkata").posts["time"][0] == WHEN


def test_x_ids_correct_local_times(read):
    content = "id,date,text\n1796610280780726272,2024-05-31 20:30,polls close\n"
    assert read(content).posts["time"][0] == WHEN + timedelta(seconds=45)


def test_a_date_and_a_clock_in_two_columns(read):
    assert read("Date,Time,Text\n31/05/2024,6:30 PM,polls close\n").posts["time"][0] == WHEN


def test_a_column_with_a_zone_beats_one_without(read):
    assert read("created_at,timestamp,text\n2024-05-31 20:30:00,1717180200000,polls close\n").posts["time"][0] == WHEN


def test_day_or_month_first_is_never_guessed(read, refusal):
    content = times("03/04/2024 10:00", "04/04/2024 10:00")
    assert "'03/04/2024 10:00' could have the day or the month first. Pass --date-order" in refusal(content)
    assert read(content, date_order="day-first").posts["time"][0].month == 4
    assert read(content, date_order="month-first").posts["time"][0].month == 3
    assert "--date-order" in refusal(times("13/04/2024 10:00", "04/13/2024 10:00"))
    assert read(times("04/04/2024 10:00")).count == 1


def test_the_last_row_can_settle_the_order(read, monkeypatch):
    monkeypatch.setattr(limits, "BLOCK", 1 << 16)
    posts = read(times(*["03/04/2024 10:00"] * 6_000, "03/13/2024 10:00")).posts
    assert (posts.height, set(posts["time"].dt.month())) == (6_001, {3})


def test_placeholder_dates_are_left_out_and_gaps_kept(read):
    reading = read(times("1970-01-01T00:00:00Z", "0", "0001-01-01T00:00:00Z", "2009-01-01 10:00", WHEN, WHEN))
    assert reading.posts["time"].dt.year().to_list() == [2009, 2024, 2024]
    assert reading.files[0].skipped[0].lines == (2, 3, 4)
