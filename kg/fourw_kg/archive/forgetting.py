"""Forgetting posts and authors. Each story that held them is built again, so that its counts and facts follow."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any

import polars as pl

from fourw_kg.archive.folder import Folder
from fourw_kg.archive.forgotten import (
    ACCOUNT,
    AUTHOR,
    BODY,
    IS_REPOST,
    LASTING_ID,
    LONG_TEXT,
    SERIAL,
    SOURCE,
    Forgotten,
)
from fourw_kg.archive.search import identified
from fourw_ontology.errors import FourwError
from fourw_ontology.progress import Report
from fourw_ontology.story import Story
from fourw_tracking.table import widened

Analyse = Callable[[pl.DataFrame, Story, dict[str, Any]], Story]

_SHORTEST_CUT = 15  # A repost that keeps less than this of a post could be of another.


def forget(
    folder: Folder, posts: Sequence[str], authors: Sequence[str], story: str | None, analyse: Analyse, report: Report
) -> dict[str, int]:
    """Forget all of them or, on any error, none. Return how many posts each affected story lost."""
    folder.revision()  # Refuses a folder that is not an archive, rather than making one there.
    with folder.change() as change:
        marks = folder.forgotten()
        for post in posts:
            marks = _marking_post(folder, marks, post.strip(), story)
        for author in authors:
            marks = _marking_author(folder, marks, author.strip().lstrip("@").lower())
        change.mark_forgotten(marks.dumps())
        lost = {}
        for name in folder.names():
            saved = folder.posts(name).collect()
            kept = marks.removed_from(saved)
            if kept.is_empty():
                report(f"No post is left in {name!r}, so the story is removed.")
                change.drop(name)
            elif not kept.equals(saved):
                report(f"Building {name!r} again from the {kept.height:,} posts that are left.")
                recipe, earlier = folder.recipe(name), folder.story(name)
                rebuilt = analyse(kept, earlier, recipe)
                change.put(replace(rebuilt, run=replace(rebuilt.run, inputs=earlier.run.inputs)), kept, recipe)
            if kept.height < saved.height:
                lost[name] = saved.height - kept.height
    return lost


def _matching(folder: Folder, test: pl.Expr, story: str | None = None) -> pl.DataFrame:
    """The posts of one story, or of all, that pass the test."""
    found = [widened(folder.posts(name)).filter(test).collect() for name in ([story] if story else folder.names())]
    return pl.concat(found, how="diagonal_relaxed") if found else pl.DataFrame()


def _marking_post(folder: Folder, marks: Forgotten, wanted: str, story: str | None) -> Forgotten:
    found = _matching(folder, identified(wanted), story)
    if found.height and found.n_unique(["time", "text"]) > 1 and found.select(LASTING_ID).to_series().has_nulls():
        raise FourwError(f"Different posts match {wanted!r}. Add --story, or give the key that `fourw posts` shows.")
    reposts = _matching(folder, pl.col("repost_of") == wanted, story) if found.is_empty() else found
    if reposts.is_empty():
        if marks.has("ids", wanted):
            return marks
        raise FourwError(f"No post has the id, key or link {wanted!r}, so nothing was forgotten. See `fourw posts`.")
    if found.is_empty():  # Only its reposts were collected.
        return marks.with_values("ids", [wanted] if re.match(SERIAL, wanted) else []).with_posts(reposts)
    for copies in _reposts(folder, found, story):
        marks = marks.with_posts(copies)
    return marks.with_posts(found)


def _reposts(folder: Folder, originals: pl.DataFrame, story: str | None) -> Iterator[pl.DataFrame]:
    """Reposts, whether they give the original's id or show only as "RT @author:" and some of its text."""
    for author, body in originals.filter(~IS_REPOST).select(AUTHOR, BODY).unique().iter_rows():
        cut_short = pl.lit(body).str.starts_with(BODY) & (BODY.str.len_chars() >= _SHORTEST_CUT)
        added_to = BODY.str.starts_with(body) & (len(body) >= _SHORTEST_CUT)
        credited = SOURCE.is_null() | (SOURCE.eq(author) if author else True)
        repost = IS_REPOST & credited & (BODY.eq(body) | cut_short | added_to)
        # A pasted copy that names the author, as in "via @author". With no authors, any copy may be theirs.
        named = _names(author) if author else AUTHOR.is_null()
        pasted = named & pl.col("text").str.contains(body, literal=True) & (len(body) >= LONG_TEXT)
        yield _matching(folder, repost | pasted)
    # Within the original's own story, even a row number names it.
    for name in [story] if story else folder.names():
        ids = _matching(folder, pl.col("key").is_in(originals["key"].implode()), name)["id"].drop_nulls()
        yield _matching(folder, pl.col("repost_of").is_in(ids.implode()), name)


def _names(author: str) -> pl.Expr:
    return pl.col("text").str.contains(rf"(?i)@{pl.escape_regex(author)}\b")


def _marking_author(folder: Folder, marks: Forgotten, author: str) -> Forgotten:
    accounts = [author, *_account_called(folder, author)]
    theirs, known = (
        Forgotten().with_values("accounts", accounts),
        marks.has("accounts", author) or marks.has("authors", author),
    )
    written: list[str] = []
    for name in folder.names():
        posts = widened(folder.posts(name)).collect()
        found = posts.filter(theirs.finds(posts))
        if found.is_empty():
            continue
        known = True
        own = found.filter(ACCOUNT.is_in(accounts))
        long = found.filter(BODY.str.len_chars() >= LONG_TEXT)
        written += long.filter(ACCOUNT.is_in(accounts), ~IS_REPOST).select(BODY).to_series().to_list()
        # Where a file gives no authors, their own posts are known by what others reposted from them.
        unsigned = AUTHOR.is_null() & BODY.is_in(long.filter(SOURCE.eq(author)).select(BODY).to_series().implode())
        reposted = pl.col("repost_of").is_in(own["id"].drop_nulls().implode())
        marks = marks.with_posts(own).with_posts(posts.filter(unsigned | reposted))
    if not author or not known:
        raise FourwError(f"No post is by or reposts @{author}, so nothing was forgotten. See `fourw posts`.")
    if written:  # A pasted copy that names them, however it words the credit.
        marks = marks.with_posts(_matching(folder, _names(author) & pl.col("text").str.contains_any(written)))
    return marks.with_values("accounts", accounts)


def _account_called(folder: Folder, author: str) -> list[str]:
    """The account behind a display name. There is none to find if some account has this as its own handle or id."""
    found = _matching(folder, AUTHOR.eq(author) | ACCOUNT.eq(author))
    latest = dict(found.sort("time").select(ACCOUNT, "text").iter_rows()) if found.height else {}
    if author in latest:
        return []
    if len(latest) > 1:
        each = "; ".join(f"{account}, who wrote {text[:40]!r}" for account, text in sorted(latest.items())[:10])
        raise FourwError(f"{len(latest)} accounts go by {author!r}, so nothing was forgotten. Give one's id: {each}.")
    return list(latest)
