"""One job, timed for regviz and for its peers in the same run."""

import time
from collections.abc import Callable
from dataclasses import dataclass

Clock = Callable[[], float]


@dataclass(frozen=True)
class Race:
    """``target`` is the least that the quickest peer's time ÷ ours should be.

    A peer that times itself, as one in another process must, returns its ``Seconds``.
    """

    job: str
    target: float | None
    ours: Callable[[], object]
    peers: dict[str, Callable[[], object]]


class Seconds(float):
    """A duration that the job measured itself."""


def best_time(job: Callable[[], object], clock: Clock, budget: float = 1.0) -> float:
    """The least of up to 15 runs; a job that outlasts ``budget`` seconds runs once."""
    times: list[float] = []
    while len(times) < 15 and sum(times) < budget:
        start = clock()
        result = job()
        times.append(float(result) if isinstance(result, Seconds) else clock() - start)
    return min(times)


CLOCKS: dict[str, Clock] = {"wall": time.perf_counter, "cpu": time.process_time}
