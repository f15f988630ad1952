"""Searching all of the saved posts, and not only the evidence."""

from collections.abc import Sequence
from datetime import datetime

import polars as pl

from fourw_kg.archive.folder import Folder
from fourw_kg.archive.forgotten import AUTHOR
from fourw_kg.text import phrases
from fourw_ontology.errors import FourwError
from fourw_ontology.folding import plain_column

COLUMNS = ("story", "time", "author", "text", "id", "link", "key")


def search(
    folder: Folder,
    text: str | None = None,
    *,
    stories: Sequence[str] = (),
    author: str | None = None,
    since: datetime | None = None,
    until: datetime | None = None,
) -> pl.DataFrame:
    """The posts, in time order, that hold every word or "quoted phrase" of the text, whatever its case or accents."""
    if since and until and since > until:
        raise FourwError("The period ends before it begins. Swap since and until.")
    tests = [pl.lit(True)]
    if author:
        tests.append(AUTHOR.eq(author.strip().lstrip("@").lower()))
    if since:
        tests.append(pl.col("time") >= since)
    if until:
        tests.append(pl.col("time") <= until)
    wanted = pl.Series("text", phrases(text or ""), pl.String).to_frame().select(_plain()).to_series()
    holds = [pl.col("plain").str.contains(phrase, literal=True) for phrase in wanted]
    found = [
        folder.posts(name)
        .filter(tests)
        .with_columns(story=pl.lit(name), plain=_plain())
        .filter(True, *holds)
        .select(COLUMNS)
        .collect(engine="streaming")
        for name in dict.fromkeys(stories) or folder.names()
    ]
    empty = pl.DataFrame(schema=dict.fromkeys(COLUMNS, pl.String) | {"time": pl.Datetime("us", "UTC")})
    return pl.concat([empty, *found]).sort("time", maintain_order=True)


def identified(given: str) -> pl.Expr:
    """Whether a post has this id, key or link. Shared links carry tracking parameters."""
    wanted = given.strip()
    return pl.any_horizontal(pl.col("id", "key", "link").is_in([wanted, wanted.partition("?")[0]]))


def _plain() -> pl.Expr:
    return plain_column(pl.col("text")).str.replace_all("\n", " ", literal=True)
