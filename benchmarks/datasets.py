"""The sizes and shapes of data that every benchmark runs on."""

from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.csv

from regviz.arrays import Floats

SIZES = {"small": (400, 11), "medium": (20_000, 30), "large": (1_000_000, 20), "wide": (100, 1_000)}
SHAPES = ("plain", "ties", "categories", "skewed")


def regression_data(rows: int, columns: int, shape: str, seed: int) -> tuple[Floats, Floats]:
    """Correlated predictors, of which up to eight matter, and a noisy linear target."""
    rng = np.random.default_rng(seed)
    x = rng.normal(size=(rows, columns)) + 0.6 * rng.normal(size=(rows, 1))
    if shape == "ties":
        x = np.round(2 * x)
    elif shape == "categories":
        dummies = columns // 2
        x[:, columns - dummies :] = rng.integers(dummies + 1, size=(rows, 1)) == np.arange(dummies)
    elif shape == "skewed":
        x = np.exp(x) * 10.0 ** rng.integers(-4, 7, size=columns)
    beta = np.zeros(columns)
    beta[:8] = rng.normal(size=min(columns, 8)) / x[:, :8].std(axis=0)
    return x, x @ beta + 2 * rng.normal(size=rows)


def write_table(file: Path, rows: int, columns: int, shape: str, seed: int) -> None:
    """The same data as a CSV file, with about eight digits to a number."""
    x, y = regression_data(rows, columns, shape, seed)
    named = {f"x{j + 1}": column for j, column in enumerate(x.T)} | {"y": y}
    pyarrow.csv.write_csv(pa.table({k: v.astype(np.float32) for k, v in named.items()}), file)
