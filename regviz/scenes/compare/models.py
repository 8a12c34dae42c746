"""Models: every method on the same folds, and whether the winner's lead is real."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from regviz.data.spec import Model
from regviz.methods.comparison import NAMES, Comparison
from regviz.panel import marks
from regviz.panel.axes import Axis
from regviz.panel.colors import DATA, INK, MUTED, fade
from regviz.panel.scene import Frame, Scene, Slider, Sweep
from regviz.panel.shapes import Shape, segments, xy
from regviz.panel.text import clipped, number
from regviz.panel.tiles import Chart, Rows, Sheet
from regviz.scenes.common.inputs import Inputs
from regviz.scenes.common.page import View
from regviz.scenes.common.scatter import dot_style, drawn_rows
from regviz.scenes.compare.fold_chart import fold_band, fold_chart
from regviz.scenes.compare.shared import (
    COLORS,
    GENERATOR,
    GROUP,
    SETTINGS,
    SYMBOLS,
    TIME,
    chosen_method,
    compared,
    forecast_notes,
    recipe_of,
    refitted,
    tuning_text,
)

COLUMNS = ("Model", "RMSE ± SE", "MAE", "R²", "Behind by", "Tuned in fold")

MATHS = r"""
**Nested folds.** Each fold is predicted by models that never saw it. Within the remaining rows,
five inner folds of the same kind choose the degree, λ or k, and the scaling and RANSAC's threshold
come from those rows too. The degree is at most 3 (8 with one or two numeric predictors) and k at
most 100. Grouped folds never part a group. In time order the earlier half of the
times only trains, and each later block is predicted from what came before it.

**Scores.** RMSE, MAE and $R^2 = 1 - \sum (y_i - \hat y_i)^2 / \sum (y_i - \bar y)^2$ pool all the
held-out rows, so $R^2$ can be negative. The SE comes from the spread of the $K$ folds' errors.

**The verdict.** A hard fold is hard for every model, so overlapping error bars say little. The
winner is judged by paired differences $d_k = (r_k - w_k) / (r_k + w_k)$, where $w_k$ is its RMSE on
fold $k$ and $r_k$ a rival's. Folds count by their size; for equal ones,

$$
t = \frac{\bar d}{s_d \sqrt{\dfrac{1}{K} + \dfrac{1}{K-1}}} .
$$

The second term, from Nadeau and Bengio, allows for folds sharing their training rows. The best of
$m$ models looks good partly by luck, so the one-sided $p$, on $K - 1$ degrees of freedom, is
multiplied by $m - 1$. A lead is *clear* if that is below 0.05. A lead within the noise is not
proof that two models are equally good: there may just be too few rows to tell.
"""


def build(inputs: Inputs) -> Scene:
    model, comparison = compared(inputs)
    method, stand_in = chosen_method(inputs, comparison)
    score, color, count = comparison.scores[method], COLORS[method], comparison.split.count
    observed, predicted = comparison.observed, score.predicted
    drawn = drawn_rows(observed, predicted)
    errors = _error_chart(comparison, model.spec.target)
    folds = fold_chart(comparison, clipped(inputs[GROUP] or inputs[TIME], 14))
    fold_rmse = np.array([comparison.scores[m].fold_rmse for m in comparison.ranking])
    fold_rmse = np.minimum(fold_rmse, errors.x.limits[1])

    def frames(at: Sweep) -> Iterator[Frame]:
        for fold in at["fold"].astype(int) - 1:
            held = drawn[comparison.folds[drawn] == fold]
            shapes = {
                "held": xy(observed[held], predicted[held]),
                "paired": xy(fold_rmse[:, fold], np.arange(len(fold_rmse))),
                "band": fold_band(folds, fold + 1),
            }
            held_out = np.count_nonzero(comparison.folds == fold)
            yield Frame(
                shapes,
                sheets={"scores": _score_rows(comparison, fold)},
                readings={"fold": f"{held_out:,} held out"},
                message=comparison.verdict.sentence,
            )

    target = clipped(model.spec.target, 30)
    # Wild predictions would squeeze all the others into a line.
    reach = 2 * np.ptp(observed)
    bounded = np.clip(predicted, observed.min() - reach, observed.max() + reach)
    x, y = (Axis.around(f"{a} {target}", observed, bounded) for a in ("Observed", "Predicted"))
    rows = [f"Row {row}" for row in model.rows[comparison.scored[drawn]]]
    size = dot_style(len(drawn))["size"]
    scatter = Chart(
        "predicted",
        f"{NAMES[method]}: out-of-fold predictions",
        x,
        y,
        [
            marks.line(xy(x.limits, x.limits), MUTED, width=1.4, dash="dash"),
            marks.label(
                xy(x.at(0.95), x.at(0.95), text="perfect"), MUTED, side="middle left", clear=9
            ),
            marks.dots(
                xy(observed[drawn], predicted[drawn], text=rows), fade(DATA, 0.4), size=size
            ),
            marks.dots("held", color, size=size + 2, symbol="diamond"),
        ],
        "Predicted against observed. Diamonds are the rows that this fold holds out.",
    )
    notes = [*stand_in, *forecast_notes(inputs), *_unfitted_notes(comparison)]
    notes += [*comparison.notes, *model.notes]
    if inputs[GROUP] in model.X.encoder.levels:
        notes.append(f"“{inputs[GROUP]}” is a predictor too, but a held-out group’s level is new.")
    if len(drawn) < len(observed):
        notes.append(f"Drawn: {len(drawn):,} of the {len(observed):,} rows scored.")
    if beyond := np.count_nonzero(bounded != predicted):
        notes.append(f"Predictions too far out to draw: {beyond:,}. The scores count them.")
    return Scene(
        [Sheet("scores", "Held-out error, best first", COLUMNS), scatter, errors, folds],
        [Slider("fold", "fold", np.arange(1, count + 1), 1, whole=True, play=True)],
        frames,
        layout=("scores scores predicted", "errors folds predicted"),
        widths=(3.6, 2.3, 3.6),
        heights=(1.05, 1),
        notes=notes,
        tables=lambda _: _tables(model, comparison),
        recipes=lambda _: [recipe_of(inputs, model, refitted(inputs, model, comparison))],
    )


def _score_rows(comparison: Comparison, fold: int) -> Rows:
    rows, best = [], comparison.scores[comparison.verdict.winner].rmse
    for method in comparison.ranking:
        score, lead = comparison.scores[method], comparison.verdict.leads.get(method)
        behind = "winner"
        if lead:
            gap = number(max(score.rmse - best, 0), 2) if lead.t else "0"
            behind = f"{gap}, {'clear' if lead.clear else 'noise'}"
        r2 = f"{score.r2:z.3f}".replace("-", "−") if score.r2 > -100 else "< −100"
        errors = f"{number(score.rmse, 3)} ± {number(score.se, 2)}", number(score.mae, 3), r2
        rows.append([NAMES[method], *errors, behind, tuning_text(score.tuned[fold])])
    return rows + [[NAMES[method], "not fitted", "", "", "", ""] for method in comparison.unfitted]


def _unfitted_notes(comparison: Comparison) -> list[str]:
    """Each reason once, after the models that it rules out."""
    names: dict[str, list[str]] = {}
    for method, reason in comparison.unfitted.items():
        names.setdefault(reason, []).append(NAMES[method])
    return [f"{', '.join(models)}: not fitted. {reason}" for reason, models in names.items()]


def _error_chart(comparison: Comparison, target: str) -> Chart:
    scores = [comparison.scores[method] for method in comparison.ranking]
    # Anything far worse than the mean stands at the edge, so that the contest stays legible.
    edge = 3 * comparison.scores["mean"].fold_rmse.max()
    ends = [[max(s.rmse - s.se, 0), s.rmse + s.se, *s.fold_rmse] for s in scores]
    x = Axis.around(f"RMSE of {clipped(target)}", np.minimum(ends, edge))
    drawn = [marks.line("paired", MUTED, width=1.2, dash="dot")]
    for line, (method, score) in enumerate(zip(comparison.ranking, scores, strict=True)):
        low, middle, high = np.minimum(score.rmse + score.se * np.array([-1, 0, 1]), x.limits[1])
        drawn += [
            marks.line(_whisker(low, high, line), COLORS[method], width=2),
            marks.dots(xy(middle, line, text=number(score.rmse)), COLORS[method], size=6),
        ]
    drawn.append(marks.dots("paired", INK, size=7, symbol="diamond-open"))
    names = {float(line): NAMES[method] for line, method in enumerate(comparison.ranking)}
    y = Axis("", (len(scores) - 0.4, -0.6), ticks=names)
    return Chart("errors", "RMSE ± SE, and ◇ this fold’s", x, y, drawn, comparison.verdict.sentence)


def _whisker(low: float, high: float, line: int) -> Shape:
    up, down = line - 0.25, line + 0.25
    return segments([low, low, high], [up, line, up], [low, high, high], [down, line, down])


def _tables(model: Model, comparison: Comparison) -> dict[str, pd.DataFrame]:
    scores = comparison.scores
    by_fold = [
        {"model": NAMES[method], "fold": fold + 1, "rmse": score.fold_rmse[fold]}
        | {key: value for key, value in tuned.items() if key in SYMBOLS}
        for method, score in scores.items()
        for fold, tuned in enumerate(score.tuned)
    ]
    by_row = {
        "row": model.rows[comparison.scored],
        "fold": comparison.folds + 1,
        "observed": comparison.observed,
    } | {NAMES[method]: score.predicted for method, score in scores.items()}
    return {
        "Scores": comparison.to_frame().reset_index(),
        "Each fold": pd.DataFrame(by_fold),
        "Out-of-fold predictions": pd.DataFrame(by_row),
    }


VIEW = View(
    "models",
    "Models",
    "Every method is tuned without the rows it is tested on. A winner counts only if its lead is "
    "larger than the noise.",
    build,
    MATHS,
    settings=SETTINGS,
    generator=GENERATOR,
    example="auto",
)
