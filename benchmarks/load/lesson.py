"""One class, from joining to leaving."""

import asyncio
import random
import time
from collections.abc import Sequence

import numpy as np
import psutil

from benchmarks.driver import Server
from benchmarks.load.client import Client
from benchmarks.load.students import Record, Student

HEADER = (
    "| Class | Students | Changes | Median, ms | 95th percentile, ms | Slowest, ms | Errors | CPU "
    "| Memory, MB |\n|---|--:|--:|--:|--:|--:|--:|--:|--:|"
)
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
    times = 1e3 * np.percentile(record.responses or [np.nan], [50, 95, 100])
    spread = " | ".join(f"{ms:,.0f}" for ms in times)
    problems = f"{len(record.errors) + len(stuck)} {' '.join(record.errors[:1])}"
    usage = f"{process.cpu_percent():.0f}% | {process.memory_info().rss / 1e6:,.0f}"
    return f"{size} | {len(record.responses):,} | {spread} | {problems}| {usage}"
