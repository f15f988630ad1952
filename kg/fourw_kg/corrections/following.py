"""Carrying corrections to a new reading of the same posts. Another time zone changes their times, and so their keys."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta

import polars as pl

from fourw_kg.corrections.entry import Entry, Which


def followed(entries: Sequence[Entry], before: pl.LazyFrame, after: pl.LazyFrame) -> list[Entry]:
    """The entries with the keys and times that their posts have now."""
    keys = {key for e in entries for which in (e.moment, e.duplicate, *e.bystanders) if which for key in which.evidence}
    moves = _moves(keys | {entry.post for entry in entries if entry.post}, before, after)

    def moved(which: Which) -> Which:
        # Other posts may have the same words, but most of a moment's do not move together by chance.
        for shift, count in Counter(moves[key][1] for key in which.evidence if key in moves).most_common(1):
            if 2 * count > len(which.evidence):
                evidence = tuple(moves[key][0] if key in moves else key for key in which.evidence)
                return replace(which, time=which.time + shift, evidence=evidence)
        return which

    def carried(entry: Entry) -> Entry:
        if not entry.moment:
            return replace(entry, post=moves[entry.post][0]) if entry.post in moves else entry
        which = moved(entry.moment)
        time = entry.time and entry.time + (which.time - entry.moment.time)
        entry = replace(entry, duplicate=entry.duplicate and moved(entry.duplicate))
        return replace(entry, moment=which, time=time, bystanders=tuple(map(moved, entry.bystanders)))

    return list(map(carried, entries))


def _moves(keys: set[str], before: pl.LazyFrame, after: pl.LazyFrame) -> dict[str, tuple[str, timedelta]]:
    """For each of these posts that has gone, the key of the one that came in its place, and how much later it is."""
    texts = before.filter(pl.col("key").is_in(keys)).select("text")
    old, new = (
        posts.select("key", "time", "text").join(texts, on="text", how="semi").collect() for posts in (before, after)
    )
    gone, come = (
        one.join(other, on=["key", "time"], how="anti").with_columns(nth=pl.col("time").rank("ordinal").over("text"))
        for one, other in ((old, new), (new, old))
    )
    pairs = gone.join(come, on=["text", "nth"]).select("key", "key_right", pl.col("time_right") - pl.col("time"))
    return {key: (now, shift) for key, now, shift in pairs.iter_rows()}
