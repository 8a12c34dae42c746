"""Every tab of every page: opening it, each live slider, a dragged point and a set-up change."""

import re
import tempfile
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import pandas as pd
from playwright.sync_api import Browser

from benchmarks.browser.stopwatch import TimedTab
from benchmarks.datasets import SIZES, write_table
from benchmarks.driver import serving
from regviz.scenes.common.page import Page, View

MOVABLE_POINT = """stage => {
    const plot = stage.querySelector('.rv-plot'), { xaxis, yaxis } = plot._fullLayout;
    const { x, y } = plot.data.find(trace => trace.customdata?.length);
    const box = plot.getBoundingClientRect();
    return [box.left + xaxis._offset + xaxis.c2p(x[0]), box.top + yaxis._offset + yaxis.c2p(y[0]),
            box.left + box.width / 2, box.top + box.height / 2];
}"""


@dataclass(frozen=True)
class Visit:
    view: str
    opens_ms: float
    change_ms: float | None
    rates: dict[str, float]


def tour(
    browser: Browser, pages: Sequence[Page], size: str, shape: str, seed: int
) -> Iterator[Visit | str]:
    """Visits and remarks. The size "examples" leaves each view on its own example."""
    with serving() as server, tempfile.TemporaryDirectory() as folder:
        tab = TimedTab(browser, server.url)
        tab.page.set_default_timeout(180_000)
        tab.open("data")
        file = Path(folder) / "table.csv"
        if size != "examples":
            write_table(file, *SIZES[size], shape, seed)
            began = time.perf_counter()
            pd.read_csv(file)
            read_ms = 1e3 * (time.perf_counter() - began)
            yield f"The file has {file.stat().st_size / 1e6:,.1f} MB."
            yield f"pandas.read_csv takes {read_ms:,.0f} ms on it."
            uploader = tab.page.locator("[data-testid=stSidebar] input[type=file]")
            tab.time(lambda: uploader.set_input_files(file))
        for page in pages:
            link = tab.page_link(page.title)
            for view in page.views:
                if view is page.views[0]:
                    if page.address == "data" and page is pages[0]:
                        continue
                    opens = tab.time(link.click)
                elif view.generator or size == "examples":
                    opens = tab.time(tab.page.get_by_role("tab", name=view.title, exact=True).click)
                else:
                    continue
                yield _visit(tab, page, view, opens, seed)
        status = Path(f"/proc/{server.pid}/status")
        if status.exists() and (peak := re.search(r"VmHWM:\s*(\d+)", status.read_text())):
            yield f"The server's peak memory was {int(peak[1]) * 1.024e-3:,.0f} MB."
        yield from (f"In the browser: {problem}" for problem in tab.problems)
        tab.page.close()


def _visit(tab: TimedTab, page: Page, view: View, opens: float, seed: int) -> Visit:
    tab.settle()
    rates = {}
    for slider in tab.page.locator(".rv-track input:enabled").all():
        rates[slider.evaluate("range => range.labels[0].textContent")] = tab.slider_rate(slider)
        tab.settle()
    for stage in tab.page.locator(".rv-stage[role=application]").all()[:1]:
        x, y, middle_x, middle_y = stage.evaluate(MOVABLE_POINT)
        tab.page.mouse.move(x, y)
        rates["a point"] = tab.updates_a_second((middle_x, middle_y), (x, y), steps=20)
        tab.settle()
    return Visit(f"{page.title}: {view.title}", opens, _change_set_up(tab, seed), rates)


def _change_set_up(tab: TimedTab, seed: int) -> float | None:
    """A new seed where the view has one, else the next option of its last select box."""
    box = tab.page.get_by_role("spinbutton", name="Seed", exact=True)
    if box.count():
        return tab.time_number("Seed", int(box.input_value()) + seed + 1)
    boxes = tab.page.locator("[data-testid=stSidebar] [data-testid=stSelectbox] input")
    if boxes.count() < 2:
        return None
    boxes.last.click()
    return tab.time(tab.page.get_by_role("option", selected=False).first.click)
