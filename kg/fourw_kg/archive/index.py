"""The Oxigraph index: a cache that is made on the first query, and never changed once readers can see it.

Reading a store beside its writer is undefined, so a change goes into a copy. The copy shares its unchanged files
with the original. The default graph holds each triple once, because Oxigraph's union would repeat shared ones.
"""

import json
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path

import pyoxigraph
from pyoxigraph import RdfFormat, Store

from fourw_kg.archive import disk
from fourw_kg.archive.layout import INDEX, TOKEN
from fourw_kg.archive.manifest import Manifest
from fourw_kg.modeller import graph_names
from fourw_ontology.progress import Report

_LOCK = ".index.lock"
_CONTENTS = "stories.json"
_KEPT = 2  # Replaced copies, for queries that are about to open them. An open store outlives its files.
_MANY = 10  # Stories that take long enough to index for the user to be told.
_BATCH = 50_000_000  # Bytes of RDF loaded at a time, which bounds memory.


def location(archive: Path, current: Manifest, view: str) -> Path:
    # Oxigraph upgrades its files one way, so each version keeps to its own.
    return archive / INDEX / current.epoch / f"{view}-{pyoxigraph.__version__}" / current.revision


def lock(archive: Path) -> Path:
    return archive / _LOCK


def purge(archive: Path, epoch: str) -> list[Path]:
    """Delete the copies from other epochs whole: a store keeps the text of triples that were removed from it."""
    folder = archive / INDEX
    if all(path.name == epoch for path in folder.glob(TOKEN)):
        return []
    with disk.locked(lock(archive)):
        return disk.sweep(folder, TOKEN, {folder / epoch})


def build(target: Path, contents: Mapping[str, str], graph: Callable[[str], bytes], report: Report) -> None:
    """Index the stories in `contents`, which gives a fingerprint for each name. `graph` gives a story's N-Quads."""
    home, draft = target.parent, target.with_name("draft")
    home.mkdir(parents=True, exist_ok=True)
    disk.sweep(home, draft.name)
    copies = sorted(home.glob(f"{TOKEN}/{_CONTENTS}"), key=lambda path: path.stat().st_mtime_ns)
    known: dict[str, str] = json.loads(copies[-1].read_bytes()) if copies else {}
    stale = [name for name in known if known[name] != contents.get(name)]
    try:
        if 2 * len(stale) < len(known):
            Store.read_only(str(copies[-1].parent)).backup(draft)
        else:  # Starting again is quicker than taking out most of the triples.
            known, stale = {}, []
        new = [name for name in contents if known.get(name) != contents[name]]
        if len(new) >= _MANY:
            report(f"Indexing {len(new):,} stories. Later queries will not wait for this.")
        _update(draft, stale, ((name, graph(name)) for name in new))
        disk.save(draft / _CONTENTS, json.dumps(contents).encode())
        draft.rename(target)
    finally:
        disk.sweep(home, draft.name)
    disk.sweep(home, TOKEN, {target, *(copy.parent for copy in copies[-_KEPT:])})


def _update(path: Path, stale: list[str], graphs: Iterable[tuple[str, bytes]]) -> None:
    fresh = not path.exists()
    store = Store(path)
    for graph in (graph for name in stale for graph in graph_names(name)):
        store.update(
            f"""DELETE {{ ?s ?p ?o }} WHERE {{
                GRAPH {graph} {{ ?s ?p ?o }}
                FILTER NOT EXISTS {{ GRAPH ?other {{ ?s ?p ?o }} FILTER (?other != {graph}) }}
            }}; DROP SILENT GRAPH {graph}"""
        )
    batch = bytearray()
    for name, quads in graphs:
        batch += quads
        for graph in graph_names(name):  # A line without its graph's name belongs to the default graph.
            quads = quads.replace(f" {graph} .\n".encode(), b" .\n")
        batch += quads
        if len(batch) > _BATCH:
            store.bulk_load(bytes(batch), RdfFormat.N_QUADS)
            batch.clear()
    store.bulk_load(bytes(batch), RdfFormat.N_QUADS)
    store.flush()
    if fresh:
        store.optimize()
