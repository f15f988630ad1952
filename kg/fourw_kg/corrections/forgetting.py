"""Taking forgotten posts out of a story's corrections."""

import re
from collections.abc import Sequence
from dataclasses import replace

import polars as pl

from fourw_kg.corrections.entry import Entry, Which
from fourw_kg.redaction import COPIED

REMOVED = "This note cited a forgotten post, and was removed."
_WORDS = " " + pl.col("text").str.to_lowercase().str.extract_all(r"\w+").list.join(" ") + " "
_SHORTEST_ID = 8  # A shorter one may be a row number, which a note could hold by chance.


def without_forgotten(entries: Sequence[Entry], before: pl.LazyFrame, kept: pl.LazyFrame) -> list[Entry]:
    """The entries with no key of a post that is not kept, and no text that quotes, links to or credits one."""
    gone = before.join(kept.select("key"), on="key", how="anti").collect()
    if gone.is_empty():
        return list(entries)
    keys, said = set(gone["key"]), gone.select(_WORDS).to_series()
    names = {name for name in (*keys, *gone["id"], *gone["link"]) if name and len(name) >= _SHORTEST_ID}
    left = kept.select(pl.col("author").unique()).collect()["author"]
    authors = {author.lower() for author in set(gone["author"]) - set(left) if author}

    def cites(text: str | None) -> bool:
        if not text:
            return False
        if any(name in text for name in names) or authors.intersection(re.findall(r"@([\w.@-]*\w)", text.lower())):
            return True
        words = re.findall(r"\w+", text.lower())
        runs = [f" {' '.join(words[start : start + COPIED])} " for start in range(max(1, len(words) - COPIED + 1))]
        quoted = [run for run in runs if (said == run).any() or (len(words) >= COPIED and _holds(said, run))]
        # Words that other posts have too, such as a score, are not the forgotten post's own.
        others = kept.select(_WORDS).collect().to_series() if quoted else said
        return any(not _holds(others, run) for run in quoted)

    def unkeyed(which: Which) -> Which:
        return replace(which, evidence=tuple(key for key in which.evidence if key not in keys))

    def cleaned(entry: Entry) -> Entry:
        title = entry.name if entry.kind == "retitle" else None
        if entry.post in keys or any(map(cites, (entry.headline, title, *map(str, entry.details.values())))):
            post = None if entry.post in keys else entry.post
            entry = replace(
                entry, lapsed=True, post=post, headline=None, details={}, name=None if title else entry.name
            )
        entry = replace(entry, moment=entry.moment and unkeyed(entry.moment))
        entry = replace(entry, bystanders=tuple(map(unkeyed, entry.bystanders)))
        entry = replace(entry, duplicate=entry.duplicate and unkeyed(entry.duplicate))
        return replace(entry, note=REMOVED) if cites(entry.note) else entry

    return list(map(cleaned, entries))


def _holds(texts: pl.Series, run: str) -> bool:
    return texts.str.contains(run, literal=True).any()
