"""Settings and generators that several pages use."""

from typing import Literal

import numpy as np

from regviz.data.generators import curve_data, linear_data
from regviz.scenes.common.inputs import Inputs
from regviz.scenes.common.page import Generator
from regviz.scenes.common.settings import Choice, Column, Number

MAX_GENERATED_ROWS = 20_000

SEED = Number("seed", "Seed", 0, 0, 999_999)
FOLDS = Choice("folds", "CV folds", "10", {"5": "5", "10": "10", "loo": "Leave one out"})
TRUTH_LABELS = {"linear": "Linear", "mild": "Mildly curved", "wavy": "Strongly curved"}


def folds_of(inputs: Inputs) -> int | Literal["loo"]:
    return "loo" if inputs[FOLDS] == "loo" else int(inputs[FOLDS])


def numeric_predictors(inputs: Inputs) -> list[str]:
    """Columns that can stand on an axis, the model's own predictors first, then the strongest."""
    spec = inputs.spec
    ranked = inputs.data.ranked_predictors(spec.target)
    chosen = set(spec.predictors)
    return sorted((c for c in ranked if c not in spec.categorical), key=lambda c: c not in chosen)


def other_predictors(inputs: Inputs) -> list[str]:
    return [column for column in numeric_predictors(inputs) if column != inputs.values.get(X1)]


X1 = Column(
    "x1",
    "Predictor",
    "",
    numeric_predictors,
    "This view needs a predictor of numbers or dates beside the target. Choose other data.",
)
X2 = Column(
    "x2",
    "Second predictor",
    "",
    other_predictors,
    "This view needs two predictors of numbers or dates. Choose other data, or generated data.",
)


def rows_setting(default: int, most: int = MAX_GENERATED_ROWS) -> Number[int]:
    return Number("rows", "Rows", default, 3, most)


def noise_setting(default: float) -> Number[float]:
    return Number("noise", "Noise SD", default, 0.0, 100.0, 0.1)


def curve_generator(truth: str, rows: int, noise: float) -> Generator:
    """One predictor and a choice of true curves; the arguments are the defaults."""
    shape = Choice("truth", "True curve", truth, TRUTH_LABELS)
    size, spread = rows_setting(rows), noise_setting(noise)
    return Generator(
        (shape, size, spread, SEED), lambda i: curve_data(i[shape], i[size], i[spread], i[SEED])
    )


def linear_generator(predictors: int, rows: int, noise: float) -> Generator:
    """Correlated predictors, of which the first four matter; the arguments are the defaults."""
    size, spread = rows_setting(rows, most=5_000), noise_setting(noise)
    width = Number("predictors", "Predictors", predictors, 1, 1_000)
    correlation = Number("correlation", "Correlation", 0.3, 0.0, 0.999, 0.1)
    beta = np.pad([3, -2, 1.5, 1], (0, 1_000))
    return Generator(
        (size, spread, SEED, width, correlation),
        lambda i: linear_data(beta[: i[width]], i[size], i[spread], i[correlation], i[SEED]),
    )
