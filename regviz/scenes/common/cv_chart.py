"""The cross-validation curve, drawn the same way on every page."""

from typing import Literal

import numpy as np

from regviz.arrays import Floats
from regviz.methods.cross_validation import CVCurve
from regviz.panel import marks
from regviz.panel.axes import Axis
from regviz.panel.colors import INK, MUTED
from regviz.panel.marks import Mark
from regviz.panel.shapes import Shape, band, xy
from regviz.panel.text import number
from regviz.scenes.common.lines import marker_line

TRAINING = MUTED
ERROR_TITLE = "Mean squared error"
# An error this many times the least is plainly bad; showing more would flatten the choice.
WILD = 30

Side = Literal["left", "right"]


def cv_axis(
    title: str, *curves: CVCurve, training: Floats | None = None, simpler: Side = "right"
) -> Axis:
    """An error axis, logarithmic where the worst error would flatten the rest.

    ``simpler`` is the end of the grid where the simpler models are, whose error is always in view.
    """
    scores = np.concatenate([curve.score for curve in curves])
    errors = np.concatenate([curve.se for curve in curves])
    simplest = np.argmax if simpler == "right" else np.argmin
    least = float(scores.min())
    top = max(WILD * least, *(float(c.score[simplest(c.grid)]) for c in curves))
    top = min(top, float(scores.max()))
    log = top > 6 * least > 0
    ends = np.clip([scores - errors, scores + errors], least / 2, 1.25 * top)
    axis = Axis.around(title, ends, pad=0.08, log=log)
    low = axis.at(-0.16)  # the labels go below the curve
    if training is not None:
        low = min(low, max(0.8 * training.min(), least / 10) if log else -np.inf)
    return Axis(title, (float(max(low, -0.04 * axis.at(1))), axis.at(1)), log)


def cv_marks(
    curve: CVCurve, color: str, y: Axis, places: Floats | None = None, *, simpler: Side = "right"
) -> list[Mark]:
    """The score ± 1 SE with its minimum and one-SE choice, at ``places`` if not at the grid."""
    x = curve.grid if places is None else places
    best, one_se = (int(np.argmax(curve.grid == value)) for value in (curve.best, curve.one_se))
    lowest, simplest = (xy(x[i], curve.score[i]) for i in (best, one_se))
    # A label near an end of the curve points inwards, so that the chart's edge does not cut it.
    along = np.argsort(np.argsort(x if places is None else curve.grid)) / max(len(x) - 1, 1)
    inwards = np.select([along < 0.06, along > 0.94], ["right", "left"], "")
    richer = "left" if simpler == "right" else "right"
    # Where the SE is as large as the score, the band would flood a log axis on its way to 0.
    lower = np.maximum(curve.score - curve.se, curve.score / 5 if y.log else 0)
    spread = band(x, y.near(lower), y.near(curve.score + curve.se))
    return [
        marks.area(spread, color),
        marks.line(xy(x, y.near(curve.score)), color, name="CV"),
        marks.dots(lowest, INK, size=10, symbol="diamond-open"),
        marks.label(
            lowest | {"text": ["min"]}, side=f"top {inwards[best] or richer}", size=12, clear=5
        ),
        marks.dots(simplest, INK, size=7, symbol="square"),
        marks.label(
            simplest | {"text": ["1 SE"]}, side=f"bottom {inwards[one_se] or simpler}", size=12
        ),
    ]


def error_marks(
    curve: CVCurve, training: Floats, color: str, y: Axis, slider: str, *, simpler: Side = "right"
) -> list[Mark]:
    """Training and CV error, with a handle for the ``slider``. ``error_shapes`` moves them."""
    fitted = xy(curve.grid, y.near(training))
    return [
        marker_line("marker", color),
        marks.line(fitted, TRAINING, width=2, dash="dash", name="Training"),
        *cv_marks(curve, color, y, simpler=simpler),
        marks.dots("training", TRAINING, size=8),
        marks.dots("cv", color, size=11, drags=(slider, None)),
    ]


def error_shapes(y: Axis, place: float, training: float, held_out: float) -> dict[str, Shape]:
    low, high = y.near([training, held_out])
    return {"marker": y.upright(place), "training": xy(place, low), "cv": xy(place, high)}


def error_readouts(training: float, held_out: float) -> dict[str, str]:
    return {"Training MSE": number(training), "CV MSE": number(held_out)}


def error_colors(color: str) -> dict[str, str]:
    return {"Training MSE": TRAINING, "CV MSE": color}


def cv_jumps(curve: CVCurve) -> dict[str, float]:
    return {"CV min": curve.best, "CV 1 SE": curve.one_se}
