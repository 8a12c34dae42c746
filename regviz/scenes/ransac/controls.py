"""The settings, generated data and line styles that the RANSAC views share."""

from dataclasses import dataclass

import numpy as np

from regviz.data.dataset import Dataset
from regviz.data.generators import generated
from regviz.data.outliers import OutlierKind
from regviz.errors import InputError, counted
from regviz.panel.colors import GREEN, INDIGO, OLS, RANSAC
from regviz.panel.marks import Dash
from regviz.scenes.common.controls import SEED, noise_setting, rows_setting
from regviz.scenes.common.inputs import Inputs
from regviz.scenes.common.one_or_all import one_or_all
from regviz.scenes.common.page import Generator
from regviz.scenes.common.settings import Choice, Number, Switch


@dataclass(frozen=True)
class Style:
    color: str
    dash: Dash
    width: float


STYLES = {
    "RANSAC": Style(RANSAC, "solid", 3.5),
    "Least squares": Style(OLS, "dot", 2.5),
    "Huber": Style(GREEN, "solid", 1.5),
    "Theil–Sen": Style(INDIGO, "dashdot", 2),
}
KINDS: dict[str, OutlierKind] = {
    "scattered": "scattered",
    "vertical": "vertical",
    "leverage": "leverage cluster",
    "line": "second line",
}

MOST_TERMS = 40

PREDICTOR = one_or_all(all_up_to=MOST_TERMS)
KIND = Choice("kind", "Outliers", "scattered", {k: v.capitalize() for k, v in KINDS.items()})
RIVALS = Switch(
    "rivals", "Huber and Theil–Sen", False, help="scikit-learn's two robust fits.", on_stage=True
)
SAMPLE_SIZE: Number[int | None] = Number(
    "sample",
    "Sample s",
    None,
    1,
    60,
    help="Rows drawn in each trial. Automatic: one for each coefficient.",
)
MAX_TRIALS: Number[int | None] = Number(
    "trials",
    "Trials N",
    None,
    1,
    5_000,
    help="Automatic: enough for a clean sample with p = 1 − 10⁻⁶, given the inlier share found so "
    "far, up to 2,000.",
)

ROWS, NOISE = rows_setting(100), noise_setting(0.5)
SLOPE = Number("slope", "Slope", 1.0, -100.0, 100.0, 0.5)


def _line_data(inputs: Inputs) -> Dataset:
    x_rng, noise_rng = np.random.default_rng(inputs[SEED]).spawn(2)
    x, slope = x_rng.uniform(0, 10, inputs[ROWS]), inputs[SLOPE]
    y = 2 + slope * x + inputs[NOISE] * noise_rng.normal(size=len(x))
    return generated(x, y, lambda x: 2 + slope * x)


GENERATOR = Generator((ROWS, SLOPE, NOISE, SEED), _line_data)


def opening_percent(inputs: Inputs) -> int:
    """Real data is shown as it is until the user asks for outliers."""
    return 45 if inputs.data.generated else 0


def methods_shown(inputs: Inputs) -> list[str]:
    return list(STYLES)[: 4 if inputs[RIVALS] else 2]


def require_sample_size(size: int, terms: int, rows: int) -> None:
    if not terms <= size <= rows:
        raise InputError(
            f"A sample of {counted(size, 'row')} cannot work: it needs one for each of "
            f"{counted(terms, 'coefficient')}, and there are {rows:,} to draw from. Change or "
            "clear “Sample s”."
        )
