"""The latest posts, kept so that a moment can take its evidence from them when it settles."""

from bisect import bisect_left
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, fields
from itertools import compress, repeat
from operator import contains
from typing import Any, NamedTuple

import numpy as np
import polars as pl

from fourw_ontology.post import Post

CANDIDATES = 30  # Posts kept for choosing a summary.
SPREAD = 8  # And the earliest, and others from across the moment, for its evidence.


class Seen(NamedTuple):
    """A post with what was read from it."""

    post: Post
    voice: str | None  # Whose words they are: the author, or for a repost the original's.
    line: str
    asserted: str
    spots: str
    stems: list[int]
    left: str | None  # The two sides that it sets against each other, if any.
    right: str | None
    is_reply: bool
    reply_to: str | None
    is_report: bool  # Whether it words the moment's action as a report.

    @property
    def speaker(self) -> str:
        """The voice, or where that is unknown the post itself."""
        return self.voice or self.post.key


@dataclass
class Backing:
    """The posts behind a moment: counts over all of them, and a bounded sample. Times are in seconds since 1970."""

    first: float
    last: float
    named: dict[int, str] = field(default_factory=dict)  # Each post's row, and its spots.
    accounts: set[str] = field(default_factory=set)
    sample: list[Seen] = field(default_factory=list)
    is_settled: bool = True


SEEN_COLUMNS = (*(each.name for each in fields(Post)), *Seen._fields[1:-1])


def seen_of(values: Sequence[Any], is_report: bool = False) -> Seen:
    """The post whose values of `SEEN_COLUMNS` these are."""
    return Seen._make((Post(*values[:6]), *values[6:], is_report))


class Recent:
    """Posts by their row in the story. Those columns that are read one post at a time are plain lists."""

    def __init__(self) -> None:
        self.start = 0
        self.frame = pl.DataFrame()
        self.times: list[float] = []
        self.spots: list[str] = []
        self.authors: list[str | None] = []
        self.copies: list[int] = []
        self.merit: list[int] = []
        self._unfilled: list[tuple[Backing, list[tuple[int, bool]]]] = []

    def extend(self, posts: pl.DataFrame) -> None:
        kept = posts.select(SEEN_COLUMNS)
        self.frame = pl.concat([self.frame, kept]) if self.frame.width else kept
        self.times += posts["seconds"].to_list()
        self.spots += posts["spots"].to_list()
        self.authors += posts["author"].to_list()
        self.copies += posts["copy"].to_list()
        self.merit += posts["merit"].to_list()

    def drop_before(self, row: int) -> None:
        gone = row - self.start
        self.start, self.frame = row, self.frame.slice(gone).rechunk()
        for column in (self.times, self.spots, self.authors, self.copies, self.merit):
            del column[:gone]

    def backing(self, rows: Collection[int], reports: Collection[int] = ()) -> Backing:
        """What stands behind a moment that these posts make. Those among `reports` are sampled first."""
        start = self.start
        places = sorted(row - start for row in rows)
        backing = Backing(self.times[places[0]], self.times[places[0]])
        self.count_into(backing, rows)
        firsts = sorted({self.copies[place]: place for place in reversed(places)}.values())
        best = sorted(firsts, key=lambda place: (place + start not in reports, -self.merit[place]))[:CANDIDATES]
        chosen = sorted({*best, *firsts[:2], *firsts[:: len(firsts) // SPREAD + 1]})
        self._unfilled.append((backing, [(place + start, place + start in reports) for place in chosen]))
        return backing

    def fill_samples(self) -> None:
        """Fetch the posts of the new backings' samples. One at a time, that would cost more than all else they do."""
        if rows := list({row: None for _, chosen in self._unfilled for row, _ in chosen}):
            seen = dict(zip(rows, self.seen(rows), strict=True))
            for backing, chosen in self._unfilled:
                backing.sample = [seen[row]._replace(is_report=True) if says else seen[row] for row, says in chosen]
        self._unfilled = []

    def seen(self, rows: Sequence[int]) -> list[Seen]:
        return list(map(seen_of, self.frame[np.array(rows) - self.start].iter_rows()))

    def naming(self, spellings: Collection[str], since: float, until: float) -> list[int]:
        """A participant's stream: the first post of each text in a span that has one of their spellings."""
        span = range(bisect_left(self.times, since), bisect_left(self.times, until))
        spots = self.spots[span.start : span.stop]
        places = {place for spelling in spellings for place in compress(span, map(contains, spots, repeat(spelling)))}
        firsts = {self.copies[place]: place for place in sorted(places, reverse=True)}
        return sorted(place + self.start for place in firsts.values())

    def count_into(self, backing: Backing, rows: Collection[int]) -> None:
        """Add posts to a moment's counts, leaving its sample as it is."""
        start = self.start
        if places := [row - start for row in rows]:
            backing.named.update(zip(rows, map(self.spots.__getitem__, places), strict=True))
            backing.last = max(backing.last, self.times[max(places)])
            backing.accounts.update(filter(None, map(self.authors.__getitem__, places)))
