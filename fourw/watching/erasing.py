"""Taking forgotten posts out of what a watch has announced, and out of what it has yet to send.

A headline may be close to one post's words. So when any of its posts has gone, it is kept only if the story, made
from the posts that are left, still has that very headline.
"""

from collections.abc import Callable, Iterable, Mapping
from contextlib import closing
from dataclasses import replace

import polars as pl

from fourw.journals import journals
from fourw.watching.board import Item, Letter, as_saved, items_from, letters_as_saved, letters_from
from fourw_kg.archive import Folder
from fourw_ontology.story import Story
from fourw_tracking.live.journal import Journal

ERASED = "A report whose posts were removed"

Eraser = Callable[[Item], Item]


def eraser(items: Iterable[Item], posts: Iterable[pl.LazyFrame], story: Story | None) -> Eraser:
    """For these items, given all the posts that are left and the story that they make."""
    cited = pl.col("key").is_in([key for item in items for key in item.posts])
    left = {key for part in posts for key in part.select("key").filter(cited).collect()["key"]}
    standing = {moment.headline for moment in story.moments} if story else set()

    def erased(item: Item) -> Item:
        if item.posts and left.issuperset(item.posts):
            return item
        item = replace(item, links=[], posts=[key for key in item.posts if key in left])
        return item if item.headline in standing else replace(item, headline=ERASED, agent=None)

    return erased


def erased_items(items: Mapping[str, Item], erased: Eraser) -> dict[str, Item]:
    return {id: erased(item) for id, item in items.items()}


def erased_letters(
    told: Mapping[str, Item], outbox: Iterable[Letter], erased: Eraser
) -> tuple[dict[str, Item], list[Letter]]:
    """What a webhook has been told and is still to be sent. Only a withdrawal is worth sending without its words."""
    known, kept, unheard = erased_items(told, erased), [], set()
    for kind, item in ((kind, erased(item)) for kind, item in outbox):
        if item.headline == ERASED and kind == "new":
            unheard.add(item.id)
        if item.id in unheard:  # If it still stands, it will be announced afresh.
            known.pop(item.id, None)
        elif item.headline != ERASED or kind == "withdrawn":
            kept.append((kind, item))
        elif item.id in known:
            known[item.id] = replace(known[item.id], status="")  # So that its present status is news.
    return known, kept


def erase_from_journals(folder: Folder) -> None:
    """A stopped watch leaves its announcements in its journal, and a killed one also posts that no story has yet."""
    for path, name in journals(folder).items():
        with closing(Journal(path)) as journal:
            journal.keep(folder.without_forgotten)
            # The journal before the archive, since a running watch moves posts that way.
            posts = [part.lazy() for part, _ in journal.all_waiting()]
            posts += [folder.posts(name, in_order=False)] if name else []
            shown, told = (items_from(journal.state(key, [])) for key in ("shown", "told"))
            outbox = letters_from(journal.state("outbox", []))
            story = folder.corrected(folder.story(name)) if name else None
            erased = eraser([*shown.values(), *told.values(), *(item for _, item in outbox)], posts, story)
            told, outbox = erased_letters(told, outbox, erased)
            journal.save({"shown": as_saved(erased_items(shown, erased)), **letters_as_saved(told, outbox)})
