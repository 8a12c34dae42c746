"""Starts the app on loopback and works it in Chromium, for browser tests and benchmarks."""

import os
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, Locator, Page, sync_playwright

ROOT = Path(__file__).resolve().parents[1]
STREAMLIT = (sys.executable, "-m", "streamlit", "run", "--server.headless=true")
APP = (*STREAMLIT, str(ROOT / "app.py"))
CHROMIUM_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--enable-unsafe-swiftshader",  # WebGL without a graphics card, for the 3-D charts
]
SETTLED = """() => {
    const state = document.querySelector('[data-testid=stApp]')?.dataset.testScriptState;
    const panel = document.querySelector('.rv-panel');
    const waiting = document.querySelector('.st-key-panel') && panel?.dataset.state !== 'ready';
    const shown = document.querySelector('h1, [data-testid=stAlert]');
    return state === 'notRunning' && shown && !waiting;
}"""


@dataclass(frozen=True)
class Server:
    url: str
    pid: int


def chromium_path() -> str | None:
    names = ("chromium", "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium_path(), args=CHROMIUM_FLAGS)


@contextmanager
def serving(
    command: Sequence[str] = APP,
    port_flag: str = "--server.port",
    cwd: Path = ROOT,
    log: Path = Path(os.devnull),
) -> Iterator[Server]:
    """Runs ``command`` on a free port until the block ends."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    with log.open("w") as output:
        process = subprocess.Popen(
            [*command, f"{port_flag}={port}"], cwd=cwd, stdout=output, stderr=output
        )
    try:
        url = f"http://127.0.0.1:{port}"
        _wait_until_up(url, process)
        yield Server(url, process.pid)
    finally:
        process.kill()
        process.wait()


def _wait_until_up(url: str, process: subprocess.Popen[bytes]) -> None:
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    deadline = time.monotonic() + 120
    while process.poll() is None and time.monotonic() < deadline:
        try:
            direct.open(f"{url}/_stcore/health").close()
        except OSError:
            time.sleep(0.02)
        else:
            return
    raise RuntimeError(f"The server did not start: {process.args!r}")


class Tab:
    """One browser tab on the app. ``problems`` gathers console errors and outside requests."""

    def __init__(self, browser: Browser, url: str, **options: Any) -> None:
        self.url = url
        self.problems: list[str] = []
        options.setdefault("viewport", {"width": 1280, "height": 720})
        self.page: Page = browser.new_page(**options)
        self.page.set_default_timeout(60_000)
        self.page.on("pageerror", lambda error: self.problems.append(str(error.stack or error)))
        self.page.on("console", self._note_error)
        self.page.on("request", self._note_outside_request)

    def _note_error(self, message: Any) -> None:
        # On a deep link, Streamlit probes for its server under the page's own path first.
        if message.type == "error" and "/_stcore/" not in message.location["url"]:
            self.problems.append(message.text)

    def _note_outside_request(self, request: Any) -> None:
        if not request.url.startswith((self.url, "data:", "blob:")):
            self.problems.append(f"request to {request.url}")

    def open(self, link: str) -> None:
        self.page.goto(f"{self.url}/{link}")
        self.settle()

    def settle(self) -> None:
        """Waits until Streamlit has run, the charts are at rest and the frames have come."""
        for _ in range(2):  # one change may be about to start the next
            self.page.wait_for_timeout(150)
            self.page.wait_for_function(SETTLED)

    def slider(self, name: str) -> Locator:
        return self.page.get_by_role("slider", name=name).first

    def drag(self, name: str, fraction: float, steps: int = 8, release: bool = True) -> None:
        """Drags a live slider with the mouse, from where it stands to ``fraction`` of its track."""
        slider = self.slider(name)
        box = slider.bounding_box()
        assert box is not None
        start = slider.evaluate("range => range.value / range.max")
        middle = box["y"] + box["height"] / 2
        self.page.mouse.move(box["x"] + 10 + start * (box["width"] - 20), middle)
        self.page.mouse.down()
        self.page.mouse.move(box["x"] + 10 + fraction * (box["width"] - 20), middle, steps=steps)
        if release:
            self.release()

    def release(self) -> None:
        self.page.mouse.up()
        self.settle()

    def readouts(self) -> dict[str, str]:
        read = "items => items.map(item => [...item.children].map(part => part.textContent))"
        return dict(self.page.locator(".rv-readouts > div").evaluate_all(read))

    def pixel(self, chart: str, x: float, y: float) -> tuple[float, float]:
        """Where a point of the data is on the screen."""
        left, top = self.page.locator(f"[data-tile={chart}] .rv-plot").evaluate(
            """(plot, [x, y]) => {
                const { xaxis, yaxis } = plot._fullLayout, box = plot.getBoundingClientRect();
                const along = (axis, value) => axis._offset + axis.c2p(value);
                return [box.left + along(xaxis, x), box.top + along(yaxis, y)];
            }""",
            [x, y],
        )
        return left, top

    def choose(self, label: str, option: str) -> None:
        """Picks from a select box in the sidebar."""
        box = self.page.get_by_role("combobox", name=label, exact=True)
        box.click()
        box.fill(option)
        self.page.get_by_role("option", name=option, exact=True).click()
        self.settle()

    def page_link(self, title: str) -> Locator:
        return self.page.get_by_test_id("stTopNavLink").filter(has_text=title).first

    def go_to(self, title: str) -> None:
        self.page_link(title).click()
        self.page.get_by_role("heading", name=title, exact=True).wait_for()
        self.settle()

    def open_tab(self, title: str) -> None:
        self.page.get_by_role("tab", name=title, exact=True).click()
        self.settle()

    def upload(self, name: str, content: bytes) -> None:
        file: Any = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
        with self.page.expect_response(lambda response: "upload_file" in response.url):
            self.page.locator("[data-testid=stSidebar] input[type=file]").set_input_files(file)
        self.settle()
