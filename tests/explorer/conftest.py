"""Real browsers. Every test fails if its page logs an error or asks another host for anything."""

import os
import shutil
from urllib.parse import urlencode

import pytest
from playwright.sync_api import sync_playwright

import fourw
from fourw_kg.explorer import page_data
from fourw_kg.explorer.document import document
from fourw_kg.selection import Selection
from tests.explorer.reading import DESKTOP
from tests.stories import STORIES, write_archive


def pytest_generate_tests(metafunc):
    """An exported page meets every reader's browser, so its tests run in Firefox too."""
    is_exported = "browser" in metafunc.fixturenames and {"everything", "export"} & {*metafunc.fixturenames}
    if is_exported and "follow_the_system" not in metafunc.function.__name__:  # Firefox's cannot be set.
        metafunc.parametrize("browser", ["chromium", "firefox-esr"], indirect=True, scope="module")


@pytest.fixture(scope="module")
def browser(request):
    name = getattr(request, "param", "chromium")
    if not (path := shutil.which(name)):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not on the PATH")
    with sync_playwright() as playwright:
        if name == "chromium":
            yield playwright.chromium.launch(executable_path=path)
        else:  # This channel drives an ordinary Firefox, by WebDriver BiDi.
            yield playwright.firefox.launch(executable_path=path, channel="moz-firefox")


@pytest.fixture
def visit(browser):
    """Opens an address with some state, and waits for the page to draw."""
    contexts, faults = [], []

    def open_page(address, *, size=DESKTOP, scheme="light", zone="UTC", wait=True, **state):
        context = browser.new_context(viewport=size, color_scheme=scheme, timezone_id=zone, has_touch=size != DESKTOP)
        contexts.append(context)
        tab = context.new_page()
        tab.on("pageerror", lambda error: faults.append(error.message))
        tab.on("dialog", lambda dialog: faults.append(f"a script opened a dialog: {dialog.message}"))
        tab.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        own = ("data:", "blob:", "file:", address)
        tab.on("request", lambda request: request.url.startswith(own) or faults.append(request.url))
        tab.goto(f"{address}#{urlencode(state)}")
        if wait:
            tab.wait_for_selector("body.ready")
        return tab

    yield open_page
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture(scope="module")
def export(tmp_path_factory):
    """Writes stories to an archive and returns the address of their offline page."""

    def write(stories=STORIES, **options):
        folder = tmp_path_factory.mktemp("page")
        archive = write_archive(folder / "archive", stories)
        archive.create()
        fourw.open(archive.path).export(folder / "page.html", **options)
        return (folder / "page.html").as_uri()

    return write


@pytest.fixture(scope="module")
def everything(tmp_path_factory):
    """The page of the three invented stories, with their held moment."""
    folder = tmp_path_factory.mktemp("page")
    archive = write_archive(folder / "archive")
    (folder / "page.html").write_text(document(page_data(archive, archive.stories(), Selection())), encoding="utf-8")
    return (folder / "page.html").as_uri()
