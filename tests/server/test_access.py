"""Who gets in. Every server here listens on loopback."""

import socket
from threading import Thread

import httpx
import pytest

from fourw.serving import serve
from fourw_ontology.errors import FourwError
from tests.servers import serving
from tests.stories import write_archive

TOKEN = "a long; invented token"
ROUTES = ("/", "/sparql?query=ASK{}", "/api/moments", "/docs", "/openapi.json")


def statuses(client, headers):
    return {client.get(route, headers=headers).status_code for route in ROUTES}


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "other.example"},
        {"Host": "localhost.other.example:8000"},
        {"Host": "127.0.0.1@other.example"},
        {"Origin": "https://other.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "image"},
    ],
    ids=str,
)
def test_other_sites_are_refused(served, headers):
    assert statuses(served, headers) == {403}


def test_our_own_pages_and_links_to_them_get_in(served):
    assert statuses(served, {"Origin": str(served.base_url), "Sec-Fetch-Site": "same-origin"}) == {200}
    assert statuses(served, {"Host": "localhost:9", "Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}) == {
        200
    }
    assert statuses(served, {"Host": "[::1]:9"}) == {200}


def test_a_token_admits_programs_and_browsers(tmp_path):
    write_archive(tmp_path)
    with serving(tmp_path, token=TOKEN) as address, httpx.Client(base_url=address, timeout=30) as client:
        assert statuses(client, {}) == statuses(client, {"Authorization": b"Bearer wr\xf6ng"}) == {401}
        assert statuses(client, {"Authorization": f"Bearer {TOKEN}", "Host": "newsroom.example"}) == {200}
        assert client.get("/api/questions/timeline", params={"token": TOKEN}).status_code == 200
        assert statuses(client, {}) == {200}  # By the cookie.
        assert client.get("/", params={"token": TOKEN}, follow_redirects=True).url == f"{address}/"
        assert statuses(client, {"Origin": "https://other.example"}) == {403}


def test_a_published_server_admits_everyone_and_shows_nothing_held(tmp_path, served):
    write_archive(tmp_path)
    routes = ("/sparql?query=SELECT * {?s ?p ?o}", "/api/moments", "/api/questions/to-check")
    assert all("embezzled" in served.get(route).text for route in routes)
    with serving(tmp_path, "--publish") as address:
        for route in (*routes, "/", "/api/network", "/api/participants"):
            reply = httpx.get(address + route, headers={"Host": "news.example", "Origin": "https://other.example"})
            assert (reply.status_code, reply.headers["access-control-allow-origin"]) == (200, "*")
            assert "embezzled" not in reply.text
            assert "wrongdoing" not in reply.text


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"host": "0.0.0.0"}, "FOURW_TOKEN"),
        ({"host": ""}, "FOURW_TOKEN"),
        ({"token": "short"}, "guessed"),
        ({"allow_write": True, "publish": True}, "only on loopback"),
        ({}, "is not an archive"),
    ],
)
def test_unsafe_or_useless_servers_do_not_start(tmp_path, options, message):
    with pytest.raises(FourwError, match=message):
        serve(tmp_path, port=0, **options)


def test_a_port_in_use_gets_a_message(tmp_path):
    write_archive(tmp_path)
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(FourwError, match="another --host or --port"):
        serve(tmp_path, port=taken.getsockname()[1])


@pytest.mark.filterwarnings("error::pytest.PytestUnhandledThreadExceptionWarning")
def test_ctrl_c_as_the_server_starts_stops_it_cleanly(tmp_path, monkeypatch):
    threads = []

    class Interrupted(Thread):
        def start(self):
            super().start()
            threads.append(self)
            raise KeyboardInterrupt

    write_archive(tmp_path)
    monkeypatch.setattr("fourw.serving.Thread", Interrupted)
    serve(tmp_path, port=0)
    assert [thread.is_alive() for thread in threads] == [False]
