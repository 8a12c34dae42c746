"""Predict: the chosen model refitted on all rows, with what its intervals rest on."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
import pandas as pd

from regviz.methods.comparison import NAMES, Predictor
from regviz.methods.comparison.experience import Levels, Span
from regviz.panel import marks
from regviz.panel.axes import DAY, Axis
from regviz.panel.colors import DATA
from regviz.panel.scene import Frame, Scene
from regviz.panel.shapes import boxes, segments, xy
from regviz.panel.text import clipped, number
from regviz.panel.tiles import Chart, Sheet
from regviz.scenes.common.inputs import Inputs
from regviz.scenes.common.page import View
from regviz.scenes.common.settings import Choice
from regviz.scenes.compare.shared import (
    COLORS,
    GENERATOR,
    MODEL,
    SETTINGS,
    chosen_method,
    compared,
    forecast_notes,
    recipe_of,
    refitted,
    tuning_text,
)

LEVEL = Choice("level", "Prediction interval", "95", {v: f"{v}%" for v in ("80", "90", "95", "99")})

MATHS = r"""
The chosen method is tuned once more, under the same kind of folds, and fitted on all the rows.

**Least squares** has an exact interval, if the errors are independent and normal with one SD:

$$
\hat y_0 \pm t_{n-p}\, \hat\sigma \sqrt{1 + x_0^\top (X^\top X)^{-1} x_0} .
$$

**Every other model** takes its interval from the sizes of its $n$ out-of-fold residuals. At level
$\ell$ it reaches as far as the $\lceil \ell (n + 1) \rceil$-th smallest, so 95% needs 19 rows. It
has one width everywhere, and holds on average over rows like those already seen.

With a logged target both are made on the log scale and turned back with exp, so the prediction is
a median and the interval is a ratio either way.

**Flags.** A row is an extrapolation if a predictor lies outside the range fitted or, where least
squares can be fitted, if its leverage is above that of every row fitted. A category that the
model never saw is taken as the baseline. No interval can be trusted for such rows.
"""


@dataclass(frozen=True, eq=False, kw_only=True)
class PredictScene(Scene):
    """A scene with the model behind it. New rows never enter it, as tabs may share it."""

    predictor: Predictor
    level: float


def build(inputs: Inputs) -> PredictScene:
    model, comparison = compared(inputs)
    predictor, level = refitted(inputs, model, comparison), int(inputs[LEVEL]) / 100
    method, tuning = predictor.method, tuning_text(predictor.fitted.parameters)
    score = comparison.scores[method]
    readouts = {
        "Predicts": clipped(model.spec.target, 20),
        "Model": ", ".join(filter(None, [NAMES[method], tuning])),
        "Refitted on": f"{len(model.y):,} rows",
        "Held-out RMSE": f"{number(score.rmse, 3)} ± {number(score.se, 2)}",
        f"{inputs[LEVEL]}% interval": _interval_text(predictor, level),
    }
    notes = [*chosen_method(inputs, comparison)[1], *forecast_notes(inputs)]
    notes += [*comparison.notes, *model.notes, *predictor.fitted.notes]
    if method != "mean" and not comparison.verdict.beats_mean:
        notes.insert(0, "No model was clearly better than the mean, so trust these no further.")
    if method != "ols" and predictor.reach(level) is None:
        notes.insert(0, "Too few rows were held out for this interval. Lower its level.")
    seen = [[known.column, _seen_text(known)] for known in predictor.seen]
    return PredictScene(
        [
            _residual_chart(predictor, level, model.spec.target_name),
            Sheet("seen", "What the model has seen", ("Predictor", "Values"), seen),
        ],
        frames=lambda _: [Frame(readouts=readouts)],
        widths=(3, 2),
        readouts={"Model": COLORS[method]},
        notes=notes,
        tables=lambda _: {
            "Out-of-fold residuals": pd.DataFrame(
                {"row": model.rows[comparison.scored], "residual": predictor.residuals}
            )
        },
        recipes=lambda _: [recipe_of(inputs, model, predictor)],
        predictor=predictor,
        level=level,
    )


def _interval_text(predictor: Predictor, level: float) -> str:
    reach = predictor.reach(level)
    if predictor.method == "ols" or reach is None:
        return predictor.interval_kind(level)
    if predictor.log_target:
        return f"×/÷ {number(np.exp(min(reach, 700)), 3)}, out of fold"
    return f"± {number(reach, 3)}, out of fold"


def _residual_chart(predictor: Predictor, level: float, target: str) -> Chart:
    residuals, reach = predictor.residuals, predictor.reach(level)
    color = COLORS[predictor.method]
    edge = min(np.abs(residuals).max(), 3 * (reach or np.inf)) or 1.0
    edges = np.linspace(-edge, edge, 2 * int(np.clip(len(residuals) ** 0.5, 4, 25)) + 2)
    counts = np.histogram(np.clip(residuals, -edge, edge), edges)[0]
    x = Axis.around(f"Observed − predicted {clipped(target, 30)}", edges, pad=0.03)
    y = Axis("Rows", (0, 1.3 * counts.max()))
    drawn = [marks.area(boxes(edges[:-1], 0, edges[1:], counts), DATA, opacity=0.45, outline=0.5)]
    if reach is not None:
        ends, inside = [-reach, reach], f"{level:.0%} lie within ± {number(reach, 3)}"
        drawn += [
            marks.area(boxes(-reach, 0, reach, y.at(1)), color, opacity=0.08),
            marks.line(segments(ends, 0, ends, y.at(1)), color, width=2, dash="dash"),
            marks.label(xy(0, y.at(0.89), text=inside), color, side="middle center"),
        ]
    about = "A histogram of the errors on held-out rows."
    return Chart("residuals", "Its errors on rows it had not seen", x, y, drawn, about)


def _seen_text(known: Span | Levels) -> str:
    if isinstance(known, Levels):
        return clipped(", ".join(known.levels), 60)
    ends = np.array([known.low, known.high])
    if known.dates:
        return " to ".join(map(str, (ends * DAY).astype("datetime64[s]").astype("datetime64[D]")))
    # As they would be typed, and so that a year does not read as 1,953.
    return " to ".join(f"{end:z.{6 if end % 1 else 15}g}".replace("-", "−") for end in ends)


VIEW = View(
    "predict",
    "Predict",
    "The chosen model is refitted on all the rows. Type or upload new rows below to predict them.",
    build,
    MATHS,
    settings=(MODEL, LEVEL, *SETTINGS[1:]),
    generator=GENERATOR,
    example="auto",
)
