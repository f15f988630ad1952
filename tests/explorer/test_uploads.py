"""Starting in the browser."""

import json
import re

import httpx
import pytest
from playwright.sync_api import expect

from fourw_kg.archive import Folder
from tests.explorer.reading import violations
from tests.servers import serving
from tests.stories import write_archive

POSTS = "time,text\n" + "".join(f"2026-05-02 14:{minute:02}:00,Nothing much at {minute}\n" for minute in range(60))
SLOW = 60_000


@pytest.fixture(scope="module")
def archive(tmp_path_factory):
    return tmp_path_factory.mktemp("uploads") / "archive"


@pytest.fixture(scope="module")
def address(archive):
    with serving(archive, allow_write=True) as found:
        yield found


@pytest.fixture(scope="module")
def client(address):
    key = re.search(r'"writeKey":"([^"]+)"', httpx.get(address).text)[1]
    with httpx.Client(base_url=f"{address}/explorer/", headers={"X-Fourw-Key": key}, timeout=60) as found:
        yield found


def test_a_dropped_file_is_previewed_built_and_shown(visit, address, archive):
    tab = visit(address)
    if Folder(archive).names():
        tab.get_by_role("button", name="Add posts").click()
    # Either column could be the time, and the file does not say which way round its dates are.
    table = "a;b;c\n" + "".join(f"02/05/2026 14:{n:02};03/05/2026 09:{n:02};Nothing much at {n}\n" for n in range(60))
    files = "text => { const t = new DataTransfer(); t.items.add(new File([text], 'calm.csv')); return t }"
    tab.dispatch_event("#drop", "drop", {"dataTransfer": tab.evaluate_handle(files, table)})
    expect(tab.locator("#preview")).to_be_visible(timeout=SLOW)
    assert "calm.csv" in tab.locator("#upload-error").inner_text()
    assert tab.get_by_role("button", name="Build").is_disabled()
    tab.get_by_label("Time column").select_option("b")
    tab.get_by_label("Text column").select_option("c")
    tab.get_by_label("Dates like").select_option("day-first")
    tab.get_by_label("Zone of bare times").fill("rome")
    tab.get_by_label("Story name").fill("A calm morning")
    expect(tab.locator(".sample td").first).to_have_text("2026-05-03 07:00:00", timeout=SLOW)
    assert violations(tab) == []
    tab.get_by_role("button", name="Build from 60 posts").click()
    expect(tab.locator("h1")).to_have_text("A calm morning", timeout=SLOW)
    assert "60 posts from 3 May 2026, 07:00 to 07:59" in tab.locator("#standfirst").inner_text()
    assert not tab.locator("#upload").is_visible()
    assert [source.name for source in Folder(archive).story("A calm morning").run.inputs] == ["calm.csv"]


def test_a_build_reports_its_progress_and_replaces_no_other_story(client):
    def build():
        upload = client.post("uploads", params={"name": "posts.csv"}, content=POSTS).json()["id"]
        lines = client.post(f"uploads/{upload}/build", json={"name": "twice"}).text.splitlines()
        return [json.loads(line) for line in lines]

    *notes, last = build()
    assert any("60 posts" in note["note"] for note in notes)
    assert last == {"story": "twice", "changes": []}
    assert "already a story called 'twice'" in build()[-1]["problem"]


@pytest.mark.parametrize("content", [b"", b"\x00\x01\x02" * 100, b"only one line"])
def test_a_file_that_holds_no_posts_gets_one_line_with_its_own_name(client, content):
    upload = client.post("uploads", params={"name": "../..\\odd.csv"}, content=content).json()["id"]
    problem = client.post(f"uploads/{upload}/preview", json={}).json()["problem"]
    assert problem.startswith("odd.csv")
    assert "\n" not in problem


@pytest.mark.parametrize("name", ["", "..", "a\0b", "x" * 300])
def test_a_name_that_no_file_can_have_is_refused(client, name):
    assert client.post("uploads", params={"name": name}, content=POSTS).status_code == 400


def test_only_our_own_page_may_write(client, address):
    send = {"params": {"name": "posts.csv"}, "content": POSTS}
    assert httpx.post(f"{address}/explorer/uploads", **send).status_code == 403
    assert client.post("uploads", headers={"X-Fourw-Key": "guess"}, **send).status_code == 403
    assert client.post("uploads", headers={"Origin": "https://other.example"}, **send).status_code == 403
    assert client.post("uploads/unknown/build", json={}).status_code == 404
    assert httpx.get(address).headers["X-Frame-Options"] == "DENY"


def test_a_server_does_not_write_by_default(tmp_path):
    with serving(write_archive(tmp_path).path) as address:
        assert httpx.post(f"{address}/explorer/uploads", params={"name": "a.csv"}, content=POSTS).status_code == 404


def test_several_files_make_a_story_which_is_then_added_to_retitled_and_removed(visit, tmp_path):
    def part(hour):
        text = POSTS.replace(" 14:", f" {hour}:")
        return {"name": "export.csv", "mimeType": "text/csv", "buffer": text.encode()}

    with serving(tmp_path / "archive", allow_write=True) as address:
        tab = visit(address, zone="Asia/Tokyo")
        tab.set_input_files("#file", [part(14), part(15)])
        expect(tab.locator("#preview-notes")).to_contain_text("give their zone", timeout=SLOW)
        assert "--" not in tab.locator("#preview").inner_text()
        tab.get_by_label("Zone of bare times").fill("+02:00")
        tab.get_by_label("Story name").press_sequentially("Typed while it is read again", delay=40)
        expect(tab.locator(".sample td").first).to_have_text("2026-05-02 21:00:00", timeout=SLOW)
        tab.get_by_role("button", name="Build from 120 posts").click()
        expect(tab.locator("h1")).to_have_text("Typed while it is read again", timeout=SLOW)

        tab.get_by_role("button", name="Story", exact=True).click()
        tab.get_by_label("Title").fill("A <b>quiet</b> day")
        tab.keyboard.press("Enter")
        expect(tab.locator("h1")).to_have_text("A <b>quiet</b> day", timeout=SLOW)

        tab.get_by_role("button", name="Add posts").click()
        tab.set_input_files("#file", [part(16) | {"name": "later.csv"}])
        tab.get_by_role("button", name="Add 60 posts").click(timeout=SLOW)
        expect(tab.locator("#changes")).to_contain_text("A <b>quiet</b> day: 60 new posts", timeout=SLOW)
        tab.locator("#upload-close").click()
        assert "180 posts" in tab.locator("#standfirst").inner_text()

        for name in ("Story", "Remove this story…", "Remove it for good"):
            tab.get_by_role("button", name=name, exact=True).click()
        expect(tab.locator("h1")).to_have_text("No stories yet", timeout=SLOW)
        assert not list((tmp_path / "archive").rglob("*.parquet"))
