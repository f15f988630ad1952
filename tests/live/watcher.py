"""A watch in a thread, for tests to act on while it runs."""

import threading
import time
from contextlib import contextmanager

import polars as pl
from locket import lock_file

from fourw import watch
from fourw_kg.archive import Folder

NAME = "live"


def until(condition, seconds=40):
    """Wait for something to be true, and return it."""
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.03)
    return found


def texts(out, name=NAME):
    """The saved posts' texts, sorted."""
    folder = Folder(out)
    return sorted(folder.posts(name).collect()["text"]) if folder.exists() and name in folder.names() else []


def is_data(path):
    return path.is_file() and not path.name.endswith(("-journal", ".lock"))


def on_disk(out, text):
    """Whether any file of the archive holds the text, in the clear or as a post."""
    with lock_file(out / ".lock"):
        files = [(path, path.read_bytes()) for path in out.rglob("*") if is_data(path)]
    posts = (pl.read_parquet(data).write_csv() for path, data in files if path.suffix == ".parquet")
    return any(text.encode() in data for _, data in files) or any(text in each for each in posts)


class Run:
    def __init__(self):
        self.lines, self.updates, self.story, self.error = [], [], None, None

    def said(self, text):
        return sum(text in line for line in self.lines)


@contextmanager
def watching(sources, keywords, out, **options):
    """Every source must have an address of the test's own."""
    assert all("127.0.0.1" in source for source in ([sources] if isinstance(sources, str) else sources))
    run, stop = Run(), threading.Event()
    options = {"name": NAME, "stop": stop, "on_update": run.updates.append, "report": run.lines.append} | options

    def work():
        try:
            run.story = watch(sources, keywords, out, **options).story
        except Exception as error:
            run.error = error

    run.thread = threading.Thread(target=work)
    run.thread.start()
    try:
        yield run
    finally:
        stop.set()
        run.thread.join()
        if run.error:
            raise run.error
