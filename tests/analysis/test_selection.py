from datetime import UTC, date, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fourw.archive import Archive
from fourw_kg.roles import roles
from fourw_kg.selection import STATUSES, Selection
from fourw_ontology.errors import FourwError
from tests.stories import FINAL_SILVA, STORIES


def clocks(archive, **filters):
    return [f"{moment.begin:%d %H:%M}" for moment in archive.moments(**filters)]


@pytest.mark.parametrize(
    ("filters", "expected"),
    [
        ({"story": "semi-final"}, ["02 14:12", "02 14:40"]),
        ({"who": "INES duarte"}, ["02 14:12", "02 14:40", "09 19:40", "20 08:50"]),
        ({"who": "@inesduarte", "story": ["flood", "final"]}, ["09 19:40", "20 08:50"]),
        ({"who": "Lindqvist"}, ["09 18:20", "09 19:40"]),
        ({"who": "Silva"}, ["02 14:40", "09 18:35", "09 19:15"]),
        ({"who": FINAL_SILVA.iri}, ["09 18:35", "09 19:15"]),
        ({"who": "Noor Haddad"}, []),
        ({"what": "Yellow Card"}, ["02 14:40"]),
        ({"what": "cards"}, ["02 14:40", "09 18:35"]),
        ({"what": "yellow cards"}, ["02 14:40"]),
        ({"what": "subject:cards"}, ["02 14:40", "09 18:35"]),
        ({"what": "red-card"}, []),
        ({"since": "2026-05-09 19:15:00 UTC", "until": "2026-05-09T21:15 02:00"}, ["09 19:15"]),
        ({"where": "mill bridge"}, ["20 06:30", "20 07:10"]),
        ({"where": "Port Ellery", "since": "2026-05-09T19:40"}, ["20 06:30", "20 07:10", "20 08:50"]),
        ({"until": date(2026, 5, 2)}, ["02 14:12", "02 14:40"]),
        ({"since": datetime(2026, 5, 9, 19, 15, tzinfo=UTC), "until": "2026-05-09 21:15+02:00"}, ["09 19:15"]),
        ({"text": "ines duarte AND the"}, ["20 08:50"]),
        ({"text": "=1+1"}, ["09 18:20"]),
        ({"status": ["held", "disputed"]}, ["20 07:10", "20 07:45"]),
        ({"min_importance": 0.9}, ["02 14:12", "09 19:40"]),
    ],
)
def test_filters(archive, filters, expected):
    assert clocks(archive, **filters) == expected


def test_bare_times_are_read_and_shown_in_the_zone(archive):
    found = Archive(archive.path, "Asia/Tokyo").timeline(since="2026-05-10", until="2026-05-10T03:30")
    assert [time.isoformat() for time in found["first_reported"]] == ["2026-05-10T03:20:00+09:00"]


@pytest.mark.parametrize(
    ("filters", "message"),
    [
        ({"story": "flod"}, "Did you mean 'flood'"),
        ({"who": "Ines Duarti"}, "Did you mean 'Inês Duarte'"),
        ({"what": "gaol"}, "Did you mean 'goal'"),
        ({"min_importance": 60}, "from 0 to 1"),
        ({"since": "2026-05-09 20:15:00 BST"}, "several zones"),
        ({"where": "Nortland"}, "Did you mean 'Northland'"),
        ({"status": "true"}, "not a status"),
        ({"since": "09/05/2026"}, "year first"),
        ({"until": "9999-12-31T23:59-10:00"}, "not a time"),
        ({"since": "2026-05-10", "until": "2026-05-09"}, "ends before it begins"),
    ],
)
def test_a_slip_is_not_an_empty_answer(archive, filters, message):
    with pytest.raises(FourwError, match=message):
        archive.timeline(**filters)


@pytest.mark.parametrize("time", ["2026-10-25T01:30", "2026-03-29T01:30"])
def test_a_time_when_the_clocks_changed_is_refused(archive, time):
    with pytest.raises(FourwError, match="clocks changed"):
        Archive(archive.path, "Europe/London").timeline(since=time)


def test_an_unknown_filter_or_zone_is_refused(archive):
    with pytest.raises(TypeError, match="not a filter"):
        archive.timeline(whom="Silva")
    with pytest.raises(FourwError, match="not a time zone"):
        Archive(archive.path, "Europe")


@settings(derandomize=True, max_examples=100, deadline=None)
@given(
    st.builds(
        Selection,
        who=st.sampled_from([None, "Silva", "Duarte", "the mayor"]) | st.text(max_size=3),
        where=st.sampled_from([None, "Northland", "Mill Bridge"]),
        text=st.none() | st.text(max_size=2),
        status=st.lists(st.sampled_from(STATUSES), max_size=4).map(tuple),
        min_importance=st.floats(0, 1),
    )
)
def test_a_public_selection_is_whole_and_is_the_private_one_without_held_moments(selection):
    public = selection.public(STORIES)
    standing = [m for story in selection.apply(STORIES) for m in story.moments if m.status not in ("held", "retracted")]
    assert [m for story in public for m in story.moments if m.headline != "Withdrawn report"] == standing
    for story in public:
        present = {p.iri for p in story.participants}
        assert all(roles(moment).keys() <= present for moment in story.moments)
