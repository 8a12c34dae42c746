"""Print how a class fares beside one heavy user, and whether that user's memory comes back."""

import asyncio
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil

from benchmarks.catalogue import METHOD_PAGES
from benchmarks.datasets import write_table
from benchmarks.driver import Tab, chromium, serving
from benchmarks.load.lesson import HEADER, JOINING_SECONDS, lesson
from benchmarks.load.students import PanelStudent
from regviz.ui.upkeep import SWEEP_SECONDS

STUDENTS, SECONDS = 30, 30
SESSION_SECONDS = 120  # how long Streamlit waits for a closed tab to come back


def main() -> None:
    pages = [page.address for page in METHOD_PAGES]
    with (
        tempfile.TemporaryDirectory() as folder,
        serving() as server,
        chromium() as browser,
        ThreadPoolExecutor(1) as background,
    ):
        file = Path(folder) / "large.csv"
        write_table(file, 1_000_000, 20, "plain", seed=0)
        tab = Tab(browser, server.url)
        tab.open("ridge-lasso")
        row = background.submit(asyncio.run, lesson(server, PanelStudent, pages, STUDENTS, SECONDS))
        tab.page.wait_for_timeout(1e3 * (JOINING_SECONDS + 3))
        resident = {"before the upload": _megabytes(server.pid)}
        tab.page.locator("[data-testid=stSidebar] input[type=file]").set_input_files(file)
        tab.page.wait_for_url("**data=upload**")
        for title in "Compare", "KDE":
            tab.go_to(title)
        tab.open_tab("Convergence")
        print(
            f"{HEADER}\n| Beside a {file.stat().st_size / 1e6:.0f} MB upload | {row.result()} |\n"
        )
        resident["with it"] = _megabytes(server.pid)
        tab.page.close()
        time.sleep(SESSION_SECONDS + 2 * SWEEP_SECONDS)
        resident["after the tab closed"] = _megabytes(server.pid)
        print("Memory:", ", ".join(f"{size:,.0f} MB {when}" for when, size in resident.items()))


def _megabytes(pid: int) -> float:
    return psutil.Process(pid).memory_info().rss / 1e6


if __name__ == "__main__":
    main()
