"""The Paths view against the stock baseline, measured the same way in both."""

import time
from collections.abc import Callable
from contextlib import AbstractContextManager
from statistics import median

from playwright.sync_api import Browser

from benchmarks.browser.stopwatch import TimedTab, along
from benchmarks.driver import Server

REPEATS = 5
FIRST_CHART = ".js-plotly-plot .scatterlayer .trace"


def measure(
    browser: Browser, start: Callable[[], AbstractContextManager[Server]], link: str, seed: int
) -> dict[str, float]:
    """Medians. Every change of folds or data is to a fit that has not been computed before."""
    began = time.perf_counter()
    with start() as server:
        tab = TimedTab(browser, server.url)
        tab.page.goto(f"{server.url}/{link}")
        tab.page.wait_for_selector(FIRST_CHART, state="attached")
        results = {"Cold start to first chart, ms": 1e3 * (time.perf_counter() - began)}
        tab.page.wait_for_timeout(2000)
        results |= _slider(tab)
        changes: dict[str, list[float]] = {"seed": [], "folds": [], "data": []}
        for i in range(REPEATS):
            changes["seed"].append(tab.time_number("Seed", seed + i + 1))
            folds = tab.page.get_by_role("radio", name=("5", "10")[i % 2], exact=True)
            changes["folds"].append(tab.time(folds.click))
            changes["data"].append(tab.time_option("Data", ("Hitters", "Credit")[i % 2]))
        tab.page.close()
    return results | {f"Change of {name}, ms": median(times) for name, times in changes.items()}


def _slider(tab: TimedTab) -> dict[str, float]:
    page = tab.page
    live = page.locator(".rv-track input")
    track = live if live.count() else page.locator("[data-testid=stSlider] [data-orientation]").last
    delays = []
    for i in range(2 * REPEATS + 1):
        page.mouse.move(*along(track, 0.3 + 0.04 * i))
        if live.count():  # a live slider answers while the mouse is down, a stock one on release
            delays.append(tab.time(page.mouse.down))
            tab.time(page.mouse.up)
        else:
            page.mouse.down()
            delays.append(tab.time(page.mouse.up))
    rate = tab.updates_a_second(along(track, 0.1), along(track, 0.7), steps=30)
    page.wait_for_timeout(1500)
    return {"Input to paint, ms": median(delays), "Updates a second in a drag": rate}
