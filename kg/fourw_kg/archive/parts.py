"""A story's posts on disk: one file, or several while a watch adds to them, so that adding stays cheap."""

import os
import shutil
from pathlib import Path

import polars as pl

from fourw_kg.archive import disk

_LARGEST = 200_000  # Posts. Parts are merged only up to this size, which bounds the memory that it takes.


def write(posts: pl.DataFrame | pl.LazyFrame, folder: Path, number: int = 0) -> None:
    with disk.durable(_path(folder, number)) as file:
        try:
            posts.lazy().sink_parquet(file, compression_level=1)
        except pl.exceptions.ComputeError as error:  # How Polars reports a full disk.
            raise OSError(str(error).splitlines()[0]) from error


def scan(folder: Path) -> list[pl.LazyFrame]:
    """Each part, in time order within itself. The frames hold their files open, so they outlive a rebuild."""
    found: list[pl.LazyFrame] = []
    for number in range(max(1, len(list(folder.glob("posts*.parquet"))))):
        with _path(folder, number).open("rb") as file:
            found.append(pl.scan_parquet(file))
        try:
            found[-1].collect_schema()
        except pl.exceptions.PolarsError as error:
            raise ValueError(f"{file.name} is damaged") from error
    return found


def whole(folder: Path) -> pl.LazyFrame:
    return pl.concat(scan(folder), how="diagonal")


def carry(old: Path, new: Path, added: pl.DataFrame | None, without: pl.Expr | None) -> None:
    """Give a new folder the old one's posts, with and without some. Parts that do not change are linked."""
    parts = scan(old)
    # Merging parts of like size keeps them few, and writes each post only a few times.
    while added is not None and parts and _count(parts[-1]) <= min(2 * added.height, _LARGEST - added.height):
        added = pl.concat([parts.pop().collect(), added], how="diagonal")
    for number, part in enumerate(parts):
        if without is not None and _count(part.filter(without)):
            write(part.filter(~without).collect(), new, number)
            continue
        try:
            os.link(_path(old, number), _path(new, number))
        except OSError:  # Some disks have no links.
            with _path(old, number).open("rb") as original, disk.durable(_path(new, number)) as copy:
                shutil.copyfileobj(original, copy)
    if added is not None:
        write((added if without is None else added.filter(~without)).sort("time", "key"), new, len(parts))


def _count(posts: pl.LazyFrame) -> int:
    return int(posts.select(pl.len()).collect().item())


def _path(folder: Path, number: int) -> Path:
    return folder / (f"posts-{number}.parquet" if number else "posts.parquet")
