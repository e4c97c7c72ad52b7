import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.web.table import Table, jungle, outfit, pin

# The shell comes first, since a whole browser spends a second on each new window's toolbar.
BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
PATIENCE = 30_000
expect.set_options(timeout=PATIENCE)


@pytest.fixture
def serve(hexcrawl):
    """Starts a server on the campaign in the test's folder."""
    tables = []

    def start(**settings):
        tables.append(Table(**settings))
        return tables[-1]

    yield start
    for table in tables:
        table.close()


@pytest.fixture
def table(hexcrawl, serve):
    hexcrawl.prepare("", on=jungle('0505 jungle site-minor "Owl Tower" note="A harpy roosts here"'))
    outfit(hexcrawl)
    return serve()


# For this folder only, since Playwright keeps an event loop running that would upset other tests.
@pytest.fixture(scope="package")
def browser():
    found = next(filter(None, map(shutil.which, BROWSERS)), None)
    if not found:
        refuse = pytest.fail if os.environ.get("HEXCRAWL_NO_SKIPS") else pytest.skip
        refuse("no browser: put chromium on PATH to test the pages")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=found)


@pytest.fixture
def visit(browser):
    """Opens a page. A script's error, a breach of the page's policy or a request to elsewhere fails the test."""
    pages, faults = [], []

    def open_page(address, width=1280, height=800, ready=None, **settings):
        page = browser.new_page(viewport={"width": width, "height": height}, **settings)
        page.set_default_timeout(PATIENCE)
        origin = "/".join(address.split("/")[:3])
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        page.on("request", lambda request: request.url.startswith(origin) or faults.append(request.url))
        pages.append(page)
        page.goto(address)
        (page.locator(ready).first if ready else pin(page)).wait_for(state="attached")
        return page

    yield open_page
    for page in pages:
        page.close()
    assert not faults
