"""What the reader finds in one post, and the formulas that weigh its claims."""

from typing import NamedTuple

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from fourw.pipeline import analyse
from fourw_ontology.claim import ROLES, Span
from fourw_tracking.inputs import Row, to_table
from fourw_tracking.moments.support import Support, confidence, independent
from fourw_tracking.text.figures import Figure, figure_in
from fourw_understanding.domain_file import domain_text
from fourw_understanding.reader.model import Reader
from tests.news.newsroom import BRIDGE, FIVE_DEAD, START, THREE_DEAD

READER = Reader()
ODDS = '" “ ” : - ? … ❝ # @ @a #B RT ( ) police say says not 0 1,0 or five Ann Lee in at the İ ß ﬁ é 👩‍🚒 火 https://a.example'
PIECES = st.sampled_from([*THREE_DEAD, "Helen Varga resigns", "RT @ann:", *ODDS.split(), "\n", "e\u0301"])


def surest(text):
    return max(READER.read([text])[0].claims, key=lambda claim: claim.certainty)


def roles(claim):
    return {role: span.text for role in ROLES if (span := getattr(claim, role))}


@pytest.mark.parametrize(
    ("text", "action", "expected"),
    [
        ("Police arrest Daniel Ferrow", "arrest", {"agent": "Police", "patient": "Daniel Ferrow"}),
        ("Daniel Ferrow was arrested by police", "arrest", {"agent": "police", "patient": "Daniel Ferrow"}),
        (
            "RT @ann: #Police arrest Daniel Ferrow https://a.example",
            "arrest",
            {"agent": "Police", "patient": "Daniel Ferrow"},
        ),
        ("La policía detiene a Daniel Ferrow", "arrest", {"agent": "policía", "patient": "Daniel Ferrow"}),
        ("Best Actor goes to Daniel Ferrow", "win", {"agent": "Daniel Ferrow", "patient": "Best Actor"}),
        (
            "12 passengers injured in Leeds, police say",
            "injure",
            {"figure": "12", "patient": "passengers", "place": "Leeds", "source": "police"},
        ),
    ],
)
def test_a_claim_has_its_action_and_roles(text, action, expected):
    claim = surest(text)
    assert (claim.action, roles(claim)) == (action, expected)


@pytest.mark.parametrize(
    ("text", "mode"),
    [
        ("The airport has been closed", "done"),
        ("The airport has reportedly been closed", "hedged"),
        ("The airport will be closed tomorrow", "planned"),
        ("The airport has not been closed", "denied"),
    ],
)
def test_a_claim_has_its_mode(text, mode):
    claim = surest(text)
    assert (claim.action, claim.mode) == ("close", mode)


def test_harm_is_judged_for_each_person():
    (reading,) = READER.read(["Daniel Ferrow arrested for fraud, says spokeswoman Helen Varga"])
    harms = {span.text: harm for span, harm in zip(reading.names, reading.harms, strict=True)}
    assert harms["Daniel Ferrow"] > 0.5 > harms["Helen Varga"]


def test_a_reading_does_not_depend_on_the_other_texts():
    texts = [*BRIDGE, "", *FIVE_DEAD, "word " * 500]
    together = READER.read(texts)
    assert Reader().read(texts[::-1]) == together[::-1]
    assert Reader().read(texts[:1]) == together[:1]
    assert together[0].claims


@settings(max_examples=100, deadline=None, derandomize=True, database=None)
@given(st.lists(PIECES | st.text(max_size=12), max_size=8).map(" ".join))
@example("RT @ann: 👩‍🚒 İİ ﬁ #Police arrest Daniel #Ferrow https://a.example in Leeds")
def test_spans_are_offsets_into_the_posts_own_text(text):
    (reading,) = READER.read([text])
    spans = [getattr(claim, part) for claim in reading.claims for part in ("trigger", *ROLES)]
    for span in filter(None, [*spans, *reading.names]):
        own = text[span.start : span.end]
        assert span.text.strip() and len(own) == len(span.text)
        # Links and hash signs inside a span are read as spaces.
        assert all(read in (written, " ") for read, written in zip(span.text, own, strict=True))
    assert all(0 <= chance <= 1 for chance in (*reading.harms, *(claim.certainty for claim in reading.claims)))


@settings(max_examples=8, deadline=None, derandomize=True, database=None)
@given(st.lists(st.lists(PIECES, min_size=1, max_size=9).map(" ".join), min_size=1, max_size=8))
def test_any_text_by_a_source_gives_a_sound_story(texts):
    texts = [*texts, "The north barrier has been closed"]
    rows = [Row("x", str(n), int(START.timestamp()) + n, text, author="desk") for n, text in enumerate(texts)]
    story = analyse(to_table(rows), "odd", {"domain": domain_text("breaking-news"), "sources": ["desk"]})
    listed = {participant.iri for participant in story.participants}
    assert story.moments
    for moment in story.moments:
        assert moment.headline.startswith("@desk says") and moment.evidence
        assert {moment.agent, moment.patient, *moment.places} - {None} <= listed


@pytest.mark.parametrize(
    ("support", "needed", "agreement", "expected"),
    [
        (2, 2.5, 1, 0.5),  # 2 / (2 + 1.5 + 0.5)
        (18, 2.5, 1, 0.9),  # 18 / 20
        (18, 2.5, 0.25, 0.45),  # Half of that.
        (3.5, 10, 0.64, 0.28),  # 0.8 * 3.5 / (3.5 + 6 + 0.5)
        (5, 2.5, 0, 0),
    ],
)
def test_confidence(support, needed, agreement, expected):
    assert confidence(support, needed, agreement) == expected


def test_the_support_needed_grows_with_the_root_of_the_pace_above_a_minimum():
    support = Support(reaction=0.25, minimum=2)
    assert [support.needed(pace) for pace in (0, 16, 64, 144, 1600)] == [2, 2, 2, 3, 10]


class Said(NamedTuple):
    copy: int
    voice: str | None


def test_copies_and_one_accounts_posts_are_one_voice():
    said = [Said(1, "ann"), Said(1, "bo"), Said(2, "ann"), Said(3, None), Said(4, None), Said(4, None), Said(5, "cy")]
    assert independent(said) == [Said(1, "ann"), Said(3, None), Said(4, None), Said(5, "cy")]


@pytest.mark.parametrize(
    ("text", "words", "figure"),
    [
        ("At least twelve dead", "twelve", Figure(12, "at least")),
        ("More than 1,127 killed", "1,127", Figure(1127, "more than")),
        ("Up to 40 held", "40", Figure(40, "up to")),
        ("About 300 evacuated", "300", Figure(300, "about")),
        ("2-3 feared dead", "2-3", Figure(3, "up to")),
        ("Two or three feared dead", "Two or three", Figure(3, "up to")),
        ("Another 4 freed", "4", Figure(4, is_further=True)),
        ("Three more escape", "Three", Figure(3, is_further=True)),
        ("A fine of $2.5 million", "$2.5 million", Figure(2_500_000)),
        ("Un séisme de 6,4", "6,4", Figure(6.4)),
        ("Au moins trois morts", "trois", Figure(3, "at least")),
        ("Mindestens 1.200 Verletzte", "1.200", Figure(1200, "at least")),
        ("Más de cinco heridos", "cinco", Figure(5, "more than")),
        ("Dozens hurt", "Dozens", None),
        ("They lead 3-1", "3-1", None),
        ("Closed on 9.4.2026", "9.4.2026", None),
    ],
)
def test_a_figure_is_read_with_its_bound(text, words, figure):
    assert figure_in(text, Span(text.index(words), words)) == figure
