"""Print response times for classes of several sizes, on regviz and on the stock baseline."""

import argparse
import asyncio
import random
import time
from collections.abc import Sequence

import numpy as np
import psutil

from benchmarks.baseline import serving_baseline
from benchmarks.catalogue import METHOD_PAGES
from benchmarks.driver import Server, serving
from benchmarks.load.client import Client
from benchmarks.load.students import PanelStudent, Record, Student

JOINING_SECONDS = 12
GRACE_SECONDS = 30


async def lesson(
    server: Server, kind: type[Student], pages: Sequence[str], size: int, seconds: float
) -> str:
    """One row of the table."""
    for page in pages:  # the lecturer has opened each page already
        lecturer = Client(server.url, page)
        await lecturer.open()
        await lecturer.socket.close()
    record, now = Record(), time.monotonic()
    start = now + JOINING_SECONDS
    students = [
        kind(Client(server.url, pages[i % len(pages)]), random.Random()) for i in range(size)
    ]
    tasks = [
        asyncio.create_task(
            student.attend(now + (JOINING_SECONDS - 2) * i / size, start, start + seconds, record)
        )
        for i, student in enumerate(students)
    ]
    process = psutil.Process(server.pid)
    await asyncio.sleep(JOINING_SECONDS)
    process.cpu_percent()
    _, stuck = await asyncio.wait(tasks, timeout=seconds + GRACE_SECONDS)
    for task in stuck:
        task.cancel()
    typical, slow = np.percentile(record.responses or [np.nan], [50, 95]) * 1e3
    problems = f"{len(record.errors) + len(stuck)} {' '.join(record.errors[:1])}"
    usage = f"{process.cpu_percent():.0f}% | {process.memory_info().rss / 1e6:,.0f}"
    return (
        f"{size} | {len(record.responses):,} | {typical:,.0f} | {slow:,.0f} | {problems}| {usage}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", nargs="*", type=int, default=[150])
    parser.add_argument("--baseline-students", nargs="*", type=int, default=[3, 5, 7, 10, 15])
    parser.add_argument("--pages", nargs="+", default=[page.address for page in METHOD_PAGES])
    parser.add_argument("--seconds", type=float, default=45)
    options = parser.parse_args()
    print(
        "| App | Students | Changes | Median, ms | 95th percentile, ms | Errors | CPU | Memory, "
        "MB |"
    )
    print("|---|--:|--:|--:|--:|--:|--:|--:|")
    for size in options.students:
        with serving() as server:
            row = asyncio.run(lesson(server, PanelStudent, options.pages, size, options.seconds))
            print(f"| regviz | {row} |", flush=True)
    for size in options.baseline_students:
        with serving_baseline() as server:
            row = asyncio.run(lesson(server, Student, [""], size, options.seconds))
            print(f"| Baseline | {row} |", flush=True)


if __name__ == "__main__":
    main()
