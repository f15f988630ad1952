import gzip
import json
import os
import threading
import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

import pytest

from fourw_ontology.errors import FourwError
from fourw_understanding.depict import Source, open_source, understand
from fourw_understanding.sources.client import Client
from fourw_understanding.sources.mediawiki import MediaWiki
from tests.depict.making import FOOTBALL, by_name, sample, story
from tests.depict.world import ARTICLES, NORWAY, RESERVES, UNNAMED
from tests.shared import DATA, needs_data

WIKI = os.environ.get("FOURW_TEST_WIKI", "")
needs_wiki = pytest.mark.skipif(not WIKI, reason="no MediaWiki is running: use .ci/mediawiki pytest")
PAGE = {
    "title": "Vale",
    "ns": 0,
    "extract": "Vale is a town.",
    "canonicalurl": "http://wiki/Vale",
    "pagelanguage": "en",
}
GOOD = (200, {}, {"batchcomplete": True, "query": {"pages": [PAGE]}})


@contextmanager
def scripted(answer):
    """A server on loopback, and its requests. `answer` gives the status, headers and body for all those so far."""
    requests = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            requests.append(dict(parse_qsl(urlsplit(self.path).query), agent=self.headers["User-Agent"]))
            status, headers, body = answer(requests)
            self.send_response(status)
            for header in headers.items():
                self.send_header(*header)
            self.end_headers()
            self.wfile.write(body if isinstance(body, bytes) else json.dumps(body).encode())

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.handle_error = lambda *_: None  # A client that has timed out hangs up.
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/api.php", requests
        finally:
            server.shutdown()


@needs_wiki
def test_a_real_wiki_normalises_redirects_and_continues():
    source = open_source(WIKI)
    found = source.articles(["chispa", "Leif Moland", "Ha\u030akon Ødegrav", "Nobody", "a|b", "Talk:", *RESERVES])
    assert found["chispa"].title == "Luis Paredano"
    assert found["Leif Moland"].disambiguation
    assert found["Ha\u030akon Ødegrav"].title == "Håkon Ødegrav"
    assert len(found) == 3 + len(RESERVES) > 20  # A reply holds only 20 extracts.
    assert all(found[name].text.startswith(name) for name in RESERVES)
    team = "Norway national football team"
    assert source.links([team, "Nobody"]) == {team: NORWAY + RESERVES, "Nobody": []}
    assert source.redirects(["Luis Paredano"]) == {"Luis Paredano": ["Chispa", "Marta Paredano"]}
    assert source.failure is None


@needs_wiki
def test_a_real_wiki_links_a_story_and_its_snapshot_gives_the_same(tmp_path):
    source = open_source(WIKI)
    live = understand(story(), sample(), FOOTBALL, source)
    assert by_name(live)["Leif Moland"].article.endswith("Leif_Moland_(footballer,_born_2004)")
    assert set(UNNAMED) <= set(by_name(live))
    assert by_name(live)["Leif Moland"].attributes[0].retrieved is not None
    assert understand(story(), sample(), FOOTBALL, open_source(WIKI, saved_only=True)) == live
    (saved := tmp_path / "used.jsonl").write_text("\n".join(map(json.dumps, source.used())))
    assert understand(story(), sample(), FOOTBALL, open_source(str(saved))) == live


def test_requests_are_polite_and_are_not_repeated(monkeypatch):
    monkeypatch.setenv("FOURW_CONTACT", "desk@news.example")
    with scripted(lambda _: GOOD) as (address, requests):
        for _ in range(2):
            assert open_source(address).articles(["Vale", *map(str, range(60))])["Vale"].text == "Vale is a town."
    assert [len(request["titles"].split("|")) for request in requests] == [50, 11]
    assert requests[0]["maxlag"] == "5"
    assert "(desk@news.example)" in requests[0]["agent"]


@pytest.mark.parametrize(
    "busy", [(429, {"Retry-After": "1"}, b""), (200, {"Retry-After": "1"}, {"error": {"code": "maxlag"}})]
)
def test_a_busy_wiki_is_asked_again_when_it_says(busy):
    with scripted(lambda requests: busy if len(requests) == 1 else GOOD) as (address, requests):
        start = time.monotonic()
        assert "Vale" in open_source(address).articles(["Vale"])
    assert len(requests) == 2
    assert time.monotonic() - start >= 1


@pytest.mark.parametrize(
    ("answer", "cause", "sent"),
    [
        ((429, {"Retry-After": "3600"}, b""), "limiting requests", 1),
        ((503, {"Retry-After": "0"}, b""), "HTTP 503", 3),
        ((200, {}, {"error": {"code": "readapidenied"}}), "readapidenied", 1),
        ((200, {}, b"<html>Sign in</html>"), "did not answer as a MediaWiki API", 1),
        ((404, {}, b""), "HTTP 404", 1),
        ((200, {}, {"query": {"pages": {"1": {}}}}), "did not answer as a MediaWiki API", 1),
        (
            (200, {}, {"warnings": {"query": {"warnings": 'Unrecognized value for parameter "prop": extracts'}}}),
            "TextExtracts",
            1,
        ),
    ],
)
def test_a_failing_wiki_leaves_a_story_and_says_what_is_unlinked(answer, cause, sent):
    notes = []
    with scripted(lambda _: answer) as (address, requests):
        done = understand(story(), sample(), FOOTBALL, open_source(address), report=notes.append)
    assert len(requests) == sent
    assert done.participants == understand(story(), sample(), FOOTBALL).participants
    assert cause in notes[-1]
    assert "Unlinked: Norway, Peru" in notes[-1]
    assert "failed" in done.notes[0]


def test_a_silent_wiki_times_out():
    with scripted(lambda _: time.sleep(0.5) or GOOD) as (address, _):
        source = Source(MediaWiki(Client(timeout=0.1), address))
        assert source.articles(["Vale"]) == {}
    assert "did not answer in 0.1 seconds" in source.failure


def test_a_damaged_cache_is_fetched_again_and_an_old_one_serves_when_the_wiki_fails(cache):
    with scripted(lambda requests: GOOD if len(requests) < 3 else (404, {}, b"")) as (address, requests):
        open_source(address).articles(["Vale"])
        (saved,) = (cache / "replies").iterdir()
        saved.write_text("[{")
        assert "Vale" in open_source(address).articles(["Vale"])
        saved.write_text(json.dumps([GOOD[2], "2020-01-01"]))
        assert open_source(address).articles(["Vale"])["Vale"].retrieved.year == 2020
    assert len(requests) == 3


def claim(value, rank="normal", **qualifiers):
    return {"rank": rank, "mainsnak": {"datavalue": {"value": value}}, "qualifiers": qualifiers}


def test_wikidata_gives_coordinates_and_current_regions():
    point = {"latitude": 51.5, "longitude": -0.1, "globe": "http://www.wikidata.org/entity/Q2"}
    claims = {
        "Q11": {"P625": [claim(point)], "P131": [claim({"id": "Q19"}, P582=[]), claim({"id": "Q12"})]},
        "Q12": {"P131": [claim({"id": "Q13"}, "preferred"), claim({"id": "Q19"})], "P17": [claim({"id": "Q13"})]},
        "Q13": {"P17": [claim({"id": "Q13"})], "P625": [{"rank": "normal", "mainsnak": {"snaktype": "novalue"}}]},
    }

    def answer(requests):
        items = requests[-1]["ids"].split("|")
        return (
            200,
            {},
            {"entities": {q: {"claims": claims[q], "labels": {"en": {"value": f"Place {q}"}}} for q in items}},
        )

    with scripted(answer) as (address, requests):
        location = Source(MediaWiki(Client(), address, address)).locations(["Q11"])["Q11"]
    assert location.coordinates == (51.5, -0.1)
    assert [region.name for region in location.within] == ["Place Q12", "Place Q13"]
    assert len(requests) == 3


def test_wikidata_is_read_while_its_query_service_lags():
    lagging = (200, {"Retry-After": "0"}, {"error": {"code": "maxlag", "type": "wikibase-queryservice"}})
    point = {"latitude": 51.5, "longitude": -0.1, "globe": "http://www.wikidata.org/entity/Q2"}
    found = (200, {}, {"entities": {"Q11": {"claims": {"P625": [claim(point)]}}}})
    with scripted(lambda requests: lagging if "maxlag" in requests[-1] else found) as (address, _):
        assert "Q11" in Source(MediaWiki(Client(), address, address)).locations(["Q11"])


def test_a_failure_of_wikidata_does_not_stop_wikipedia():
    with scripted(lambda _: GOOD) as (wiki, _), scripted(lambda _: (404, {}, b"")) as (items, requests):
        source = Source(MediaWiki(Client(), wiki, items))
        assert source.locations(["Q11"]) == source.locations(["Q12"]) == {}
        assert "Vale" in source.articles(["Vale"])
    assert len(requests) == 1 and "HTTP 404" in source.failure


@pytest.mark.parametrize("contact", ["", "desk@news.example"])
def test_the_lack_of_a_contact_is_explained_before_anything_is_sent(monkeypatch, contact):
    monkeypatch.setenv("FOURW_CONTACT", contact)
    notes = []
    open_source("en", report=notes.append)  # This contacts nobody.
    assert any("will take minutes" in note for note in notes) == (not contact)


@needs_data
def test_replies_recorded_from_wikipedia_and_wikidata_are_read():
    def replaying(name, ask):
        reply = json.loads((DATA / f"wikipedia/recorded-replies/{name}.json").read_bytes())["response"]
        with scripted(lambda _: (200, {}, reply)) as (address, _):
            source = Source(MediaWiki(Client(), address, address))
            answer = ask(source)
        assert source.failure is None
        return answer

    assert replaying("redirect", lambda source: source.articles(["Adams, Douglas"]))["Adams, Douglas"].wikidata == "Q42"
    title = "Douglas Adams (disambiguation)"
    assert replaying("disambiguation", lambda source: source.articles([title]))[title].disambiguation
    for name, item in (("wikidata", "Q42"), ("wikidata_deleted", "Q10908976"), ("wikidata_novalue_snak", "Q483718")):
        assert replaying(name, lambda source, item=item: source.locations([item])) == {}


def test_a_snapshot_is_indexed_once_however_it_is_saved(tmp_path):
    path, notes = tmp_path / "saved.jsonl.gz", []
    path.write_bytes(gzip.compress(("\r\n\r\n".join(map(json.dumps, ARTICLES))).encode("utf-8-sig")))
    for _ in range(2):
        source = open_source(str(path), report=notes.append)
        assert [hit.title for hit in source.search('Odegrav" ( *')] == ["Håkon Ødegrav"]
    assert len(notes) == 1


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.jsonl", b'{"title": "A", "text": ""}\n{"title": "B"}', "Line 2 of a.jsonl"),
        ("a.jsonl", b'{"title": "A", "text": "", "links": [1]}', "Line 1"),
        ("a.jsonl", b'{"title": "A", "text": "", "url": "javascript:go()"}', "Line 1"),
        ("a.jsonl", b"", "no articles"),
        ("a.csv", b"time,text", "Line 1"),
        ("a.jsonl.gz", gzip.compress(b'{"title": "A", "text": ""}\n' * 99)[:-20], "Cannot index"),
    ],
)
def test_a_bad_snapshot_is_refused_clearly(tmp_path, cache, name, content, message):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(FourwError, match=message):
        open_source(str(tmp_path / name))
    assert not list((cache / "snapshots").iterdir())


def test_a_mistyped_path_is_not_taken_for_a_wiki():
    with pytest.raises(FourwError, match="no snapshot"):
        open_source("articles.jsonl.gz")
