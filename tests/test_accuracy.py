"""Scores on real stories may not fall. The scorers are kept beside the data, and run the `fourw` command."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.shared import DATA, needs_data

pytestmark = needs_data

# A little under what docs/figures.md gives, as processors round the reader's sums differently.
STORIES = {
    "news": {"queryable": 0.37, "told": 0.52, "key": 0.53},
    "politics": {"queryable": 0.29, "told": 0.5, "key": 0.48},
    "live": {"queryable": 0.36, "told": 0.41, "key": 0.45},
    "languages": {"queryable": 0.41, "told": 0.54, "key": 0.46},
}


def scored(*command):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    done = subprocess.run(command, capture_output=True, text=True, env=os.environ | {"PATH": path}, check=False)
    assert done.returncode == 0, done.stderr
    return done.stdout


def figure(name, line):
    return float(re.search(rf"{name} +([\d.]+)", line)[1])


@pytest.mark.parametrize("kind", STORIES)
def test_stories_hold_what_their_keys_list(kind):
    total = scored(sys.executable, DATA.parent / "tools/stories.py", "--only", kind).splitlines()[-1]
    assert {name: figure(name, total) for name, least in STORIES[kind].items() if figure(name, total) < least} == {}
    assert figure("moments", total) <= 2 * figure("rows", total)


def test_matches_say_who_did_what():
    [total] = re.findall(r"who-did-what all.*", scored("bash", DATA.parent / "tools/accuracy.sh"))
    assert figure("F1", total) >= 0.92


def test_planted_allegations_are_shown_and_not_published():
    total = scored(sys.executable, DATA.parent / "tools/allegations.py")
    assert figure("leaked", total) == 0
    assert figure("journalist", total) >= 0.9
    assert figure("published", total) >= 0.8
