"""The cross-validation curve, drawn the same way on every page."""

from dataclasses import replace

import numpy as np

from regviz.methods.cross_validation import CVCurve
from regviz.panel import marks
from regviz.panel.axes import Axis
from regviz.panel.colors import INK
from regviz.panel.marks import Mark
from regviz.panel.shapes import band, xy


def cv_marks(
    curve: CVCurve, color: str, places: np.ndarray | None = None, *, simpler: str = "right"
) -> list[Mark]:
    """The score ± 1 SE with its minimum and one-SE choice, at ``places`` if not at the grid.

    ``simpler`` is the side of the chart where the simpler models are.
    """
    richer = "left" if simpler == "right" else "right"
    x = curve.grid if places is None else places
    best, one_se = (int(np.argmax(curve.grid == value)) for value in (curve.best, curve.one_se))
    lowest, simplest = (xy(x[i], curve.score[i]) for i in (best, one_se))
    return [
        marks.area(band(x, curve.score - curve.se, curve.score + curve.se), color),
        marks.line(xy(x, curve.score), color, name="CV error"),
        marks.dots(lowest, INK, size=10, symbol="diamond-open"),
        marks.label(lowest | {"text": ["min"]}, side=f"bottom {richer}", size=12, clear=4),
        marks.dots(simplest, INK, size=7, symbol="square"),
        marks.label(simplest | {"text": ["1 SE"]}, side=f"bottom {simpler}", size=12, clear=3),
    ]


def cv_axis(title: str, *curves: CVCurve) -> Axis:
    """An error axis, logarithmic where the worst error would flatten the rest."""
    scores = np.concatenate([curve.score for curve in curves])
    errors = np.concatenate([curve.se for curve in curves])
    log = bool(scores.max() > 6 * scores.min() > 0)
    low = np.maximum(scores - errors, scores / 2)
    axis = Axis.around(title, low, scores + errors, pad=0.04, log=log)
    return replace(axis, limits=(axis.at(-0.2), axis.at(1)))  # the labels go below the curve


def cv_jumps(curve: CVCurve) -> dict[str, float]:
    return {"CV minimum": curve.best, "One SE": curve.one_se}
