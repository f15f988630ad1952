"""Kills, full disks and writers at once lose nothing."""

import itertools
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import pytest

from fourw_kg.archive import Folder
from fourw_kg.results import rows
from fourw_ontology.errors import FourwError
from tests.stories import FINAL, SEMI_FINAL, posts_of, write_archive

ROOT = Path(__file__).parents[2]
SHORTER = replace(FINAL, moments=FINAL.moments[:1])
COUNT = "SELECT (COUNT(*) AS ?n) { ?m a fw:Moment }"


def state(path):
    folder = Folder(path)
    return folder.story("final"), folder.posts("final").collect().height, folder.story("semi-final")


OLD, NEW = (FINAL, 10, SEMI_FINAL), (SHORTER, 3, SEMI_FINAL)


def rewrite(path):
    Folder(path).write(SHORTER, posts_of(FINAL).head(3), {})


def test_a_kill_at_any_step_leaves_the_old_story_or_the_new(tmp_path):
    """A kill leaves the files as they were at that instant, so a copy taken at each step stands for one."""
    write_archive(tmp_path / "live", [SEMI_FINAL, FINAL])
    copies = []

    def copy(frame, event, function):
        steps = ("open", "write", "fsync", "mkdir", "replace", "unlink", "rmdir", "serialize")
        if event == "c_return" and function.__name__ in steps:
            copies.append(shutil.copytree(tmp_path / "live", tmp_path / str(len(copies))))

    sys.setprofile(copy)
    try:
        rewrite(tmp_path / "live")
    finally:
        sys.setprofile(None)
    assert len(copies) > 20
    assert [found for found, _ in itertools.groupby(map(state, copies))] == [OLD, NEW]
    for path in copies:
        rewrite(path)
        assert len(list(path.rglob("story.json"))) == 2


WRITER = """
import sys
from dataclasses import replace
from tests.stories import FINAL, write_archive
for _ in range(int(sys.argv[3])):
    write_archive(sys.argv[1], [replace(FINAL, name=sys.argv[2])]).index()
    print(flush=True)
"""


def writer(path, name, times):
    return subprocess.Popen([sys.executable, "-c", WRITER, path, name, str(times)], cwd=ROOT, stdout=subprocess.PIPE)


def test_a_killed_writer_leaves_no_lock_or_broken_index(tmp_path):
    write_archive(tmp_path, [SEMI_FINAL])
    with writer(tmp_path, "final", 1000) as process:
        process.stdout.readline()
        while not list(tmp_path.glob("index/*/*/draft")) and process.poll() is None:
            pass
        process.kill()
    assert state(tmp_path) == OLD
    assert rows(Folder(tmp_path).query(COUNT))[1] == [(6,)]
    rewrite(tmp_path)
    assert rows(Folder(tmp_path).query(COUNT))[1] == [(3,)]


def test_two_processes_build_a_new_archive_at_once(tmp_path):
    with writer(tmp_path / "new", "one", 4) as one, writer(tmp_path / "new", "two", 4) as two:
        assert (one.wait(), two.wait()) == (0, 0)
    assert Folder(tmp_path / "new").names() == ["one", "two"]


def test_a_reader_never_sees_half_a_change(tmp_path):
    write_archive(tmp_path, [SEMI_FINAL, FINAL])
    with ThreadPoolExecutor() as threads:
        writing = threads.submit(write_archive, tmp_path, [SHORTER, FINAL] * 15)
        while not writing.done():
            assert Folder(tmp_path).stories()[1] in (SHORTER, FINAL)
            assert rows(Folder(tmp_path).query(COUNT))[1] in ([(3,)], [(6,)])
        writing.result()


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
@pytest.mark.parametrize("name", ["story.json", "recipe.json", "graph.nq", "posts.parquet", "fourw.json.new"])
def test_a_full_disk_at_any_file_loses_nothing(tmp_path, monkeypatch, name):
    write_archive(tmp_path, [SEMI_FINAL, FINAL])
    opened = Path.open

    def full(path, mode="r", *arguments, **options):
        # Reading that device never ends, so only writes go to it.
        return opened(Path("/dev/full") if path.name == name and "r" not in mode else path, mode, *arguments, **options)

    with monkeypatch.context() as patch, pytest.raises(FourwError, match=r"No space left.*No story was lost"):
        patch.setattr(Path, "open", full)
        rewrite(tmp_path)
    assert state(tmp_path) == OLD
    assert len(list(tmp_path.rglob("story.json"))) == 2


def test_a_full_disk_while_indexing_gets_a_message(tmp_path):
    resource = pytest.importorskip("resource")
    folder, usual = write_archive(tmp_path, [SEMI_FINAL]), resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (1000, usual[1]))
    try:
        with pytest.raises(FourwError, match="free space"):
            folder.index()
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)
    assert rows(folder.query(COUNT))[1] == [(2,)]
