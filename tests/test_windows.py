"""What Windows does differently, as far as it can be imitated on any system."""

import os
import subprocess
import sys
import threading
from pathlib import Path

import pytest

import fourw
from fourw_kg.archive import Folder
from fourw_kg.limits import Limits
from fourw_kg.sparql.pool import WORKERS
from tests.crowd import Crowd
from tests.servers import FOURW
from tests.stories import FINAL, posts_of


@pytest.fixture
def folder(tmp_path):
    folder = Folder(tmp_path / "archive")
    folder.write(FINAL, posts_of(FINAL), {})
    return folder


def test_output_in_a_code_page_shows_a_question_mark_for_an_emoji(tmp_path):
    posts, out = Crowd(chatter=5).write(tmp_path / "é⚽.csv"), tmp_path / "archive"
    for command in (["inspect", posts], ["build", posts, "--out", out, "--name", "é⚽"], ["stories", out]):
        done = subprocess.run([*FOURW, *command], capture_output=True, env=os.environ | {"PYTHONIOENCODING": "cp1252"})
        assert done.returncode == 0 and b"\xe9?" in done.stdout, done.stderr


@pytest.mark.skipif(os.name == "nt", reason="the launcher is a shell script")
def test_the_memory_limit_reaches_a_worker_behind_a_launcher(folder, tmp_path, monkeypatch):
    (launcher := tmp_path / "python").write_text(f'#!/bin/sh\n"{sys.executable}" "$@"\nexit $?\n')
    launcher.chmod(0o755)
    WORKERS.close()
    monkeypatch.setattr(sys, "executable", str(launcher))
    with pytest.raises(fourw.FourwError, match="memory limit of 100 MB"):
        greedy = "SELECT * { ?a ?b ?c . ?d ?e ?f . ?g ?h ?i } ORDER BY ?c"
        Folder(folder.path, limits=Limits(memory_mb=100, seconds=5)).query(greedy)


@pytest.mark.parametrize("method", ["replace", "read_bytes"])
def test_a_manifest_that_is_in_use_is_waited_for(folder, monkeypatch, method):
    usual, timer = getattr(Path, method), threading.Timer(0.2, lambda: None)

    def refusing(path, *args):
        if path.name.startswith("fourw.json") and not timer.finished.is_set():
            if not timer.ident:
                timer.start()
            raise PermissionError(13, "Access is denied")
        return usual(path, *args)

    monkeypatch.setattr(Path, method, refusing)
    before = folder.revision()
    folder.write(FINAL, posts_of(FINAL), {})
    assert timer.ident and folder.revision() != before
