"""Measure linking on the real data. Needs fourw on PATH.

depict.py links       print every link made with the snapshot, with its definition, for labelling
depict.py speed       the CPU time that the indexed snapshot adds to the largest match, over the yardstick's floor
depict.py requests    count a cold and a repeated build's requests to a real MediaWiki on loopback
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median
from unittest.mock import patch

import requests

from fourw.building import build
from fourw.knowledge import snapshot
from fourw_understanding.depict import open_source
from fourw_understanding.sources.snapshot import SEARCH_PAGE

ROOT = Path(__file__).resolve().parents[1]
SHARED = ROOT.parent / "shared"
SNAPSHOT = SHARED / "data/wikipedia/articles.jsonl.gz"
MATCHES = sorted(SHARED.glob("data/matches/*/posts.csv.gz"), key=lambda path: path.stat().st_size)


def links(folder):
    week = sorted(SHARED.glob("data/past-events/uk-politics/*"))
    for files in [*([path] for path in [*MATCHES, *sorted(SHARED.glob("data/news/*.gz"))]), week]:
        story = build(files, folder / "archive", name="story", wikipedia=str(SNAPSHOT)).story
        print("#", files[0].parent.name, files[0].name)
        for one in story.participants:
            if one.article:
                described = next((line.value for line in one.attributes if line.name in ("is", "was")), "")
                print(one.name, "/".join(one.aliases[:3]), one.article.rpartition("/")[2], described, sep="\t")


def speed(folder):
    sys.path.insert(0, str(SHARED / "tools"))
    from yardstick import FLOOR, cost

    open_source(str(SNAPSHOT))
    plain = ["fourw", "build", MATCHES[-1], "--out", folder / "archive"]
    commands = ([sys.executable, "-c", FLOOR, MATCHES[-1]], plain, [*plain, "--wikipedia", SNAPSHOT])
    floor, alone, linked = map(
        median, zip(*([cost(*command)[0] for command in commands] for _ in range(3)), strict=True)
    )
    print(
        f"floor {floor:.2f} s, build {alone:.2f} s, linked {linked:.2f} s: adds {(linked - alone) / floor:.1f} floors"
    )


def requests_(folder):
    """The wiki holds what the snapshot gave, and a stub for every link, so that batches are as full as Wikipedia's."""
    build([MATCHES[-1]], folder / "archive", wikipedia=str(SNAPSHOT))
    snapshot(folder / "archive", folder / "used.jsonl")
    rows = map(json.loads, (folder / "used.jsonl").read_bytes().splitlines())
    pages = {row["title"]: row for row in rows if not row["title"].startswith(SEARCH_PAGE)}
    stubs = {
        link: {"title": link, "text": f"{link} is a page."} for row in pages.values() for link in row.get("links", ())
    }
    (folder / "pages.jsonl").write_text("\n".join(map(json.dumps, (stubs | pages).values())))
    environment = os.environ | {"PAGES": str(folder / "pages.jsonl"), "FOURW_CACHE": str(folder / "cache")}
    subprocess.run([ROOT / ".ci/mediawiki", sys.executable, __file__, "count"], env=environment, check=True)


def count(folder):
    for run in ("cold", "repeat"):
        with patch.object(requests.Session, "send", autospec=True, side_effect=requests.Session.send) as send:
            story = build([MATCHES[-1]], folder / "archive", wikipedia=os.environ["FOURW_TEST_WIKI"]).story
        print(f"{run}: {send.call_count} requests, {sum(bool(one.article) for one in story.participants)} linked")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        {"links": links, "speed": speed, "requests": requests_, "count": count}[sys.argv[1]](Path(scratch))
