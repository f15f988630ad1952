"""Learn a domain from past events and save it as a file."""

from collections.abc import Iterable, Mapping
from functools import partial
from pathlib import Path
from typing import Any

from fourw.cluster import mapper
from fourw_ontology.domain import Domain
from fourw_ontology.errors import FourwError
from fourw_ontology.paths import StrPath, as_paths
from fourw_ontology.progress import Report, silent
from fourw_tracking.inputs import read_posts
from fourw_tracking.text.language import language
from fourw_understanding.evate import Event, domain_toml, is_unedited, learn_from, study


def learn(
    files: StrPath | Iterable[StrPath],
    out: StrPath,
    *,
    columns: Mapping[str, str] | None = None,
    timezone: str | None = None,
    date_order: str | None = None,
    encoding: str | None = None,
    cluster: str | int | None = None,
    report: Report = silent,
) -> Domain:
    """Learn what can happen in a kind of story from past ones, a file each, and write the domain file `out`.

    The options are those of `fourw learn`. `report` receives each line of progress.
    """
    paths, out = as_paths(files), Path(out)
    check(paths, out)
    studying = partial(study_file, columns=columns, timezone=timezone, date_order=date_order, encoding=encoding)
    events: dict[frozenset[str], Event] = {}
    with mapper(cluster, report) as run:
        studied = run(studying, paths if cluster is None else map(Path.absolute, paths))
        for number, (path, (hashes, event)) in enumerate(zip(paths, studied, strict=True), 1):
            seen = "the same as an earlier file, so left out" if hashes in events else f"{event.topics:,} topics"
            report(f"Event {number} of {len(paths)}, {path.name!r}: {event.posts:,} posts, {seen}")
            events[hashes] = event
    learnt = learn_from(out.stem, list(events.values()), language())
    try:
        out.parent.mkdir(parents=True, exist_ok=True)
        out.write_text(domain_toml(learnt), "utf-8")
    except OSError as error:
        raise FourwError(f"Cannot write {out}: {error.strerror}. Give another --out.") from error
    return learnt.domain


def study_file(path: Path, **options: Any) -> tuple[frozenset[str], Event]:
    """The hashes of one event's input, and what was seen in it. It can run in any process."""
    reading = read_posts(path, **options)
    return frozenset(given.sha256 for given in reading.inputs), study(reading, language())


def check(paths: list[Path], out: Path) -> None:
    """Refuse before any long work."""
    if not paths:
        raise FourwError("There is nothing to learn from. Give a file for each past event.")
    if missing := [path for path in paths if not path.exists()]:
        raise FourwError(f"There is no file {missing[0]}. Check its name.")
    if out.is_dir() or not out.stem.isprintable():
        raise FourwError(f"Cannot write a domain to {str(out)!r}. Give --out a file's name, such as domain.toml.")
    if out.is_file() and not is_unedited(out.read_text("utf-8", errors="replace")):
        raise FourwError(f"{out} holds work that learning would replace. Give another --out, or delete the file.")
