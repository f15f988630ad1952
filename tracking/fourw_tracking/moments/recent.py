"""The latest posts, kept so that a moment can take its evidence from them when it settles."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, fields
from itertools import chain, starmap
from math import inf

import numpy as np
import polars as pl
from msgspec import Struct
from msgspec.structs import replace

from fourw_ontology.post import Post
from fourw_tracking.arrays import Numbers, as_tuples, counted, distinct, flattened, places_in, renumbered, runs

Rows = Sequence[Collection[int]]  # Those of each of some backings.

CANDIDATES = 30  # Posts kept for choosing a summary.
SPREAD = 8  # And the earliest, and others from across the moment, for its evidence.


class Seen(Struct, frozen=True):
    """A post with what was read from it."""

    post: Post
    voice: str | None  # Whose words they are: the account, or for a repost the original's.
    credit: str | None  # The name under which to quote them.
    merit: float
    spans: tuple[str, ...]
    stems: list[int]
    left: str | None  # The two sides that it sets against each other, if any.
    right: str | None
    is_reply: bool
    reply_to: str | None
    is_report: bool = False  # Whether it words the moment's action as a report.

    @property
    def speaker(self) -> str:
        """The voice, or where that is unknown the post itself."""
        return self.voice or self.post.key


@dataclass
class Backing:
    """The posts behind a moment: counts over all of them, and a bounded sample. Times are in seconds since 1970."""

    first: float
    last: float
    named: dict[int, tuple[str, ...]] = field(default_factory=dict)  # Each post's row, and its spans.
    accounts: set[str] = field(default_factory=set)
    sample: list[Seen] = field(default_factory=list)
    is_settled: bool = True


POST_COLUMNS, OWN_COLUMNS = [each.name for each in fields(Post)], Seen.__struct_fields__[1:-1]


class Recent:
    """Posts by their row in the story. Backings are filled in together, since one at a time would cost far more."""

    def __init__(self) -> None:
        self.start = 0
        self.frame = pl.DataFrame()
        self._uncounted: list[tuple[Backing, Collection[int]]] = []
        self._unsampled: list[tuple[Backing, Collection[int], Collection[int]]] = []

    def extend(self, posts: pl.DataFrame) -> None:
        kept = posts.select(*POST_COLUMNS, *OWN_COLUMNS, "seconds", "copy", "account")
        is_large = kept.height >= self.frame.height  # Joining the pieces after each small one would copy them all.
        self.frame = pl.concat([self.frame, kept], rechunk=is_large) if self.frame.width else kept

    def drop_before(self, row: int) -> None:
        self.start, self.frame = row, self.frame.slice(row - self.start).rechunk()

    def backing(self, rows: Collection[int], reports: Collection[int] = ()) -> Backing:
        """What stands behind a moment that these posts make, after `fill`. Those among `reports` are sampled first."""
        backing = Backing(inf, -inf)
        self.count_into(backing, rows)
        self._unsampled.append((backing, rows, reports))
        return backing

    def count_into(self, backing: Backing, rows: Collection[int]) -> None:
        """Add posts to a moment's counts, after `fill`, leaving its sample as it is."""
        if rows:
            self._uncounted.append((backing, rows))

    def fill(self) -> None:
        if self._uncounted:
            self._count(*zip(*self._uncounted, strict=True))
        if self._unsampled:
            self._sample(*zip(*self._unsampled, strict=True))
        self._uncounted, self._unsampled = [], []

    def _count(self, backings: Sequence[Backing], rows: Rows) -> None:
        places, owners = self._places(rows)
        which, used = renumbered(places, self.frame.height)
        spans, accounts = as_tuples(*flattened(self.frame["spans"][used])), self.frame["account"][used].to_list()
        spans, accounts = (list(map(each.__getitem__, which.tolist())) for each in (spans, accounts))
        times, numbers = self.frame["seconds"].to_numpy().take(places), (places + self.start).tolist()
        for backing, (_, own) in zip(backings, runs(owners), strict=True):
            backing.first = min(backing.first, times.item(own.start))
            backing.last = max(backing.last, times.item(own.stop - 1))
            backing.named.update(zip(numbers[own], spans[own], strict=True))
            backing.accounts.update(filter(None, accounts[own]))

    def _sample(self, backings: Sequence[Backing], rows: Rows, reports: Rows) -> None:
        """Of the first posts of a backing's texts: the best, the earliest two, and some from across it."""
        places, owners = self._places(rows)
        _, firsts = distinct(pl.Series(self.frame["copy"].to_numpy().take(places) + owners.view(np.uint64)))
        places, owners = places.take(firsts), owners.take(firsts)
        said, sayers = self._places(reports)
        is_report = np.isin(owners << 32 | places, sayers << 32 | said, assume_unique=True)
        sizes = np.bincount(owners)
        ranks = places_in(np.zeros_like(sizes), sizes)
        is_chosen = (ranks < 2) | (ranks % (sizes // SPREAD + 1).take(owners) == 0)
        by_worth = np.lexsort((-self.frame["merit"].to_numpy().take(places), ~is_report, owners))
        is_chosen[by_worth[ranks < CANDIDATES]] = True
        which, wanted = renumbered(places[is_chosen], self.frame.height)
        seen, chosen = self.seen(wanted + self.start), (owners[is_chosen], which, is_report[is_chosen])
        for owner, number, says in zip(*(each.tolist() for each in chosen), strict=True):
            backings[owner].sample.append(replace(seen[number], is_report=True) if says else seen[number])

    def _places(self, rows: Rows) -> tuple[Numbers, Numbers]:
        """The places in the frame of each collection's rows, in order, and which collection each is of."""
        owners = np.arange(len(rows)).repeat(list(map(len, rows)))
        both = np.sort(owners << 32 | np.fromiter(chain.from_iterable(rows), np.int64, len(owners)) - self.start)
        return both & (2**32 - 1), owners

    def seen(self, rows: Numbers) -> list[Seen]:
        frame = self.frame.select(*POST_COLUMNS, *OWN_COLUMNS)[rows - self.start]
        own = (as_tuples(*flattened(each)) if each.name == "spans" else each.to_list() for each in frame[OWN_COLUMNS])
        return list(map(Seen, starmap(Post, frame[POST_COLUMNS].iter_rows()), *own))

    def naming(self, spellings: Collection[str], *periods: tuple[float, float]) -> list[int]:
        """How many different texts of each period, in order, have one of a participant's spellings."""
        bounds = self.frame["seconds"].to_numpy().searchsorted(periods)
        first, (spans, sizes) = bounds[0, 0], flattened(self.frame["spans"][bounds[0, 0] : bounds[-1, 1]])
        is_naming = counted(spans.str.contains_any(list(spellings)).to_numpy(), np.append(0, sizes.cumsum())) > 0
        copies = self.frame["copy"].to_numpy()[first:]
        return [len(set(copies[start:end].compress(is_naming[start:end]).tolist())) for start, end in bounds - first]
