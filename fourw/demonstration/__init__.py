"""The demo: invented posts, written to a file and built like any other."""

import csv
import tempfile
from pathlib import Path

from fourw.building import Built, build
from fourw.demonstration.invent import SCRIPT, invented_posts
from fourw_ontology.errors import FourwError
from fourw_ontology.paths import StrPath
from fourw_ontology.progress import Report, silent


def demo(out: StrPath, *, report: Report = silent) -> Built:
    """Build the demo's story into the archive at `out`."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "invented-posts.csv")
        write_posts(path)
        return build(path, out, name=SCRIPT["name"], notes=[SCRIPT["note"]], report=report)


def write_posts(path: Path, seed: int = 1) -> None:
    """Save the invented posts as a new CSV file."""
    try:
        with path.open("x", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([("time", "author", "text"), *invented_posts(seed)])
    except OSError as error:
        raise FourwError(f"Cannot write {path}: {error.strerror}. Give the name of a new file.") from error
