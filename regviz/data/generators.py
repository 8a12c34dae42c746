"""Data drawn from a known truth."""

from collections.abc import Callable

import numpy as np
import pandas as pd

from regviz.arrays import Floats
from regviz.data.dataset import Dataset

TRUTHS: dict[str, Callable[[Floats], Floats]] = {
    "linear": lambda x: 2 + x,
    "mild": lambda x: 2 + x + 0.5 * x**2 - 0.4 * x**3,
    "wavy": lambda x: 2 + np.sin(4.5 * x) + 0.5 * x,
}
"""Regression functions on [−1, 1]."""


def generated(x: Floats, y: Floats, truth: Callable[..., Floats] | None = None) -> Dataset:
    """A data set of ``x`` (or ``x1``, ``x2``… for a matrix) and the target ``y``."""
    names = ["x"] if x.ndim == 1 else [f"x{j + 1}" for j in range(x.shape[1])]
    frame = pd.DataFrame(np.column_stack([x, y]), columns=[*names, "y"])
    return Dataset("Generated", frame, target="y", truth=truth, generated=True)


def curve_data(truth: str, rows: int, noise: float, seed: int) -> Dataset:
    """One predictor, uniform on [−1, 1], and normal noise around one of the ``TRUTHS``."""
    x_rng, noise_rng = np.random.default_rng(seed).spawn(2)  # more rows extend the same sample
    x = x_rng.uniform(-1, 1, rows)
    return generated(x, TRUTHS[truth](x) + noise * noise_rng.normal(size=rows), TRUTHS[truth])


def linear_data(beta: Floats, rows: int, noise: float, correlation: float, seed: int) -> Dataset:
    """Standard normal predictors that all share one ``correlation`` of 0 or more."""
    rng = np.random.default_rng(seed)
    own, common = rng.normal(size=(rows, len(beta))), rng.normal(size=(rows, 1))
    x = np.sqrt(1 - correlation) * own + np.sqrt(correlation) * common
    y = x @ beta + noise * rng.normal(size=rows)
    return generated(x, y, lambda *columns: np.stack(columns, axis=-1) @ beta)
