import shutil
from contextlib import ExitStack, closing

import pytest

from tests.companion.web.rooms import Room

QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]


@pytest.fixture
def open_room(data):
    with ExitStack() as rooms:
        yield lambda *arguments, **more: rooms.enter_context(closing(Room(data, *arguments, **more)))


@pytest.fixture
def room(open_room):
    return open_room()


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    if not (chromium := shutil.which("chromium")):
        pytest.skip("Chromium is not installed; ./check installs it on Debian")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET)


@pytest.fixture
def screen(browser):
    from tests.companion.web.browsers import Screen

    opened = []

    def open_screen(room, url, *size):
        opened.append(Screen(room, browser, url, *size))
        return opened[-1]

    yield open_screen
    for each in opened:
        each.context.close()
        assert each.errors == []
        assert all(url.startswith(("http://127.0.0.1:", "data:")) for url in each.fetched)
