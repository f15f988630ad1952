"""A table as people save it gives the same posts as a clean one."""

import csv
import io
import json
import unicodedata
from datetime import UTC, datetime

import openpyxl
import polars as pl
import pytest
import xxhash
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from fourw_tracking.inputs import ReadError, limits
from fourw_tracking.table import SCHEMA

HEADER = ("time", "author", "text")
ROWS = [
    ("2024-05-31T18:30:00Z", "ana", 'Polls close; "finally", she says'),
    ("2024-05-31T18:31:00Z", "bo", "RT @ana: Zoë Marlow leads\nin the north"),
    ("2024-05-31T18:32:00Z", "cy", "@ana is that so"),
]
X_ID = "1796610280780726272"  # Made at 18:30:45 UTC on 31 May 2024.


def table(rows=ROWS, header=HEADER, **dialect):
    out = io.StringIO()
    csv.writer(out, **{"lineterminator": "\n", **dialect}).writerows([header, *rows] if header else rows)
    return out.getvalue()


def workbook(*sheets):
    book, out = openpyxl.Workbook(), io.BytesIO()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(out)
    return out.getvalue()


def parquet():
    out = io.BytesIO()
    frame = pl.DataFrame(ROWS, schema=HEADER, orient="row")
    time = pl.col("time").str.to_datetime(time_zone="UTC").dt.convert_time_zone("Asia/Tokyo")
    frame.select(time, "text", user=pl.struct(screen_name="author"), tags=pl.lit([1])).write_parquet(out)
    return out.getvalue()


RECORDS = [dict(zip(HEADER, row, strict=True)) for row in ROWS]
DATED = [(datetime.fromisoformat(time[:-1]), *rest) for time, *rest in ROWS]
SAME = {
    "semicolons": table(delimiter=";"),
    "tabs": table(delimiter="\t"),
    "bars": table(delimiter="|"),
    "all quoted": table(quoting=csv.QUOTE_ALL),
    "Windows line ends": table().replace("\n", "\r\n"),
    "old Mac line ends": table().replace("\n", "\r"),
    "no last newline": table().rstrip(),
    "byte-order mark": table().encode("utf-8-sig"),
    "UTF-16 from Excel": table(delimiter="\t", lineterminator="\r\n").encode("utf-16"),
    "separator line": "sep=;\n" + table(delimiter=";"),
    "title rows": "Election night,,\nDate,2024-06-01\n\n" + table(),
    "empty rows": "\n\n" + table([ROWS[0], (), ("", "", ""), *ROWS[1:], ()]),
    "letter case": table(header=(" Created At", "SCREEN_NAME ", "Full-Text")),
    "unknown names": table(header=("moment", "author", "words")),
    "other order": table([row[::-1] for row in ROWS[::-1]], HEADER[::-1]),
    "joined exports": table() + "\ufeff" + table(ROWS[1:]),
    "trailing separators": table([(*row, "", "") for row in ROWS]),
    "decomposed accents": table().replace("ë", "e\u0308"),
    "entities": table().replace("ë", "&#235;"),
    "handles with @": table([(time, f"@{author}", text) for time, author, text in ROWS]),
    "unescaped quotes": table(delimiter="\t").replace('""', '"'),
    "JSON Lines": RECORDS,
    "JSON array": json.dumps(RECORDS, indent=2),
    "JSON by column": json.dumps({name: dict(enumerate(row[name] for row in RECORDS)) for name in HEADER}),
    "JSON envelope": json.dumps({"count": 3, "results": RECORDS}),
    "JSON in a code fence": f"```json\n{json.dumps(RECORDS, indent=1)}\n```\n",
    "one line of JSON in a code fence": f"```json\n{json.dumps(RECORDS)}\n```\n",
    "nested JSON": [{"at": time, "user": {"handle": author}, "body": text} for time, author, text in ROWS],
    "workbook": workbook([("Notes",), ("none",)], [("Election night",), (), HEADER, *DATED]),
    "workbook with a margin": workbook([(), (), *((None, None, *row) for row in (HEADER, *DATED))]),
    "workbook of two sheets": workbook([HEADER, *DATED[:1]], [HEADER, *DATED[1:]]),
    "Parquet": parquet(),
}


def test_a_clean_table(read):
    posts = read(table()).posts
    assert posts.schema == SCHEMA
    assert posts["time"].to_list() == [datetime(2024, 5, 31, 18, minute, tzinfo=UTC) for minute in (30, 31, 32)]
    assert posts.select("author", "text").rows() == [row[1:] for row in ROWS]
    relations = posts.select("is_repost", "repost_author", "is_reply").rows()
    assert relations == [(False, None, False), (True, "ana", False), (False, None, True)]


def test_the_key_never_changes(read):
    expected = xxhash.xxh3_64(b"1717180320000000\x1fcy\x1f\x1f@ana is that so").hexdigest()
    assert read(table()).posts["key"][-1] == expected


@pytest.mark.parametrize("name", SAME)
def test_other_ways_of_saving_it(read, name):
    reading = read(SAME[name])
    assert reading.posts.to_dicts() == read(table()).posts.to_dicts()
    assert reading.files[0].skipped == ()


def test_no_header(read):
    assert read(table([(time, text) for time, _, text in ROWS], None)).count == 3


def test_another_encoding_is_named_not_guessed(read, refusal):
    content = table().encode("cp1252")
    assert "line 3 is not UTF-8" in refusal(content)
    assert read(content, encoding="cp1252").posts.equals(read(table()).posts)


def test_one_stray_byte_costs_one_character(read):
    reading = read(table().encode().replace(b"that", b"th\xffat"))
    assert reading.posts["text"][-1] == "@ana is th\ufffdat so"
    assert "first on line 5" in reading.files[0].notes[0]


def test_split_letters_are_joined_in_every_script(read):
    texts = ["Zoë", "ゴール", "パス", "골"]
    rows = [(1717180200 + number, unicodedata.normalize("NFD", text)) for number, text in enumerate(texts)]
    assert read(table(rows, ("time", "text"))).posts["text"].to_list() == texts


def test_only_closed_entities_are_decoded_and_only_once(read):
    posts = read("time,text\n1717180200,a &amp;lt; b https://example.org/?a=1&copy=2\n").posts
    assert posts["text"][0] == "a &lt; b https://example.org/?a=1&copy=2"


def test_columns_can_be_chosen(read, refusal):
    content = "time,later,text,English\n1717180200,1717180260,hola a todos,hello all\n"
    posts = read(content, columns={"time": "later", "text": "english"}).posts
    assert posts.select(pl.col("time").dt.minute(), "text").row(0) == (31, "hello all")
    assert "no column 'body'" in refusal(content, columns={"text": "body"})
    assert "no field 'colour'" in refusal(content, columns={"colour": "text"})


def test_the_author_s_own_dates_and_words_are_not_the_post_s(read):
    content = (
        "user_created,user_bio,stamp,words\n1400000000,I write about many long things here,1717180200,polls shut\n"
    )
    mapping = read(content).files[0].mapping
    assert (mapping["time"], mapping["text"]) == ("stamp", "words")


def test_a_failure_to_choose_offers_the_columns(read):
    with pytest.raises(ReadError, match="--time-column") as caught:
        read("likes,text\n4,polls close\n")
    assert (caught.value.columns, caught.value.first_rows) == (("likes", "text"), (("4", "polls close"),))


def test_an_x_id_gives_key_link_and_even_time(read):
    post = read(f"Tweet ID, Tweet Text\n{X_ID},polls close\n").posts.row(0, named=True)
    assert (post["key"], post["link"]) == (f"x:{X_ID}", f"https://x.com/i/status/{X_ID}")
    assert post["time"] == datetime(2024, 5, 31, 18, 30, 45, tzinfo=UTC)


@pytest.mark.parametrize("spoiled", ["1.7966E+18", "1,79661E+18", X_ID[:15] + "0000", X_ID + ".0", X_ID[:17] + "00"])
def test_spoiled_ids_merge_nothing_and_link_nowhere(read, spoiled):
    rows = [(spoiled, "2024-05-31T18:30:45Z", text) for text in ("one post", "another")]
    reading = read(table(rows, ("id", "time", "text")))
    assert reading.posts.select("id", "link").rows() == [(None, None)] * 2
    assert "rounded" in reading.files[0].notes[0]


def test_an_id_held_as_a_number_in_a_workbook_is_spoiled(read):
    posts = read(workbook([("id", "time", "text"), (int(X_ID), "2024-05-31T18:30:45Z", "polls close")])).posts
    assert posts.select("id", "link").row(0) == (None, None)


def test_a_link_restores_a_spoiled_id(read):
    content = f"id,time,text,permalink\n1.8E+18,1717180245,polls close,https://twitter.com/ana/status/{X_ID}\n"
    assert read(content).posts["key"][0] == f"x:{X_ID}"


@pytest.mark.parametrize("shared", ["1", X_ID])
def test_an_id_that_is_not_the_post_s_own_merges_nothing(read, shared):
    assert read(f"id,time,text\n{shared},1717180345,one reply\n{shared},1717180445,another\n").count == 2


def test_4cat_columns(read):
    header = ("id", "timestamp", "body", "author", "author_fullname", "is_retweet", "retweeted_user", "is_reply")
    post = read(table([(X_ID, "2024-05-31 18:30:45", "Polls close", "bo", "Bo Lin", "yes", "ana", "no")], header)).posts
    fields = post.select("text", "author", "author_name", "is_repost", "repost_author", "is_reply").row(0)
    assert fields == ("RT @ana: Polls close", "bo", "Bo Lin", True, "ana", False)


def test_only_web_addresses_become_links(read):
    assert read("time,text,link\n1717180200,polls close,javascript:alert(1)\n").posts["link"][0] is None


@settings(max_examples=30, derandomize=True, deadline=None, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    texts=st.lists(
        st.text('ab ,;"\t\n|é😀\\', max_size=12).map(lambda text: f"{text}.".strip()), min_size=1, max_size=8
    ),
    separator=st.sampled_from(",;\t"),
)
def test_any_text_survives(read, texts, separator):
    rows = [(1717180200 + number, text) for number, text in enumerate(texts)]
    assert read(table(rows, ("time", "text"), delimiter=separator)).posts["text"].to_list() == texts


def test_rows_and_line_numbers_carry_across_blocks(read, monkeypatch):
    rows = [(1717180200 + number, f'post {number}\r\nsaid "so" ' + "é" * 90) for number in range(12_000)]
    rows[9_000] = ("soon", "untimed")
    content = table(rows, ("time", "text"))
    whole = read(content)
    monkeypatch.setattr(limits, "BLOCK", 1 << 16)
    pieces = read(content)
    assert pieces.count == 11_999
    assert pieces.posts.equals(whole.posts)
    assert pieces.files[0].skipped[0].lines == (2 + 2 * 9_000,)
