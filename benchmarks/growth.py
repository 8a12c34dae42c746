"""Print how each public function's time and memory grow from 100,000 to 1,000,000 rows."""

import argparse
import io
import secrets
import tracemalloc
from collections.abc import Callable
from functools import partial

import pandas as pd
import pyarrow as pa
import pyarrow.csv
from threadpoolctl import threadpool_limits

import regviz
from benchmarks.datasets import SHAPES, SIZES, regression_data
from benchmarks.race import CLOCKS, Clock, best_time

ROWS, COLUMNS = SIZES["large"]
MOST_GROWTH = 12
NEW_ROWS = 100

Job = Callable[[], object]


def jobs(rows: int, shape: str, seed: int) -> dict[str, Job]:
    """A call of every public function on the first ``rows`` of the large data."""
    x, y = (part[:rows] for part in regression_data(ROWS, COLUMNS, shape, seed))
    column, csv = x[:, 0].copy(), io.BytesIO()
    pyarrow.csv.write_csv(pa.table(pd.DataFrame(x.round(4)).add_prefix("x")), csv)
    return {
        "read_table": partial(regviz.read_table, csv.getvalue()),
        "ols": lambda: regviz.ols(x, y).cooks_distance,
        "ridge_path": lambda: regviz.ridge_path(x, y).coef,
        "lasso_path": lambda: regviz.lasso_path(x, y).coef,
        "ridge_cv": partial(regviz.ridge_cv, x, y),
        "ridge_cv, leave-one-out": partial(regviz.ridge_cv, x, y, folds="loo"),
        "lasso_cv": partial(regviz.lasso_cv, x, y),
        "lasso_cv, leave-one-out": partial(regviz.lasso_cv, x, y, folds="loo"),
        "knn, one predictor": lambda: regviz.knn(column, y, 10).predict(column[:NEW_ROWS]),
        "knn": lambda: regviz.knn(x, y, 10).predict(x[:NEW_ROWS]),
        "knn_cv, one predictor": partial(regviz.knn_cv, column, y),
        "knn_cv": partial(regviz.knn_cv, x, y),
        "ransac, one predictor": partial(regviz.ransac, column, y),
        "ransac": partial(regviz.ransac, x, y),
        "kde": lambda: regviz.kde(column, column.std() / 10).pdf(column[:NEW_ROWS]),
        "kde_cv, least squares": partial(regviz.kde_cv, column),
        "kde_cv, likelihood": partial(regviz.kde_cv, column, criterion="likelihood"),
    }


def cost(job: Job, clock: Clock) -> tuple[float, float]:
    """Milliseconds, and the peak megabytes that Python and NumPy allocate; Arrow's go unseen."""
    job()  # loads code, which is no part of either
    tracemalloc.start()
    job()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return 1e3 * best_time(job, clock), peak / 2**20


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=regviz.__all__, default=regviz.__all__)
    parser.add_argument("--shape", choices=SHAPES, default="plain")
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10_000))
    parser.add_argument("--clock", choices=list(CLOCKS), default="wall")
    options = parser.parse_args()
    sizes = [jobs(rows, options.shape, options.seed) for rows in (ROWS // 10, ROWS)]
    print(f"Seed {options.seed}, {options.clock} time, one BLAS thread, {COLUMNS} columns.\n")
    print("| Function | Time, ms | Growth | Memory, MB | Growth |\n|---|--:|--:|--:|--:|")
    for name in sizes[0]:
        if name.partition(",")[0] not in options.only:
            continue
        with threadpool_limits(1):
            costs = [cost(size[name], CLOCKS[options.clock]) for size in sizes]
        cells = [name]
        for small, large in zip(*costs, strict=True):
            verdict = " missed" if large > MOST_GROWTH * small else ""
            cells += [f"{small:,.1f} → {large:,.1f}", f"{large / small:.1f}{verdict}"]
        print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
