import shutil
from dataclasses import replace

import pytest
from playwright.sync_api import expect, sync_playwright

from story2vec import StoryIndex, read_script
from story2vec.report.explorer import explore
from tests.scripts import DEMO

PATIENCE = 5_000
"""In milliseconds, so that a failing test does not wait long."""
expect.set_options(timeout=PATIENCE)


def title(page):
    return page.locator("#story-title h1")


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium")):
        pytest.skip("needs chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu", "--disable-quic"])


@pytest.fixture
def visit(browser):
    """Open a page from disk. The test fails if it logs anything, throws, opens a dialog or asks for any other URL."""
    context, problems = browser.new_context(offline=True, has_touch=True), []
    page = context.new_page()
    page.set_default_timeout(2 * PATIENCE)
    page.on("console", lambda message: problems.append(message.text))
    page.on("pageerror", problems.append)
    page.on("dialog", lambda dialog: (problems.append(dialog.message), dialog.dismiss()))
    opened = set()
    page.on("request", lambda request: request.url.split("#")[0] in opened or problems.append(request.url))

    def open_page(path, fragment="", width=1440, height=900):
        opened.add(path.as_uri())
        page.set_viewport_size({"width": width, "height": height})
        page.goto(f"{path.as_uri()}#{fragment}")
        expect(page.locator("main:visible .nodes circle").first).to_be_visible()
        return page

    yield open_page
    context.close()
    assert problems == []


@pytest.fixture(scope="session")
def demo(demo_model):
    return StoryIndex.load(demo_model)


@pytest.fixture(scope="session")
def films():
    return StoryIndex.load("en-films")


@pytest.fixture(scope="session")
def films_page(films, tmp_path_factory):
    """The built-in model, and a draft that has the title of one of its films."""
    draft = replace(read_script(DEMO / "drafts" / "salvage-rights.fountain"), id="draft", title="Alien")
    return explore(films, draft, out=tmp_path_factory.mktemp("pages") / "films.html")


@pytest.fixture(scope="session")
def demo_page(demo, tmp_path_factory):
    return explore(demo, DEMO / "drafts", out=tmp_path_factory.mktemp("pages") / "demo.html")
