"""Several files, folders, compression, and tables too large to hold."""

import gzip
import hashlib
import io
import random
import sys
import tempfile
import zipfile

import polars as pl
import pytest

from fourw_ontology.errors import FourwError
from fourw_ontology.story import Input
from fourw_tracking.inputs import limits, read_posts, store

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd


def table(numbers):
    return ("time,text\n" + "".join(f"{1717180200 + number // 3},post {number}\n" for number in numbers)).encode()


def zipped(**files):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return out.getvalue()


PACKED = {
    "gzip": gzip.compress(table(range(9))),
    "zstd": zstd.compress(table(range(9))),
    "zip": zipped(**{"../a.csv": table(range(6)), "b.gz": gzip.compress(table(range(3, 9))), "__MACOSX/a.csv": b"\0"}),
    "zip in a zip": zipped(**{"a.zip": zipped(a=table(range(9))), "README.txt": b"Posts that we collected.\n"}),
}


@pytest.mark.parametrize("name", PACKED)
def test_compression(read, name):
    reading = read(PACKED[name])
    assert reading.posts.equals(read(table(range(9))).posts)
    assert reading.inputs == (Input("posts.csv", hashlib.sha256(PACKED[name]).hexdigest()),)


def test_a_folder_of_overlapping_exports_among_other_files(read, save):
    save(table(range(6)), "all/a.csv")
    save(table(range(3, 9)), "all/later/b.csv")
    save("time,what happened\n1717180200,the polls closed early\n", "all/diary.csv")
    folder = save(b"\x89PNG", "all/picture.png").parent
    reading = read_posts(folder)
    assert reading.posts.equals(read(table(range(9))).posts)
    assert [each.name for each in reading.inputs] == ["a.csv", "b.csv"]
    assert [line.split(":")[0] for line in reading.ignored] == ["diary.csv"]


def test_missing_files_and_empty_folders(tmp_path):
    with pytest.raises(FourwError, match="no such file"):
        read_posts(tmp_path / "missing.csv")
    with pytest.raises(FourwError, match="no files of posts"):
        read_posts(tmp_path)
    with pytest.raises(FourwError, match="at least one file"):
        read_posts([])


def test_progress(read, monkeypatch):
    monkeypatch.setattr("fourw_tracking.inputs.reading._PROGRESS_EVERY", 5)
    lines = []
    read(table([*range(9), 0]), report=lines.append)
    assert lines == [
        "posts.csv: 10 posts so far",
        "posts.csv: 10 posts, CSV: time from 'time', text from 'text'",
        "posts.csv: no authors were found, so one account can pass for many voices; try --author-column",
        "1 of 10 posts were repeats, and count once",
    ]


def test_spilling_changes_nothing(save, monkeypatch, tmp_path):
    numbers = [*range(20_000), *range(5_000, 6_000)]
    random.Random(1).shuffle(numbers)
    # One post, under times that fall in different ranges.
    late = [
        {"id_str": "1", "created_at": 1717180200 + delay, "text": "a", "user": {"id_str": "2"}} for delay in (6_000, 0)
    ]
    paths = [save(table(numbers)), save(late, "late.jsonl")]
    whole = read_posts(paths)
    monkeypatch.setattr(limits, "BLOCK", 1 << 16)
    monkeypatch.setattr(store, "HELD", 200_000)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    spilled = read_posts(paths[::-1])
    assert len(list(tmp_path.glob("fourw-*/*"))) > 3
    chunks = list(spilled.chunks(300))
    assert max(chunk.height for chunk in chunks) == 300
    assert pl.concat(chunks).equals(whole.posts)
    assert spilled.count == whole.count == 20_001
    assert spilled.sample(5).equals(whole.posts[[0, 5_000, 10_000, 15_000, 20_000]])
    assert whole.sample(10**6).equals(whole.posts)
    del spilled
    assert not list(tmp_path.glob("fourw-*"))


def test_of_two_copies_the_fuller_is_kept_in_either_order(read):
    cut, full = ({"id_str": "1", "created_at": 1717180200, "text": text, "user": {}} for text in ("Po…", "Polls close"))
    assert read([cut, full]).posts["text"].to_list() == read([full, cut]).posts["text"].to_list() == ["Polls close"]
