"""Other tools' exports give the right time, text and author with no options. All posts here are invented."""

import csv
import io
import json
from datetime import UTC, datetime
from pathlib import Path

import pytest

import fourw
from fourw_ontology.errors import FourwError
from fourw_tracking.inputs import read_posts

FOLDER = Path(__file__).parent / "exports"
CASES = json.loads((FOLDER / "expected.json").read_text(encoding="utf-8"))

POSTS = [
    ("1804220259097849857", "ivy_marsh", "Ivy Marsh", "30:05", "The Kelmouth ferry has lost power, crew say"),
    ("1804220552699129857", "tomquay", "Tom Quay", "31:15", "Two tugs are leaving the north quay now @ivy_marsh"),
    ("1804220846300409857", "nel_h", "Nel Harbour", "32:25", "Everyone is safely ashore at Kelmouth"),
]
TIMES = [datetime(2024, 6, 21, 18, 30 + number, 5 + 10 * number, tzinfo=UTC) for number in range(3)]
UTC_TIME, X_LINK = "2024-06-21T18:{clock}Z", "https://twitter.com/{handle}/status/{id}"


def export(layout):
    """A table of the three posts, from each column's name and the template of its cells."""
    out = io.StringIO()
    writer = csv.writer(out)
    writer.writerow(layout)
    for number, (id_, handle, name, clock, text) in enumerate(POSTS):
        values = {"n": number, "id": id_, "handle": handle, "name": name, "clock": clock, "text": text}
        writer.writerow(cell.format(**values) for cell in layout.values())
    return out.getvalue()


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["file"])
def test_an_export(case):
    if not case["right"]["posts"]:
        with pytest.raises(FourwError, match="no text"):
            fourw.inspect(FOLDER / case["file"])
        return
    seen = fourw.inspect(FOLDER / case["file"])
    first = seen.first_posts[0]
    found = {"posts": seen.post_count, "reposts": seen.repost_count, "replies": seen.reply_count}
    found |= {"first_time": f"{first.time:%Y-%m-%dT%H:%M:%SZ}", "first_text": first.text}
    found |= {"first_author": first.author, "first_link": first.link}
    assert {name: found[name] for name in case["right"]} == case["right"]


TIMED = {
    "a half of the day": {"Date": "21/06/2024", "Time": "6:{clock}", "AM/PM": "PM"},
    "a half in an unnamed column": {"When": "June 21, 2024 06:{clock}", "x": "p. m."},
    "a zone in a column": {"date": "2024-06-21", "time": "20:{clock}", "timezone": "+0200"},
    "local and UTC": {"Date": "2024-06-21 20:{clock}", "Date (UTC)": "2024-06-21 18:{clock}"},
    "a false Z beside an id": {"time": "2024-06-21T23:{clock}Z", "id": "{id}"},
    "a lost PM and a zone": {"time": "2024-06-21 02:{clock}", "Tweet Id": "ID: {id}"},
    "a row number and a link": {"id": "{n}", "Date": "2024-06-21 14:{clock}", "Url": X_LINK},
    "an id under any name": {"Date": "2024-06-21 14:{clock}", "Reference": "{id}", "Key": "{id}"},
    "the time of collection": {"Date": "2024-06-21 23:47:11", "User": "{handle}", "url": X_LINK},
    "only a day": {"Date": "2024-06-21", "Page": X_LINK},
    "an age": {"Time": "2h", "Link": X_LINK},
    "only a link": {"Link": X_LINK},
    "the search's date too": {"Search date": "2024-07-01 10:00:00", "Item posted": "2024-06-21 18:{clock}"},
    "Polish": {"Data": "21 czerwca 2024, 18:{clock}"},
    "Russian": {"Дата": "21 июня 2024 г., 18:{clock}"},
}


@pytest.mark.parametrize("name", TIMED)
def test_the_true_time(read, name):
    assert read(export(TIMED[name] | {"text": "{text}"})).posts["time"].to_list() == TIMES


def test_x_ids_settle_the_order_of_day_and_month(read):
    posts = read("id,date,text\n1797697368280726272,03/06/2024 18:30,polls close\n").posts
    assert posts["time"][0].month == 6


def test_a_post_that_is_only_cited_gives_no_time_or_author(read):
    posts = read(export({"time": "2024-06-21T21:07:0{n}Z", "text": "{text}", "url": X_LINK})).posts
    assert (set(posts["time"].dt.hour()), posts["author"].count(), posts["id"].count()) == ({21}, 0, 0)


AUTHORED = {
    "Instagram": {"ownerFullName": "{name}", "ownerUsername": "{handle}", "ownerId": "7{n}1"},
    "TikTok": {"musicMeta/musicAuthor": "DJ {n}", "authorMeta/name": "{handle}", "authorMeta/nickName": "{name}"},
    "YouTube": {"snippet.channelId": "UC1", "snippet.topLevelComment.snippet.authorDisplayName": "@{handle}"},
    "Discord": {"AuthorID": "7{n}1", "Author": "{handle}"},
    "Twitch": {"channel": "port", "commenter.display_name": "{handle}"},
    "Meta": {"post_owner.type": "page", "post_owner.name": "{name}", "post_owner.username": "{handle}"},
    "a reply's target first": {"reply_to_screen_name": "port", "Posted by": "{handle}"},
    "Spanish": {"Nombre de usuario": "{handle}"},
    "an empty column": {"username": "", "sender_name": "{handle}"},
    "values with @": {"col7": "@{handle}"},
    "values that are mentioned": {"col6": "port", "col7": "{handle}"},
    "a link": {"link": X_LINK},
    "a link beside a display name": {"Name": "{name}", "link": X_LINK},
    "a link beside a number": {"author_id": "7{n}1", "link": X_LINK},
    "a link to TikTok": {"address": "https://www.tiktok.com/@{handle}/video/7{n}"},
    "a link to Bluesky": {"url": "https://bsky.app/profile/{handle}/post/3k{n}"},
    "comments under a post": {"post_author": "port", "post_text": "Any news", "comment_id": "c{n}", "by": "{handle}"},
}


@pytest.mark.parametrize("name", AUTHORED)
def test_the_author(read, name):
    posts = read(export({"time": UTC_TIME, "text": "{text}"} | AUTHORED[name])).posts
    assert posts.select("author", "text").rows() == [(handle, text) for _, handle, _, _, text in POSTS]


@pytest.mark.parametrize(
    "layout", [{"team": "ivy_marsh"}, {"channel": "port"}, {"user_location": "{name}"}, {"author": "[deleted]"}]
)
def test_a_table_without_authors_says_so(read, layout):
    reading = read(export({"time": UTC_TIME, "text": "{text}"} | layout))
    assert reading.posts["author"].count() == 0
    assert "one account can pass for many voices" in reading.files[0].notes[-1]


WORDED = {
    "a shortened copy": {"text": "{text:.30}… https://t.co/a", "note_tweet.text": "{text}"},
    "a shortened copy with the better name": {"full_text": "{text:.30}...", "Message": "{text}"},
    "a quoted post": {"text": "{text}", "quoted_text": "{text} and then some more"},
    "a domain": {"caption": "gazette.example.org", "description": "{text}"},
    "an empty text": {"Message": "", "Keywords": "ferry crew {n}, lost power, tugs", "Title": "{text}"},
    "a shared link": {"Message": "", "Description": "All the news {n} from the port", "Link Text": "{text}"},
    "the thread's text": {"content": "Tell us what you can see from the quay", "comment": "{text}"},
}


@pytest.mark.parametrize("name", WORDED)
def test_the_text(read, name):
    assert read(export({"time": UTC_TIME} | WORDED[name])).posts["text"].to_list() == [post[-1] for post in POSTS]


def test_a_repost_is_completed_from_the_original_s_column(read):
    layout = {"time": UTC_TIME, "text": "RT @port: {text:.25}…", "retweeted_status.full_text": "{text}"}
    assert read(export(layout)).posts["text"][0] == f"RT @port: {POSTS[0][-1]}"


@pytest.mark.parametrize("layout", [{"url": "https://forum.example/t/{n}"}, {"Document ID": "d{n}"}])
def test_like_posts_are_told_apart(read, layout):
    assert read(export({"time": "2024-06-21 18:30", "text": "Goal for Kelmouth"} | layout) * 2).count == 3


def test_cited_posts_stay_out_when_a_wildcard_names_their_file(save):
    post = {"id": POSTS[0][0], "author_id": "1", "created_at": "2024-06-21T18:30:05Z", "text": "Ferry adrift"}
    cited = {"users": [{"id": "1", "username": "ivy"}], "tweets": [post | {"id": "5", "text": "Old news"}]}
    paths = [save(json.dumps([post]), "data_9.json"), save(json.dumps(cited), "users_9.json")]
    assert read_posts(paths).posts.select("author", "text").rows() == [("ivy", "Ferry adrift")]


def test_a_very_long_text_is_cut(read):
    reading = read([{"time": 1717180200, "text": "word " * 200_000}])
    assert len(reading.posts["text"][0]) <= 65_000
    assert "were cut" in reading.files[0].notes[0]
