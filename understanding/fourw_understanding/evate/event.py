"""Study one past event. It needs no other event, so the events can be studied anywhere and in any order."""

from dataclasses import dataclass
from datetime import timedelta
from zlib import crc32

import polars as pl

from fourw_ontology.domain import Domain
from fourw_tracking.choices import Choices
from fourw_tracking.inputs import Reading
from fourw_tracking.prepare import prepare
from fourw_tracking.text.language import Language
from fourw_tracking.text.patterns import reserved
from fourw_tracking.text.tokens import without_extras
from fourw_tracking.tracker import Tracker
from fourw_understanding.evate.usage import usage, words_of

MOST_POSTS = 20_000  # A larger event is studied in an even sample, which teaches the same words.
WINDOWS = (60, 300, 900, 3600, 21_600)
SLOW = timedelta(hours=3)  # The middle half of a match's or a race's posts comes in far less.
LEAST_COMPANY = 10  # Posts in the typical post's window.


@dataclass(frozen=True)
class Event:
    """What was seen in an event. A text counts once, however often it was reposted or copied."""

    posts: int
    texts: int
    felt: int  # The texts with a word of opinion.
    topics: int
    window: int
    is_slow: bool
    terms: pl.DataFrame  # Each `term`, the `texts` that use it, how many are `felt`, and whether it was `topical`.
    forms: pl.DataFrame  # How many `uses` each term had in each of the ways that `usage` tells apart.
    followers: pl.DataFrame  # How many `uses` of each `term` came before each `next` word.


def study(reading: Reading, language: Language) -> Event:
    """Detect the event's topics with ELD, and note how its posts use each word and phrase."""
    sample = reading.sample(MOST_POSTS)
    times = sample["time"]
    is_slow = times[len(times) * 3 // 4] - times[len(times) // 4] > SLOW
    choices = Choices(Domain("unknown"), language, pace(times, len(times)), plain=True, detector="eld")
    tracker, prepared = Tracker(choices), prepare(sample, choices.domain, language)
    tracker.feed(prepared)
    flares = tracker.close().flares
    keywords = {stem for flare, _ in flares for stem in flare.keywords}

    texts = prepared.posts.unique("copy", keep="first", maintain_order=True).select(without_extras(pl.col("text")))
    words = words_of(texts.to_series(), language, reserved(choices.domain, language))
    felt = words.filter(pl.col("written").str.to_lowercase().is_in(language.opinion))["post"].unique()
    uses = usage(words, language).filter(pl.col("post").n_unique().over("term") > 1)
    terms = uses.group_by("term").agg(texts=pl.col("post").unique())
    topical = [all(crc32(stem.encode()) in keywords for stem in term.split()) for term in terms["term"]]
    terms = terms.with_columns(
        felt=pl.col("texts").list.eval(pl.element().is_in(felt.implode())).list.sum(),
        topical=pl.Series(topical, dtype=pl.Boolean),
    )
    forms = uses.group_by(pl.exclude("post", "next")).len("uses")
    followers = uses.group_by("term", "next").len("uses")
    window = pace(times, reading.count)
    return Event(
        reading.count, words["post"].n_unique(), len(felt), len(flares), window, is_slow, terms, forms, followers
    )


def pace(times: pl.Series, posts: int) -> int:
    """The shortest window in which the typical post has enough company to form a topic.

    `times` are an even sample of so many `posts`.
    """
    seconds, every = times.dt.epoch("s").to_frame(), posts / len(times)
    for window in WINDOWS:
        if every * seconds.select(pl.len().over(pl.col("time") // window).median()).item() >= LEAST_COMPANY:
            break
    return window
