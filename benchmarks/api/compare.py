"""The nested comparison of all seven models. No library does the same job, so it has no peer."""

from collections.abc import Iterator
from functools import partial

from benchmarks.datasets import SIZES, regression_data
from benchmarks.race import Race
from regviz.methods.comparison import compare


def races(size: str, shape: str, seed: int) -> Iterator[Race]:
    x, y = regression_data(*SIZES[size], shape, seed)
    yield Race("Nested comparison, 10 random folds", None, partial(compare, x, y, seed=seed), {})
    in_time = partial(compare, x, y, seed=seed, scheme="time")
    yield Race("Nested comparison, 10 folds in time order", None, in_time, {})
