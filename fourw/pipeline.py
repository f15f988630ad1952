"""The four steps of a build, wired together: choose, prepare, track and finish."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import UTC, datetime
from importlib.metadata import version
from typing import Any, NamedTuple

import polars as pl

from fourw.choosing import choose
from fourw.recipe import Recipe
from fourw_ontology.progress import Report, silent
from fourw_ontology.story import Run, Story
from fourw_tracking.choices import SAMPLE, Choices
from fourw_tracking.finish import finish
from fourw_tracking.prepare import CHUNK, prepare
from fourw_tracking.tracker import Tracked, Tracker
from fourw_understanding.depict import Source, known_names, open_source, understand

DEPICT_SAMPLE = 20_000
SPOTTING_SAMPLE = 8_000  # Enough for the names that lead to the rest.


class Span(NamedTuple):
    """What the Finish step is told of the posts as a whole."""

    begin: datetime
    end: datetime
    posts: int
    sample: pl.DataFrame


def analyse(
    posts: pl.DataFrame,
    name: str,
    recipe: Mapping[str, Any],
    source: Source | None = None,
    *,
    report: Report = silent,
    chunk_size: int = CHUNK,
) -> Story:
    """Make the story of a post table. A `source` is used in place of the one that the recipe names."""
    asked = Recipe.from_dict(recipe)
    choices = choose(spread(posts, SAMPLE), asked, report)
    sample = spread(posts, DEPICT_SAMPLE)
    source = source or (open_source(asked.wikipedia, report=report) if asked.wikipedia else None)
    choices = informed(choices, sample, asked, source)
    tracked = track(posts, choices, chunk_size, report)
    span = Span(posts["time"][0], posts["time"][-1], posts.height, sample)
    return story_of(tracked, choices, name, span, asked, source, report)


def informed(choices: Choices, sample: pl.DataFrame, recipe: Recipe, source: Source | None) -> Choices:
    """Add the names and aliases that a knowledge source gives for those spotted in a sample of the posts."""
    if not source:
        return choices
    spotted = finish(track(spread(sample, SPOTTING_SAMPLE), choices), choices, "sample").participants
    found = known_names(spotted, sample, choices.domain, source, extrapolator=recipe.extrapolator)
    return replace(choices, known=(*found, *choices.known))


def story_of(
    tracked: Tracked, choices: Choices, name: str, span: Span, recipe: Recipe, source: Source | None, report: Report
) -> Story:
    """The Finish step."""
    findings = finish(tracked, choices, name)
    story = Story(
        name=name,
        domain=choices.domain.name,
        begin=span.begin,
        end=span.end,
        post_count=span.posts,
        run=Run(version("fourw"), datetime.now(UTC).replace(microsecond=0), recipe.settings(choices)),
        moments=findings.moments,
        participants=findings.participants,
        notes=(*recipe.notes, *findings.notes),
    )
    return understand(story, span.sample, choices.domain, source, extrapolator=recipe.extrapolator, report=report)


def track(posts: pl.DataFrame, choices: Choices, chunk_size: int = CHUNK, report: Report = silent) -> Tracked:
    tracker = Tracker(choices)
    for chunk in posts.iter_slices(chunk_size):
        tracker.feed(prepare(chunk, choices.domain, choices.language))
        if posts.height > chunk_size:
            report(f"Followed {tracker.fed:,} of {posts.height:,} posts")
    return tracker.close()


def spread(posts: pl.DataFrame, size: int) -> pl.DataFrame:
    """At most `size` posts, evenly spread."""
    return posts.gather_every(-(-posts.height // size))
