"""What is worked out on whole arrays must be what a plain loop over the posts would give."""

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
from fourw_tracking.names.spans import AFTER_ARTICLE, OPENS, WAYS, words_in
from fourw_tracking.prepare import prepare
from fourw_tracking.table import widened
from fourw_tracking.text.claim_table import DOUBTS, HINTS, SAYS
from fourw_tracking.text.copies import Copies
from fourw_tracking.text.language import language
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


def prepared(texts, domain=FOOTBALL, **columns):
    times = [datetime(2030, 1, 1, tzinfo=UTC) + timedelta(seconds=20 * place) for place in range(len(texts))]
    flags = dict.fromkeys(("is_repost", "is_reply", "is_quote"), False)
    posts = pl.DataFrame({"key": map(str, range(len(texts))), "time": times, "text": texts, **flags, **columns})
    return prepare(widened(posts) if columns else widened(posts).drop("author_id"), domain, ENGLISH)


@given(st.lists(st.integers(0, 40).map(lambda number: number << 58 | number % 3), max_size=200))
@settings(derandomize=True)
def test_hashes_that_share_a_slot_keep_numbers_of_their_own(hashes):
    order = list(dict.fromkeys(hashes))
    numbers, firsts = distinct(pl.Series(hashes, dtype=pl.UInt64))
    assert numbers.tolist() == [order.index(each) for each in hashes]
    assert firsts.tolist() == [hashes.index(each) for each in order]


def uses_in(read):
    """Each post's name spans, with how each is used."""
    return [[(read.spans[use // WAYS], use % WAYS) for use in uses] for uses in read.posts["uses"].to_list()]


def test_a_name_span_is_known_to_open_a_sentence_or_follow_the_article():
    read = prepared(["Silva and the Reds: zorp for #Cup", "by Rey"])
    assert uses_in(read) == [[("Silva", OPENS), ("Reds", AFTER_ARTICLE), ("zorp", OPENS), ("#cup", 0)], [("Rey", 0)]]
    assert read.posts["spans"].to_list() == [["Silva", "Reds", "zorp", "#cup"], ["Rey"]]


def test_a_name_goes_on_through_particles_and_ends_where_it_owns():
    texts = ["Inês van de Silva's Rey", "Inês van", "de Silva", "Inês van van van Silva", "@a__b"]
    found = [[span for span in spans if span not in ("van", "de")] for spans in prepared(texts).posts["spans"]]
    assert found == [["Inês van de Silva", "Rey"], ["Inês"], ["Silva"], ["Inês", "Silva"], ["@a__b"]]


def test_a_post_says_an_action_hints_at_it_or_doubts_it():
    texts = ["Oh no Silva is booked", "yellow", "If Silva is booked", "Silva is booked already", "Silva", "is booked"]
    claims = prepared(texts).claims.select("row", "level", "agent").rows()
    assert claims == [(0, SAYS, ["Silva"]), (1, HINTS, []), (2, DOUBTS, []), (3, DOUBTS, []), (5, HINTS, [])]


def test_a_voice_is_an_accounts_id_where_there_is_one_but_is_quoted_by_its_name():
    posts = prepared(["a", "b", "c"], author=["Ana", "Ana", "bo"], author_id=["user1", "user2", None]).posts
    assert posts.select("voice", "credit").rows() == [("user1", "Ana"), ("user2", "Ana"), ("bo", "bo")]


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


def test_a_reading_of_a_name_does_not_depend_on_posts_whose_time_has_not_come():
    texts = [f"well done Okoreh {word}" for word in "abcdefghi"] + ["by Ines Okoreh", "from Ines Okoreh"]
    read, answers = prepared(texts, Domain("any")), []
    posts = Copies(60).weighed(read.posts)
    for cut in (9, 11):
        names = Names(Choices(Domain("any"), ENGLISH, 60), lambda word: 0)
        names.receive(posts[:cut], read.spans)
        names.end_window(posts["seconds"][9], 9, ())
        early = names.resolver.people("@inesokoreh")
        names.receive(posts[cut:], read.spans)
        names.end_window(posts["seconds"][10] + 1, 11, ())
        answers.append((early, names.resolver.fulls("okoreh")))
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
        tracker.names.read_spans()
        counts = tracker.names.counts
        counts.keep(counts.spans.commonest(1000))  # Numbers everything afresh, with some uses still waiting.
    tracked = tracker.close()
    counts, posts = tracked.resolver.counts, read.posts
    is_new = posts["copy"].is_first_distinct() | (posts["stems"].list.len() < 8)
    uses = [use for own, new in zip(uses_in(read), is_new, strict=True) if new for use in own]
    capitals = [(span, way, words_in(span)) for span, way in uses if span[0].isupper()]
    for span, count in Counter(span for span, _ in uses).items():
        assert counts.spans[span] == count
    for word in ("silva", "ines", "rey costa", "van", "zorp"):
        calm = [(way, words) for span, way, words in capitals if not span.isupper()]
        assert counts.capital[word] == sum(words.count(word) for _, _, words in capitals)
        assert counts.titled[word] == sum(words.count(word) for _, words in calm)
        assert counts.inner[word] == sum(words[way == OPENS :].count(word) for way, words in calm)
        assert counts.after_article[word] == sum(
            words.count(word) for _, way, words in capitals if way == AFTER_ARTICLE
        )
        assert counts.runs[word,] == sum(words == (word,) for _, _, words in capitals)
    wanted = ["Silva", "#cup"]
    lists = Counter(frozenset(spans).intersection(wanted) for spans in posts["spans"])
    among = tracked.mentions.among({span: span for span in wanted})
    assert {key: int(np.sum([n for text, n in among.items() if set(text) == key])) for key in lists} == lists


def test_a_placeholder_takes_the_ten_nearest_of_hundreds_of_names():
    claims = prepared(["".join(f"#tag{number} " for number in range(200)) + "Silva scores"]).claims
    assert claims["agent"][0].to_list() == [*(f"#tag{n}" for n in range(191, 200)), "Silva"]
