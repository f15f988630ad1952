"""The steps that every export shares: choosing what may leave, and replacing the file only when it is whole."""

import os
import shutil
import sys
from dataclasses import dataclass
from importlib import import_module
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING

from fourw_kg.archive.overwriting import check_target
from fourw_kg.exports.formats import FORMATS, POSTS, TABLES, Posts
from fourw_kg.redaction import accounts, only_quoted, without_posts
from fourw_kg.wording import counted
from fourw_ontology.errors import FourwError
from fourw_ontology.paths import StrPath

if TYPE_CHECKING:
    from fourw_kg.archive import Folder
    from fourw_kg.selection import Selection


@dataclass(frozen=True, slots=True)
class Exported:
    """What an export holds. Its accounts are its posts' authors, those whom they mention, and participants' handles."""

    path: Path
    format: str
    moments: int
    held: int  # Left out.
    posts: int
    accounts: int
    notes: tuple[str, ...]  # The stories' own, which most formats have no place for.

    def __str__(self) -> str:
        quotes = f"It quotes {counted(self.posts, 'post')} and names {counted(self.accounts, 'account')}."
        held = f" Left out until confirmed: {counted(self.held, 'held moment')}." if self.held else ""
        return f"Wrote {counted(self.moments, 'moment')} to {self.path} as {self.format}. {quotes}{held}"


def export(
    folder: "Folder",
    selection: "Selection",
    out: StrPath,
    format: str | None = None,
    posts: Posts | None = None,
    table: str | None = None,
    timezone: str = "UTC",
) -> Exported:
    """Write what may be published of the selection. A failure leaves any earlier file as it was."""
    from fourw_kg.exports.job import Job

    path = Path(out).expanduser()
    format = format or _implied(path)
    _check(format, posts, table, selection)
    chosen, table = FORMATS[format], table or "moments"
    level = min(posts or chosen.usual, TABLES[table] if chosen.one_table else chosen.most, key=POSTS.index)
    check_target(path, folder)
    everything = folder.stories(selection.stories)
    stories = selection.public(everything)
    if posts == "none":
        stories = without_posts(stories)
    elif level != "evidence":
        stories = only_quoted(stories)
    content = BytesIO()
    import_module(f"fourw_kg.exports.{format}").write(Job(stories, level, table, timezone, folder, selection), content)
    _save(path, content)

    moments = [moment for story in stories for moment in story.moments]
    shown = [] if level == "none" else list({post.key: post for m in moments for post in m.evidence}.values())
    aliased = chosen.aliases or table == "participants"
    names = [name for s in stories for p in s.participants for name in (p.name, *(p.aliases if aliased else ()))]
    held = sum(moment.status == "held" for story in selection.apply(everything) for moment in story.moments)
    notes = tuple(f"{story.name}: {note}" for story in stories for note in story.notes)
    return Exported(path, format, len(moments), held, len(shown), len(accounts(shown, names)), notes)


def _implied(path: Path) -> str:
    for name, format in FORMATS.items():
        if format.extension == path.suffix.lower():
            return name
    raise FourwError(f"The name {path.name!r} does not say which format to write. Give one of: {', '.join(FORMATS)}.")


def _check(format: str, posts: Posts | None, table: str | None, selection: "Selection") -> None:
    for kind, given, known in (("format", format, FORMATS), ("posts", posts, POSTS), ("table", table, TABLES)):
        if given is not None and given not in known:
            raise FourwError(f"{given!r} will not do for {kind}. Choose from {', '.join(known)}.")
    if table and not FORMATS[format].one_table:
        raise FourwError(f"Only csv and parquet write a chosen table. Leave it out for {format}.")
    if table == "posts" and posts == "none":
        raise FourwError("A table of posts without posts would be empty. Choose another table.")
    if "held" in selection.status:
        raise FourwError("Held moments are never exported. Confirm them first, with `fourw correct`.")


def _save(path: Path, content: BytesIO) -> None:
    if str(path) == "-":
        if sys.stdout.isatty():
            raise FourwError("An export is not for the terminal. Pipe it to a program, or give a file's name.")
        sys.stdout.buffer.write(content.getbuffer())
        return
    try:
        if path.exists() and not path.is_file():  # Such as a pipe, which must be written to and not replaced.
            path.write_bytes(content.getbuffer())
            return
        target = path.resolve()
        target.parent.mkdir(parents=True, exist_ok=True)
        draft = target.with_name(f".{target.name}.{os.getpid()}")
        try:
            draft.write_bytes(content.getbuffer())
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise FourwError(f"Cannot write {path}: {error.strerror}. Choose another file, or free some space.") from error
