"""Which story of an archive some files are, and what saving them would replace."""

from itertools import count

import polars as pl

from fourw_kg.archive import Folder
from fourw_kg.titles import FILE_AND_DAY
from fourw_kg.wording import counted
from fourw_ontology.progress import Report, silent
from fourw_ontology.story import Input


def default_name(inputs: tuple[Input, ...], posts: pl.LazyFrame, folder: Folder, report: Report = silent) -> str:
    """The story that these files made before, even if they have grown. Or else a free name: file and first day."""
    stems = [given.name.lstrip(".").split(".")[0][:80] or "posts" for given in inputs]
    first, last = posts.select(first=pl.col("time").min(), last=pl.col("time").max()).collect().row(0)
    taken = folder.names() if folder.exists() else []
    dated = (FILE_AND_DAY.fullmatch(name) for name in taken)
    days = {match[0]: match[2] for match in dated if match and match[1] in stems}
    hashes = {given.sha256 for given in inputs}
    for name in days:
        if (earlier := folder.outline(name)) and {given.sha256 for given in earlier.run.inputs} == hashes:
            return name
    for name, day in days.items():
        if f"{first:%F}" <= day <= f"{last:%F}" and _are_among(folder.posts(name, in_order=False), posts):
            return name
    base = f"{stems[0]}-{first:%F}"
    if base in taken:
        report(f"{base!r} has other posts, so it stays. `fourw add` extends it, and --name {base!r} replaces it.")
    return next(name for number in count(1) if (name := base + f"-{number}" * (number > 1)) not in taken)


def _are_among(some: pl.LazyFrame, posts: pl.LazyFrame) -> bool:
    """By time and text, since an id may be a row number that has moved."""
    ours, theirs = (table.select(pl.struct("time", "text").hash()) for table in (some, posts))
    return ours.join(theirs, on="time", how="anti").head(1).collect(engine="streaming").is_empty()


def replacement(folder: Folder, name: str) -> str | None:
    """What to say once a story of this name has been saved, if the archive has one now."""
    if not folder.exists() or name not in folder.names():
        return None
    old = folder.outline(name)
    had = f"had {counted(old.post_count, 'post')} and {counted(len(old.moments), 'moment')}" if old else "was damaged"
    kept = " Its corrections are kept." if folder.corrections(name) else ""
    return f"Replaced the story {name!r}, which {had}.{kept}"
