"""Each platform's export keeps its author, link, language, full text and relations. All posts here are invented."""

import gzip
import io
import json
import zipfile
from datetime import UTC, datetime

import pytest

from fourw_tracking.inputs import read_posts, to_table
from fourw_tracking.inputs.formats import bluesky, feed, mastodon, x_v2
from tests.shared import DATA, needs_data

WHEN, EARLIER = datetime(2024, 5, 31, 18, 30, tzinfo=UTC), datetime(2024, 5, 31, 18, 0, tzinfo=UTC)
NOW, BEFORE = "2024-05-31T18:30:00.000Z", "2024-05-31T18:00:00.000Z"
OLD_NOW, OLD_BEFORE = "Fri May 31 18:30:00 +0000 2024", "Fri May 31 18:00:00 +0000 2024"
FULL, CUT = "Polls &amp; counts close in the north", "RT @ana: Polls &amp; cou…"

X_REPOST = {
    "key": "x:21",
    "time": WHEN,
    "text": "RT @ana: Polls & counts close in the north",
    "author": "bo",
    "link": "https://x.com/bo/status/21",
    "language": "en",
    "is_repost": True,
    "is_reply": False,
    "repost_of": "20",
    "repost_author": "ana",
    "repost_time": EARLIER,
    "author_name": "Bo Lin",
    "author_has_bio": False,
    "author_followers": 7,
}

BO = {"screen_name": "bo", "name": "Bo Lin", "description": None, "followers_count": 7}
V1_ORIGINAL = {"id_str": "20", "created_at": OLD_BEFORE, "text": "Polls…", "extended_tweet": {"full_text": FULL}}
V1 = {"id_str": "21", "created_at": OLD_NOW, "text": CUT, "lang": "en", "user": BO}
V1["retweeted_status"] = V1_ORIGINAL | {"user": {"screen_name": "ana"}}

V2_BO = {"id": "2", "username": "bo", "name": "Bo Lin", "description": "", "public_metrics": {"followers_count": 7}}
V2_ANA = {"id": "1", "username": "ana"}
V2_ORIGINAL = {"id": "20", "author_id": "1", "created_at": BEFORE, "text": "Polls…", "note_tweet": {"text": FULL}}
V2_POST = {"id": "21", "author_id": "2", "created_at": NOW, "text": CUT, "lang": "en"}
V2_CITING = V2_POST | {"referenced_tweets": [{"type": "retweeted", "id": "20"}]}
V2_INCLUDES = {"users": [V2_ANA, V2_BO], "tweets": [V2_ORIGINAL]}
V2_STREAM = {"data": V2_CITING, "includes": V2_INCLUDES}


def captured(legacy, user, **more):
    return {"rest_id": legacy["id_str"], "legacy": legacy, "core": {"user_results": {"result": user}}, **more}


CAPTURED_ORIGINAL = captured(
    {"id_str": "20", "created_at": OLD_BEFORE, "full_text": "Polls…"},
    {"core": {"screen_name": "ana"}},
    note_tweet={"note_tweet_results": {"result": {"text": FULL}}},
)
CAPTURED = captured(
    {"id_str": "21", "created_at": OLD_NOW, "full_text": CUT, "lang": "en"}
    | {"retweeted_status_result": {"result": {"tweet": CAPTURED_ORIGINAL}}},
    {"legacy": BO},
)
SCRAPED = {"id": 21, "date": NOW, "rawContent": CUT, "lang": "en"} | {
    "user": {"username": "bo", "displayname": "Bo Lin", "rawDescription": "", "followersCount": 7},
    "retweetedTweet": {"id": 20, "date": BEFORE, "content": FULL, "user": {"username": "ana"}},
}
X_FILES = {
    "v1.1 stream": [{"limit": {"track": 4}}, V1, {"delete": {"status": {"id_str": "3"}}}],
    "v1.1 search": json.dumps({"statuses": [V1], "search_metadata": {}}, indent=2),
    "v2 page": [{"data": [V2_CITING], "includes": V2_INCLUDES}, {"meta": {"result_count": 0}}],
    "v2 stream": [V2_STREAM],
    "v2 with posts for tweets": json.dumps(V2_STREAM).replace("tweets", "posts").replace("note_tweet", "note_post"),
    "v2 flattened": [
        V2_POST | {"author": V2_BO, "referenced_tweets": [V2_ORIGINAL | {"type": "retweeted", "author": V2_ANA}]}
    ],
    "Zeeschuimer": [{"item_id": "21", "data": CAPTURED}, {"data": CAPTURED_ORIGINAL | {"promoted": True}}],
    "4CAT": [CAPTURED | {"__import_meta": {}}],
    "snscrape": [SCRAPED],
}

URI = "at://did:plc:ana/app.bsky.feed.post/3k"
RECORD = {"createdAt": NOW, "text": "Polls close", "langs": ["en-GB"], "reply": {"parent": {"uri": URI + "0"}}}
COMMIT = {"operation": "create", "collection": "app.bsky.feed.post", "rkey": "3k", "record": RECORD}
VIEW = {"uri": URI, "author": {"did": "did:plc:ana", "handle": "ana.example.org"}, "record": RECORD, "indexedAt": NOW}
JETSTREAM = {"did": "did:plc:ana", "time_us": 1717180201000000, "kind": "commit", "commit": COMMIT}
BLUESKY_FILES = {
    "search": json.dumps({"posts": [VIEW]}),
    "feed": json.dumps({"feed": [{"post": VIEW}]}),
    "Jetstream v1": [JETSTREAM | {"commit": COMMIT | {"collection": "app.bsky.feed.like"}}, JETSTREAM],
    "Jetstream v2": [{"$type": "message", "payload": {"seq": 1, "did": "did:plc:ana", "time": NOW, **COMMIT}}],
    "Tap": [{"id": 1, "type": "record", "record": {"did": "did:plc:ana", **COMMIT}}],
}

STATUS = {
    "id": "9",
    "uri": "https://example.org/users/ana/statuses/9",
    "url": "https://example.org/@ana/9",
    "created_at": BEFORE,
    "language": "en",
    "content": '<p>Polls &lt;b&gt; close<br>at <a href="/tags/ten">#<span>ten</span></a></p><p>More soon</p>',
    "account": {"acct": "ana", "url": "https://example.org/@ana"},
}
RSS = """<?xml version="1.0" encoding="ISO-8859-1"?><rss version="2.0"><channel><title>The Herald</title>
<language>en-gb</language><item><title>Zoë Marlow wins</title><link>https://example.org/1</link><guid>1</guid>
<description>&lt;p&gt;Polls &amp;amp; counts&lt;/p&gt;</description><pubDate>Fri, 31 May 2024 19:30:00 +0100</pubDate>
</item></channel></rss>""".encode("latin-1")
ATOM = """<feed xmlns="http://www.w3.org/2005/Atom" xml:lang="en"><title>The Herald</title><entry>
<title>Zoë Marlow wins</title><id>https://example.org/1</id><link href="https://example.org/1"/>
<summary type="text">Polls &amp; counts</summary><updated>2024-05-31T18:30:00Z</updated></entry></feed>""".encode()


def assert_only_post(posts, **expected):
    assert posts.select(*expected).to_dicts() == [expected]


@pytest.mark.parametrize("name", X_FILES)
def test_a_repost_on_x_has_the_original_s_full_text(read, name):
    assert_only_post(read(X_FILES[name]).posts, **X_REPOST)


def test_one_post_in_several_exports_counts_once(save):
    reading = read_posts([save(content, f"{number}.json") for number, content in enumerate(X_FILES.values())])
    assert (reading.count, reading.repeats) == (1, len(X_FILES) - 1)


def test_replies_and_quotes_on_x(read):
    v1 = V1_ORIGINAL | {"user": BO, "in_reply_to_status_id_str": "5", "is_quote_status": True}
    v2 = V2_ORIGINAL | {"referenced_tweets": [{"type": "replied_to", "id": "5"}, {"type": "quoted", "id": "6"}]}
    for message in (v1, v2):
        assert_only_post(read([message]).posts, is_reply=True, reply_to="5", is_quote=True, is_repost=False)


def test_the_platform_s_word_beats_a_leading_handle(read):
    message = {"id_str": "1", "created_at": OLD_NOW, "text": "@ana wins", "user": BO, "in_reply_to_status_id": None}
    assert_only_post(read([message]).posts, is_reply=False)


def test_an_x_archive_gives_its_owner_and_no_private_messages(save):
    post = {"id_str": "21", "created_at": OLD_NOW, "full_text": "Polls close", "entities": {}}
    files = {
        "data/tweets.js": "window.YTD.tweets.part0 = " + json.dumps([{"tweet": post}], indent=2),
        "data/account.js": 'window.YTD.account.part0 = [{"account" : {"username" : "bo"}}]',
        "data/direct-messages.json": json.dumps([{"time": NOW, "text": "a secret"}]),
    }
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
            folder = save(content, f"archive/{name}").parents[1]
    for path in (folder, save(packed.getvalue(), "archive.zip")):
        assert_only_post(read_posts(path).posts, text="Polls close", author="bo", link="https://x.com/bo/status/21")


@pytest.mark.parametrize("name", BLUESKY_FILES)
def test_bluesky(read, name):
    posts = read(BLUESKY_FILES[name]).posts
    link = "https://bsky.app/profile/did:plc:ana/post/3k"
    assert_only_post(posts, key=f"bluesky:{URI}", time=WHEN, link=link, language="en", reply_to=URI + "0")
    assert posts["author"][0] == ("ana.example.org" if name in ("search", "feed") else "did:plc:ana")


def test_a_bluesky_repost(read):
    posts = read([{"post": VIEW, "reason": {"by": {"handle": "bo.example.org"}, "indexedAt": NOW}}]).posts
    assert_only_post(posts, text="RT @ana.example.org: Polls close", author="bo.example.org", repost_of=URI)


def test_a_bluesky_post_cannot_come_from_the_future(read):
    assert_only_post(read([VIEW | {"indexedAt": BEFORE}]).posts, time=EARLIER)


def test_mastodon(read):
    text = "Polls <b> close\nat #ten\nMore soon"
    posts = read([STATUS]).posts
    assert_only_post(posts, key=f"mastodon:{STATUS['uri']}", text=text, author="ana@example.org", link=STATUS["url"])
    boost = STATUS | {"uri": "tag:boost", "content": "", "reblog": STATUS, "account": {"acct": "bo@example.net"}}
    assert_only_post(read([boost]).posts, text=f"RT @ana@example.org: {text}", repost_of=STATUS["uri"], language="en")


def test_reddit(read):
    common = {"subreddit": "polls", "author": "ana", "link_id": "t3_s"}
    answer = common | {
        "id": "b",
        "created_utc": 1717180202,
        "body": "Not yet",
        "parent_id": "t1_a",
        "author": "[deleted]",
    }
    comment = common | {"id": "a", "created_utc": "1717180201", "body": "Who won", "parent_id": "t3_s"}
    submission = common | {"id": "s", "created_utc": 1717180200.0, "title": "Polls close", "selftext": "[removed]"}

    def listing(child):
        return {"kind": "Listing", "data": {"children": [{"kind": "t1", "data": child}]}}

    thread = [listing(submission | {"permalink": "/r/polls/s/"}), listing(comment | {"replies": listing(answer)})]
    assert read(json.dumps(thread)).posts.select("key", "text", "author", "is_reply", "link").rows() == [
        ("reddit:t3_s", "Polls close", "ana", False, "https://www.reddit.com/r/polls/s/"),
        ("reddit:t1_a", "Who won", "ana", False, "https://www.reddit.com/comments/s/_/a/"),
        ("reddit:t1_b", "Not yet", None, True, "https://www.reddit.com/comments/s/_/b/"),
    ]


def test_telegram_chats_number_their_own_messages(read):
    first = {"id": 1, "type": "message", "date": "2024-05-31T20:30:00", "date_unixtime": "1717180200", "from": "Ana"}
    chats = [
        {"type": "public_channel", "id": 7, "messages": [first | {"text": ["Polls ", {"text": "close"}]}]},
        {"type": "private_group", "id": 8, "messages": [first | {"text": "Yes", "forwarded_from": "Herald"}]},
        {"type": "private_group", "id": 9, "messages": [first | {"type": "service", "text": "joined"}]},
    ]
    posts = read(json.dumps({"about": "", "chats": {"about": "", "list": chats}}, indent=1)).posts
    assert posts.select("key", "time", "text", "link").rows() == [
        ("telegram:7/1", WHEN, "Polls close", "https://t.me/c/7/1"),
        ("telegram:8/1", WHEN, "RT @Herald: Yes", None),
    ]


@pytest.mark.parametrize("document", [RSS, ATOM, gzip.compress(RSS)], ids=["RSS", "Atom", "gzipped"])
def test_feeds(read, document):
    expected = {"time": WHEN, "text": "Zoë Marlow wins\nPolls & counts", "author": "The Herald", "language": "en"}
    assert_only_post(read(document).posts, key="feed:https://example.org/1", **expected)


def test_a_feed_cannot_pull_in_a_file(read, save):
    secret = save("a secret", "secret.txt")
    declared = f'<!DOCTYPE feed [<!ENTITY leak SYSTEM "{secret.as_uri()}">]>\n'.encode()
    assert "secret" not in read(declared + ATOM.replace(b"wins", b"&leak;")).posts["text"][0]


def test_messages_become_the_same_posts_without_a_file(read):
    for module, message in ((x_v2, V2_STREAM), (bluesky, JETSTREAM), (mastodon, STATUS)):
        assert to_table(module.rows(message)).equals(read([message]).posts)
    assert to_table(feed.rows(RSS)).equals(read(RSS).posts)
    assert to_table([]).is_empty()


@needs_data
def test_real_exports():
    undated = "rdf_UTF8.xml"
    paths = [path for path in (DATA / "formats").glob("*/*") if "LICENSE" not in path.name and path.name != undated]
    counts = {path.name: read_posts(path).count for path in paths}
    assert all(counts.values())
    assert (counts["tweets.js"], counts["stream-2018.jsonl"], counts["text-query-tweets.json"]) == (1962, 100, 100)
    paged, flat = (read_posts(DATA / "formats" / "x_v2_twarc2" / name).posts for name in ("noflat.jsonl", "flat.jsonl"))
    assert paged.equals(flat)


@pytest.mark.parametrize("visibility", ["private", "direct"])
def test_a_mastodon_status_that_is_not_public_is_left_out(read, visibility):
    reading = read([STATUS, STATUS | {"uri": "https://social.example/2", "visibility": visibility}])
    assert reading.count == 1
    assert reading.files[0].skipped[0].reason.startswith("private")


def test_a_mastodon_quote_loses_its_fallback_line(read):
    fallback = '<p class="quote-inline">RE: <a href="https://example.org/1"><span>https://example.org/1</span></a></p>'
    posts = read([STATUS | {"content": f"{fallback}<p>RE: this, no</p>", "quote": {"state": "accepted"}}]).posts
    assert_only_post(posts, text="RE: this, no", is_quote=True)


def test_a_rich_message_on_telegram(read):
    def plain(text):
        return {"type": "plain", "text": text}

    styled = {"type": "concat", "text": [plain("Polls "), {"type": "bold", "text": plain("close")}]}
    blocks = [
        {"type": "heading", "text": styled},
        {"type": "list", "items": [{"content": "text", "text": plain("Ten")}]},
    ]
    message = {"id": 1, "type": "message", "date_unixtime": "1717180200", "rich_message": {"blocks": blocks}}
    assert_only_post(read([{"type": "public_channel", "id": 7, "messages": [message]}]).posts, text="Polls close\nTen")


@pytest.mark.parametrize("written", ["20:30:00 CEST", "19:30:00 BST", "14:30:00 EDT"])
def test_a_feed_s_zone_by_name(read, written):
    document = RSS.replace(b"19:30:00 +0100", written.encode())
    assert read(document).posts["time"][0] == to_table(feed.rows(document))["time"][0] == WHEN


def test_a_feed_s_ambiguous_zone_must_be_named(read, refusal):
    document = RSS.replace(b"19:30:00 +0100", b"19:30:00 IST")
    assert "--timezone" in refusal(document)
    assert read(document, timezone="Europe/Dublin").posts["time"][0] == WHEN


def test_a_page_from_x_gives_only_the_posts_that_it_shows(read):
    quoting = CAPTURED | {"quoted_status_result": {"result": CAPTURED_ORIGINAL}}
    items = [
        {"tweet_results": {"result": quoting}},
        {"tweet_results": {"result": CAPTURED_ORIGINAL}, "promotedMetadata": {}},
    ]
    assert_only_post(read([{"data": {"home": {"instructions": [{"entries": items}]}}}]).posts, **X_REPOST)
    statuses = {each: {"id_str": each, "created_at": OLD_NOW, "full_text": FULL, "user_id_str": "2"} for each in "45"}
    older = {
        "globalObjects": {"tweets": statuses, "users": {"2": BO}},
        "timeline": [{"content": {"tweet": {"id": "5"}}}],
    }
    assert_only_post(read([older]).posts, key="x:5", author="bo")


def test_messenger_s_accents_are_mended(read):
    message = {"sender_name": "Zo\u00c3\u00ab", "timestamp_ms": 1717180200000, "content": "Ol\u00c3\u00a9"}
    assert_only_post(read([{"messages": [message]}]).posts, author="Zoë", text="Olé", time=WHEN)
