"""Print response times for classes of several sizes, on regviz and on the stock baseline."""

import argparse
import asyncio

from benchmarks.baseline import serving_baseline
from benchmarks.catalogue import METHOD_PAGES
from benchmarks.driver import serving
from benchmarks.load.lesson import HEADER, lesson
from benchmarks.load.students import PanelStudent, Student


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", nargs="*", type=int, default=[150])
    parser.add_argument("--baseline-students", nargs="*", type=int, default=[3, 5, 7, 10, 15])
    parser.add_argument("--pages", nargs="+", default=[page.address for page in METHOD_PAGES])
    parser.add_argument("--seconds", type=float, default=45)
    options = parser.parse_args()
    print(HEADER)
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
