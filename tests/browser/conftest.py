import os

import pytest

from benchmarks.driver import Tab, chromium, chromium_path, serving


@pytest.fixture(scope="session")
def browser():
    if chromium_path() is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("no Chromium on PATH")
    with chromium() as running:
        yield running


@pytest.fixture(scope="session")
def server(browser):
    with serving() as running:
        yield running


@pytest.fixture
def new_tab(browser, server):
    """Opens tabs, each in a browser profile of its own, and fails on any error in them."""
    tabs = []

    def open_tab(url=server.url, **options):
        tabs.append(Tab(browser, url, **options))
        return tabs[-1]

    yield open_tab
    problems = [problem for tab in tabs for problem in tab.problems]
    for tab in tabs:
        tab.page.close()
    assert problems == []


@pytest.fixture
def tab(new_tab):
    return new_tab()
