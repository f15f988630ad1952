"""The four steps of a build, wired together: choose, prepare, track and finish."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from datetime import UTC, datetime
from functools import partial
from importlib.metadata import version
from itertools import groupby
from operator import itemgetter
from typing import Any

import polars as pl

from fourw.choosing import choose
from fourw.cluster import Mapper
from fourw.joining import joined
from fourw.recipe import Recipe
from fourw.sampling import DEPICT_SAMPLE, Sampler, Span, height, spread
from fourw_ontology.domain import Domain
from fourw_ontology.progress import Report, silent
from fourw_ontology.story import Run, Story
from fourw_tracking.choices import SAMPLE, Choices
from fourw_tracking.contest.splitting import by_contest
from fourw_tracking.finish import finish
from fourw_tracking.prepare import Prepared, chunk_size_for, prepare
from fourw_tracking.text.language import language
from fourw_tracking.tracker import Tracked, Tracker
from fourw_understanding.depict import Source, known_names, open_source, understand

SPOTTING_SAMPLE = 8_000  # Enough for the names that lead to the rest.


def analyse(
    posts: pl.DataFrame | pl.LazyFrame,
    name: str,
    recipe: Mapping[str, Any],
    source: Source | None = None,
    *,
    report: Report = silent,
    chunk_size: int | None = None,
    run: Mapper = map,
) -> Story:
    """Make the story of a post table, reading one chunk at a time. `run` maps the Prepare step over the chunks.

    A `source` is used in place of the one that the recipe names.
    """
    asked, table = Recipe.from_dict(recipe), posts.lazy()
    sample = spread(table.select("time", "text", "is_reply"), SAMPLE)
    choices = choose(sample, asked, report, height(table))
    if source := source or (open_source(asked.wikipedia, report=report) if asked.wikipedia else None):
        choices = informed(choices, spread(table, DEPICT_SAMPLE), asked, source)
    chunks = prepared(table, choices, chunk_size or chunk_size_for(sample["text"]), run, report)
    numbered = by_contest(chunks, choices.window) if choices.domain.contest else ((0, chunk) for chunk in chunks)
    stories: list[Story] = []
    for _, contest in groupby(numbered, itemgetter(0)):
        tracker, sampler = Tracker(choices), Sampler()
        for _, chunk in contest:
            tracker.feed(chunk)
            sampler.add(chunk.posts)
        stories.append(story_of(tracker.close(), choices, name, sampler.span(), asked, source, report))
    return joined(stories)


def prepared(table: pl.LazyFrame, choices: Choices, chunk_size: int, run: Mapper, report: Report) -> Iterator[Prepared]:
    """The Prepare step."""
    step = partial(read_and_prepare, domain=choices.domain, code=choices.language.code)
    done, count = 0, height(table)
    for chunk in run(step, (table.slice(start, chunk_size) for start in range(0, count, chunk_size))):
        yield chunk
        done += chunk.posts.height
        if count > chunk_size:
            report(f"Followed {done:,} of {count:,} posts")


def read_and_prepare(chunk: pl.LazyFrame, domain: Domain, code: str) -> Prepared:
    return prepare(chunk.collect(), domain, language(code))


def informed(choices: Choices, sample: pl.DataFrame, recipe: Recipe, source: Source) -> Choices:
    """Add the names and aliases that a knowledge source gives for those spotted in a sample of the posts."""
    spotted = finish(track(spread(sample, SPOTTING_SAMPLE), choices), choices, "sample").participants
    found = known_names(spotted, sample, choices.domain, source, extrapolator=recipe.extrapolator)
    return replace(choices, known=(*(replace(name, listed=False) for name in found), *choices.known))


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


def track(posts: pl.DataFrame, choices: Choices) -> Tracked:
    """Prepare and track a few posts as one contest."""
    tracker = Tracker(choices)
    tracker.feed(prepare(posts, choices.domain, choices.language))
    return tracker.close()


def analyse_again(
    posts: pl.DataFrame, earlier: Story, recipe: Mapping[str, Any], source: Source | None = None
) -> Story:
    """As `analyse`, keeping the story's domain, window and language, which a sample of other posts could change."""
    return analyse(posts, earlier.name, {**recipe, "chosen": dict(earlier.run.settings)}, source)
