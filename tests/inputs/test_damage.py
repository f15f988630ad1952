"""Broken files keep their good posts or get one clear line, and limits refuse quickly."""

import gzip
import json
import random
import subprocess
import sys
import zipfile

import pytest

from fourw_ontology.errors import FourwError
from fourw_tracking.inputs import limits

RECORDS = [{"time": 1717180200 + number, "text": f"post {number}"} for number in range(10)]
CSV = ["time,text", *(f'{record["time"]},"{record["text"]}"' for record in RECORDS)]
LINES = [json.dumps(record) for record in RECORDS]
STATUSES = [
    {"id_str": str(each["time"]), "created_at": each["time"], "text": each["text"], "user": {}} for each in RECORDS
]
CHAT = {
    "type": "group",
    "id": 1,
    "messages": [{"type": "message", "id": each["time"], "date": each["time"], **each} for each in RECORDS],
}


def with_line(lines, at, line):
    return "\n".join([*lines[:at], line, *lines[at:]])


@pytest.mark.parametrize(
    ("lines", "broken"),
    [
        (CSV, '1717180300,"never closed'),
        (CSV, "1717180300,too,many,cells"),
        (CSV, "yesterday,no time"),
        (CSV, "1717180300,"),
        (LINES, '{"time": 1717180300, "te'),
        (LINES, "Rate limit exceeded"),
        (LINES, "42"),
        (LINES, '{"a":' * 500_000 + "1" + "}" * 500_000),  # Too deep for any Python.
        (list(map(json.dumps, STATUSES)), json.dumps(STATUSES[0] | {"retweeted_status": "yes"})),
    ],
    ids=range(9),
)
@pytest.mark.parametrize("at", [1, 10])
def test_a_broken_line_costs_only_itself(read, lines, broken, at):
    reading = read(with_line(lines, at, broken))
    assert reading.count == 10
    assert [(each.count, each.lines) for each in reading.files[0].skipped] == [(1, (at + 1,))]


def test_a_broken_first_line(read):
    assert read(with_line(LINES, 0, 'xt": "the end of a post"}')).count == 10


@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize("document", [RECORDS, {"data": RECORDS}, CHAT], ids=["array", "envelope", "Telegram"])
def test_a_damaged_document_keeps_the_rest(read, document, indent):
    whole = json.dumps(document, indent=indent)
    broken = read(whole.replace('"post 4"', '"post "4"'))
    assert (broken.count, broken.files[0].skipped[0].count) == (9, 1)
    cut = read(whole[: whole.index("post 7")])
    assert cut.count == 7
    assert cut.files[0].skipped[0].lines[0] > (7 if indent else 0)


def test_an_envelope_may_be_longer_than_a_record_may(read, monkeypatch):
    monkeypatch.setattr(limits, "LINE", 100_000)
    records = [{"time": 1717180200 + number, "text": "é" * 50} for number in range(3_000)]
    assert read(json.dumps({"about": "", "data": records, "meta": {}})).count == 3_000


def test_a_cut_off_gzip_keeps_whole_posts_only(read):
    texts = [f"{random.Random(number).random()} end" for number in range(2_000)]
    packed = gzip.compress(("time,text\n" + "".join(f"1717180200,{text}\n" for text in texts)).encode())
    reading = read(packed[: len(packed) // 2])
    assert 800 < reading.count < 1_200
    assert set(reading.posts["text"]) <= set(texts)
    assert "cut off" in reading.files[0].notes[0]


def test_what_python_writes_and_json_forbids(read):
    assert read('{"time": 1717180200, "text": "half \\ud83d", "score": NaN}\n').posts["text"][0] == "half"


def test_a_mostly_broken_file_is_refused(refusal):
    assert "most of it cannot be read" in refusal("\n".join([*CSV[:3], *["soon,post"] * 3]))
    assert "line 2" in refusal("\n".join([LINES[0], "{oops", "{oops"]))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "it is empty"),
        (" \n\n", "it is empty"),
        (gzip.compress(b""), "it is empty"),
        ("[]", "no posts found"),
        ("{}", "no posts found"),
        ("time,text\n", "no posts found"),
        ("time,likes\n1717180200,4\n", "--text-column"),
        ("text\npolls close\n", "--time-column"),
        ("time,text\nsoon,polls close\n", "no post has a usable time"),
        (b"\x1f\x8b\x08 not gzip", "damaged"),
        (b"PK\x03\x04 not a zip", "damaged"),
        (b"PAR1 not Parquet", "damaged"),
        (b"\xd0\xcf\x11\xe0 not a workbook", "no workbook"),
        (b"%PDF-1.7\n", "not in a format"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01", "not in a format"),
        ("<!DOCTYPE html><html><body>Sign in</body></html>", "web page"),
    ],
    ids=range(16),
)
def test_a_file_without_posts_gets_one_line(refusal, content, message):
    assert message in refusal(content)


def test_a_file_s_words_cannot_command_the_terminal(refusal):
    assert "\x1b" not in refusal("a\x1b[2J,b\n1,2\n")


def test_random_damage_never_gives_a_traceback(read):
    chance = random.Random(7)
    files = ["\n".join(CSV), "\n".join(LINES), json.dumps(STATUSES, indent=1), json.dumps(CHAT)]
    counts = []
    for whole in files * 25:
        content = bytearray(whole.encode())
        for _ in range(chance.randint(1, 4)):
            at = chance.randrange(len(content))
            content[at : at + chance.randint(0, 9)] = bytes(
                chance.choices(b'",\n\r{}[]:\\\0\xff9', k=chance.randint(0, 3))
            )
        try:
            counts.append(read(bytes(content)).count)
        except FourwError:
            counts.append(0)
    assert sum(count >= 6 for count in counts) > 60


def bomb(path, start, repeated):
    """A gigabyte, in gzip members that need packing only once."""
    path.write_bytes(gzip.compress(start) + gzip.compress(repeated * (limits.MB // len(repeated))) * 1_024)


def zip_bomb(path):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("posts.csv", b"\n" * 70 * limits.MB)


@pytest.mark.skipif(sys.platform != "linux", reason="the cap on memory is Linux's")
@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda path: bomb(path, b"time,text\n1717180200,", b"a"), "line 2 is over 16 MB long"),
        (lambda path: bomb(path, b'[{"text": "', b"a"), "line 1 is over 16 MB long"),
        (lambda path: bomb(path, b"", b"["), "line 1 is over 16 MB long"),
        (lambda path: path.write_text("[" * 100_000 + "]" * 100_000), "nested too deeply"),
        (lambda path: bomb(path, b"time,text\n", b"\n"), "over 200 times its size"),
        (lambda path: bomb(path, b"time,text\n", b"a,b,c\n"), "most of it cannot be read"),
        (zip_bomb, "over 200 times its size"),
    ],
    ids=["long line", "long record", "endless nesting", "deep nesting", "gzip bomb", "all broken", "zip bomb"],
)
def test_limits_refuse_under_a_cap_on_memory_and_time(tmp_path, make, message):
    make(path := tmp_path / "posts")
    script = (
        "from resource import *; setrlimit(RLIMIT_DATA, (1 << 30,) * 2); setrlimit(RLIMIT_CPU, (20, 20));"
        "import os; os.environ['POLARS_MAX_THREADS'] = '2'; from fourw.cli import main; main()"
    )
    done = subprocess.run([sys.executable, "-c", script, "inspect", path], capture_output=True, text=True)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1), done.stderr
    assert message in done.stderr
