"""What is worked out on whole arrays must be what a plain loop over the posts would give."""

import re
from collections import Counter
from datetime import UTC, datetime, timedelta
from itertools import pairwise

import numpy as np
import polars as pl
from hypothesis import given, settings
from hypothesis import strategies as st

from fourw_ontology.domain import Domain
from fourw_tracking.arrays import distinct, sorting
from fourw_tracking.choices import Choices
from fourw_tracking.names.learning import Names
from fourw_tracking.names.spots import unmarked, words_of_spot
from fourw_tracking.prepare import prepare
from fourw_tracking.table import widened
from fourw_tracking.text.concordance import Concordance, is_sure
from fourw_tracking.text.copies import Copies
from fourw_tracking.text.extract import DOUBTS, HINTS, PART, SAYS, sentence_with
from fourw_tracking.text.language import language
from fourw_tracking.text.lines import Lines
from fourw_tracking.text.patterns import any_of, words_of
from fourw_tracking.text.tokens import TOKEN, Tokens
from fourw_tracking.tracker import Tracker
from fourw_understanding.domain_file import domain_text, read_domain

ENGLISH, FOOTBALL = language(), read_domain(domain_text("football"))
WORDS = [
    *("Inês", "Silva", "SILVA", "Silva's", "Rey-Costa", "van", "de", "the", "#cup", "@a__b", "zorp", "goal", "scores"),
    *(
        "on",
        "for",
        "booked",
        "yellow",
        "own-goal",
        "2-1",
        "45",
        "if",
        "no",
        "way",
        "yesterday",
        "?",
        ".",
        ":",
        "⚽",
        "%",
    ),
]
TEXTS = st.lists(st.lists(st.sampled_from(WORDS), min_size=1, max_size=9).map(" ".join), min_size=1, max_size=30)
quick = settings(max_examples=25, deadline=None, derandomize=True)


def prepared(texts, domain=FOOTBALL):
    times = [datetime(2030, 1, 1, tzinfo=UTC) + timedelta(seconds=20 * place) for place in range(len(texts))]
    flags = dict.fromkeys(("is_repost", "is_reply", "is_quote"), False)
    posts = pl.DataFrame({"key": map(str, range(len(texts))), "time": times, "text": texts, **flags})
    return prepare(widened(posts), domain, ENGLISH)


@given(st.lists(st.integers(0, 40).map(lambda number: number << 58 | number % 3), max_size=200))
@settings(derandomize=True)
def test_hashes_that_share_a_slot_keep_numbers_of_their_own(hashes):
    order = list(dict.fromkeys(hashes))
    numbers, firsts = distinct(pl.Series(hashes, dtype=pl.UInt64))
    assert numbers.tolist() == [order.index(each) for each in hashes]
    assert firsts.tolist() == [hashes.index(each) for each in order]


@given(TEXTS)
@quick
def test_spots_are_the_bracketed_tokens_of_the_line(texts):
    marks = {".": ".", "?": ".", ":": ".", "the": "+"}
    for line, spots in prepared(texts).posts.select("line", "spots").iter_rows():
        tokens = line.split()
        assert spots == " ".join(marks.get(tokens[at - 1], "") + t for at, t in enumerate(tokens) if t[0] in "<[")


def test_a_name_goes_on_through_particles_and_ends_where_it_owns():
    texts = ["Inês van de Silva's Rey", "Inês van", "de Silva", "Inês van van van Silva", "@a__b"]
    found = [
        [unmarked(spot) for spot in spots.split() if "van]" not in spot and "de]" not in spot]
        for spots in prepared(texts).posts["spots"]
    ]
    assert found == [["<Inês_van_de_Silva>", "<Rey>"], ["<Inês>"], ["<Silva>"], ["<Inês>", "<Silva>"], ["[@a__b]"]]


@given(TEXTS)
@quick
def test_the_index_of_words_loses_and_adds_no_claim(texts):
    read, expected = prepared(texts), []
    for row, (line, asserted) in enumerate(read.posts.select("line", "asserted").iter_rows()):
        for number, rule in enumerate(FOOTBALL.rules):
            live = re.sub(sentence_with(any_of(rule.unless, ENGLISH)), " ~ ", asserted)
            tries = [(SAYS, rule.says, live), (HINTS, rule.hints, live), (DOUBTS, (*rule.says, *rule.hints), line)]
            levels = [level for level, wordings, text in tries if re.search(any_of(wordings, ENGLISH), text)]
            expected += [(row, number, level) for level in levels[:1]]
    assert read.claims.select("row", "rule", "level").rows() == expected


def joined(pieces, form="{}", between=" "):
    return st.lists(pieces, min_size=1, max_size=3).map(between.join).map(form.format)


PIECES = st.sampled_from(
    ["on", "for|goal", "own", "'s", ".|:", "^", "$", "...", "{agent}", "{side}", "{score}", "{word}"]
)
WORDINGS = joined(
    st.recursive(PIECES, lambda inner: joined(inner, "[{}]") | joined(joined(inner), "({})", " / "), max_leaves=4)
)


@given(TEXTS, st.lists(WORDINGS, min_size=8, max_size=8))
@settings(max_examples=60, deadline=None, derandomize=True)
def test_the_index_rules_out_no_line_that_any_wording_matches(texts, wordings):
    lines = Lines(Tokens(pl.Series(texts), ENGLISH, words_of(wordings)))
    index, written = Concordance(lines, wordings), lines.written().to_list()
    for wording in wordings:
        matching = {row for row, line in enumerate(written) if re.search(any_of([wording], ENGLISH), line)}
        likely = set(index.rows(wording).tolist())
        assert matching == likely if is_sure(wording) else matching <= likely


@given(TEXTS)
@quick
def test_tokens_are_those_of_the_whole_text(texts):
    texts = pl.Series([text.replace("2-1", "2 - 1").replace(" . ", "... ") for text in texts])
    tokens = Tokens(texts, ENGLISH, frozenset())
    found = tokens.vocabulary["token"].str.replace_all("\xa0", " ").gather(tokens.numbers).to_list()
    expected = (texts + "\n").str.extract_all(TOKEN).to_list()
    assert [found[start:end] for start, end in pairwise(tokens.bounds)] == expected


@given(st.lists(st.lists(st.integers(0, 5), max_size=6), min_size=1, max_size=4), st.sampled_from([0, 60]))
@settings(derandomize=True)
def test_parts_are_sorted_apart_whether_or_not_their_keys_leave_room(parts, shift):
    keys = np.array([key for part in parts for key in part], np.int64) << shift
    order = sorting(keys, np.cumsum([0, *map(len, parts)]))
    assert (keys[order] >> shift).tolist() == [key for part in parts for key in sorted(part)]


def test_a_steady_reading_does_not_depend_on_posts_whose_time_has_not_come():
    texts = [f"well done Okoreh {word}" for word in "abcdefghi"] + ["by Ines Okoreh", "from Ines Okoreh"]
    read, answers = prepared(texts, Domain("any")), []
    posts = Copies(60).weighed(read.posts)
    for cut in (9, 11):
        names = Names(Choices(Domain("any"), ENGLISH, 60), lambda word: 0)
        names.receive(posts[:cut], read.spots)
        names.end_window(posts["seconds"][9], 9, ())
        early = names.steady.people("[@inesokoreh]")
        names.receive(posts[cut:], read.spots)
        names.end_window(posts["seconds"][10] + 1, 11, ())
        answers.append((early, names.steady.fulls("okoreh")))
    assert answers[0] == answers[1]


def test_copies_share_a_number_whatever_was_added_but_not_in_another_order():
    long = "The ferry to the outer islands has been held in port all morning because of the wind and the swell"
    same = ["Silva on for Rey", "silva on for Rey!! #cup", "Wow “@news: Silva on for Rey”", "Silva on for Rey 12"]
    copies = prepared([*same, "Rey on for Silva", long, long[:-9] + "…", "#cup", "#final"]).posts["copy"].to_list()
    assert [copies.index(copy) for copy in copies] == [0, 0, 0, 0, 4, 5, 5, 7, 8]


@given(TEXTS, st.integers(1, 30))
@quick
def test_names_are_counted_as_the_posts_wrote_them(texts, size):
    domain = Domain("any")
    read, tracker = prepared(texts, domain), Tracker(Choices(domain, ENGLISH, 60))
    for start in range(0, len(texts), size):
        tracker.feed(read.part(start, start + size))
        tracker.names.read_spots()
        counts = tracker.names.counts
        counts.keep(counts.spots.commonest(1000))  # Numbers everything afresh, with some uses still waiting.
    tracked = tracker.close()
    counts, posts = tracked.resolver.counts, read.posts
    is_new = posts["copy"].is_first_distinct() | (posts["stems"].list.len() < 8)
    uses = [spot for spots in posts.filter(is_new)["spots"] for spot in spots.split()]
    capitals = [(spot, words_of_spot(spot)) for spot in uses if spot.endswith(">")]
    for spot, count in Counter(map(unmarked, uses)).items():
        assert counts.spots[spot] == count
    for word in ("silva", "ines", "rey costa", "van", "zorp"):
        calm = [(spot, words) for spot, words in capitals if not spot.isupper()]
        assert counts.capital[word] == sum(words.count(word) for _, words in capitals)
        assert counts.titled[word] == sum(words.count(word) for _, words in calm)
        assert counts.inner[word] == sum(words[spot[0] == "." :].count(word) for spot, words in calm)
        assert counts.after_article[word] == sum(words.count(word) for spot, words in capitals if spot[0] == "+")
        assert counts.runs[word,] == sum(words == (word,) for _, words in capitals)
    wanted = ["<Silva>", "[#cup]"]
    lists = Counter(frozenset(map(unmarked, spots.split())).intersection(wanted) for spots in posts["spots"])
    among = tracked.mentions.among({spot: spot for spot in wanted})
    assert {key: int(np.sum([n for text, n in among.items() if set(text.split()) == key])) for key in lists} == lists


def test_a_blank_takes_the_ten_nearest_of_hundreds_of_names():
    claims = prepared(["".join(f"#tag{number} " for number in range(200)) + "Silva scores"]).claims
    assert claims["roles"][0].split(PART)[1].split() == [*(f"[#tag{n}]" for n in range(191, 200)), "<Silva>"]
