"""What cross-validation estimates: one value left out, the two terms, and the true losses."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from regviz.arrays import Floats
from regviz.data.densities import Density
from regviz.experiments.kde_loss import integrated_squared_error, kl_loss
from regviz.methods.kde import KERNELS, least_squares_terms, left_out_logs, pdfs
from regviz.panel import marks
from regviz.panel.axes import Axis
from regviz.panel.colors import AMBER, BLUE, KDE, MUTED, TRUTH, YOURS, fade
from regviz.panel.marks import Mark
from regviz.panel.scene import Frame, Scene, Slider, Sweep, Values
from regviz.panel.shapes import xy
from regviz.panel.text import capitalised, number
from regviz.panel.tiles import Chart
from regviz.scenes.common.inputs import Inputs
from regviz.scenes.common.lines import marker_line, truth_line
from regviz.scenes.common.page import View
from regviz.scenes.kde.column import (
    COLUMN,
    KERNEL,
    Observed,
    density_generator,
    observed,
    spread_over,
)
from regviz.scenes.kde.curves import (
    COLORS,
    LEAST_SQUARES,
    LIKELIHOOD,
    NAMES,
    TILES,
    Selection,
    bandwidth_axis,
    marker,
    selection_of,
    within,
)

MOST_STOPS = 100
LOSS_POINTS = 36
INTEGRAL, LEFT_OUT = "∫ estimate²", "2 × mean score"
NO_TRUTH = "To lay CV over the true error, the truth must be known: choose Generated under Data."

MATHS = r"""
Scored on its own data, an estimate always looks better as $h \to 0$. So each value $x_i$ is scored
by $\hat f_{-i}(x_i)$, the density that the *other* values give it.

The integrated squared error is

$$
\int(\hat f - f)^2 = \int \hat f^2 - 2\int \hat f f + \int f^2 .
$$

The first term can be computed. The second is twice the mean of $\hat f$ at a new value, which
$\frac2n\sum_i \hat f_{-i}(x_i)$ estimates. The third does not depend on $h$. So least-squares CV
$+ \int f^2$ estimates the squared error.

In the same way, the Kullback–Leibler loss is

$$
\int f \log\frac{f}{\hat f} = -\int f\log \hat f - H, \qquad H = -\int f \log f,
$$

so $-$likelihood CV $-\,H$ estimates it. It is infinite for a compact kernel, whose estimate is 0
where $f$ is not, and for a Gaussian kernel when $f$ has no variance.

A sample that happens to fall where $f$ is high shifts a whole CV curve, by about $1/\sqrt n$ and
even below zero. A shift does not move the optimum, and it shrinks as rows are added.
"""


def build(inputs: Inputs) -> Scene:
    column, kernel = observed(inputs), inputs[KERNEL]
    sample, points, shape = column.sample, column.points, KERNELS[kernel]
    selection = selection_of(sample, kernel)
    stops, best = selection.slider.positions, selection.slider.default
    terms = least_squares_terms(sample, stops, kernel)
    y_axis = column.density_axis(pdfs(sample, [best], points, kernel), bars=False)
    against_h = [_terms_chart(selection, terms.integral, 2 * terms.left_out)]
    cv_charts = {} if column.truth else {c: selection.chart(c) for c in NAMES}
    losses = _losses(selection, column.truth) if column.truth else None
    if losses is not None:
        against_h += [_loss_chart(selection, criterion, losses) for criterion in NAMES]

    def frames(at: Sweep) -> Iterator[Frame]:
        h, h_index = np.unique(at["h"], return_inverse=True)
        nearest = np.searchsorted(sample.values[:-1] + sample.gaps / 2, at["left"])
        positions, left_index = np.unique(nearest, return_inverse=True)
        logs = left_out_logs(sample, positions, h, kernel)[h_index, left_index]
        values, widths = sample.values[nearest], at["h"][:, None]
        own = shape.pdf((points - values[:, None]) / widths) / widths
        rests = (sample.n * pdfs(sample, h, points, kernel)[h_index] - own).clip(0) / (sample.n - 1)
        now = least_squares_terms(sample, h, kernel)
        scores = {LEAST_SQUARES: now.score, LIKELIHOOD: selection.scores_at(LIKELIHOOD, h)}
        for k, value, log, rest in zip(h_index, values, logs, rests, strict=True):
            x, height = np.clip(value, *column.axis.limits), np.exp(log)
            shapes = {
                "rest": xy(points, rest),
                "stem": xy((x, x), (0, height)),
                "left": xy(x, 0),
                "score": xy(x, min(height, y_axis.at(0.85)), text=f"Score {number(height, 3)}"),
                "top": xy(x, height),
            } | {f"{chart.key}-h": chart.y.upright(h[k]) for chart in against_h}
            for criterion, chart in cv_charts.items():
                shapes |= marker(chart, h[k], scores[criterion][k])
            readouts = {
                "This point's score": number(height),
                "Its log": number(log),
                INTEGRAL: number(now.integral[k]),
                LEFT_OUT: number(2 * now.left_out[k]),
            } | {NAMES[criterion]: number(score[k]) for criterion, score in scores.items()}
            yield Frame(shapes, readouts)

    def tables(_: Values) -> dict[str, pd.DataFrame]:
        parts = {"integral of square": terms.integral, "mean left-out density": terms.left_out}
        curves = {"CV curves": selection.table().assign(**parts)}
        return curves if losses is None else curves | {"True losses": losses}

    notes = [NO_TRUTH] if losses is None else _infinite_loss(selection, losses)
    return Scene(
        [_left_out_chart(column, y_axis), *against_h, *cv_charts.values()],
        [selection.slider, _value_slider(column)],
        frames,
        layout=("fit terms", "squares likelihood"),
        readouts={"This point's score": YOURS, "Its log": YOURS, INTEGRAL: BLUE, LEFT_OUT: AMBER}
        | {NAMES[criterion]: COLORS[criterion] for criterion in NAMES},
        notes=[*notes, *column.notes, *selection.notes],
        tables=tables,
        recipes=lambda at: [column.recipe(at["h"], kernel)],
    )


def _value_slider(column: Observed) -> Slider:
    values = column.sample.values
    stops = values[spread_over(len(values), MOST_STOPS)]
    return Slider("left", "point left out", stops, stops[len(stops) * 3 // 4])


def _left_out_chart(column: Observed, y_axis: Axis) -> Chart:
    drawn = [
        column.rug(),
        marks.line("rest", KDE, name="Estimate from the other values"),
        marks.line("stem", YOURS, width=2),
        marks.dots("top", YOURS),
        marks.label("score", YOURS, side="top center", size=12, clear=5),
        marks.dots("left", YOURS, size=12, symbol="diamond", drags=("left", None)),
        *column.beyond(y_axis),
    ]
    about = "The estimate from all the values but one, and its height at the one left out."
    return Chart("fit", "Leave one point out; the rest score it", column.axis, y_axis, drawn, about)


def _terms_chart(selection: Selection, integral: Floats, left_out: Floats) -> Chart:
    h, score = selection.slider.positions, selection.scores[LEAST_SQUARES]
    at = np.searchsorted(h, selection.slider.default)
    y_axis = Axis("Term", (-0.8 * left_out[at], 1.5 * left_out[at]), zero_line=True)
    named = max(int(at), len(h) // 3)
    drawn = [marker_line("terms-h", KDE)]
    for values, color, name in (
        (left_out, AMBER, LEFT_OUT),
        (integral, BLUE, INTEGRAL),
        (score, COLORS[LEAST_SQUARES], "Their difference"),
    ):
        place = xy(h[named], values[named], text=name)
        drawn += [
            marks.line(xy(h, within(values, y_axis)), color, name=name),
            marks.label(place, color, side="top left", size=12),
        ]
    about = "The two terms of least-squares CV and their difference, against the bandwidth."
    return Chart("terms", "Least-squares CV's two terms", bandwidth_axis(h), y_axis, drawn, about)


def _losses(selection: Selection, truth: Density) -> pd.DataFrame:
    """Each true loss, beside the CV score that has been shifted to estimate it."""
    stops, sample, kernel = selection.slider.positions, selection.sample, selection.kernel
    chosen = spread_over(len(stops), LOSS_POINTS)
    h = stops[chosen]
    return pd.DataFrame(
        {
            "h": h,
            "squared error": integrated_squared_error(sample, truth, h, kernel),
            "CV + ∫f²": selection.scores[LEAST_SQUARES][chosen] + truth.roughness,
            "KL loss": kl_loss(sample, truth, h, kernel),
            "−CV − entropy": -selection.scores[LIKELIHOOD][chosen] - truth.entropy,
        }
    )


def _loss_chart(selection: Selection, criterion: str, losses: pd.DataFrame) -> Chart:
    names = losses.columns[1:3] if criterion == LEAST_SQUARES else losses.columns[3:]
    h, loss, estimate = (losses[name].to_numpy() for name in ("h", *names))
    best, key = selection.curves[criterion].best, TILES[criterion]
    shown = h >= min(best, h[-2])
    x_axis = bandwidth_axis(h)
    y_axis = Axis.around(capitalised(names[0]), 0, loss[shown], estimate[shown], pad=0.12)
    color, infinite = COLORS[criterion], np.isinf(loss).all()
    truth = "True loss: +∞ at every h" if infinite else f"Dashed: true {names[0]}"
    drawn: list[Mark] = [
        marker_line(f"{key}-h", KDE),
        marks.line(xy(h, within(estimate, y_axis)), fade(color, 0.8), width=3.5, name=names[1]),
        truth_line(xy(h, within(loss, y_axis))),
        marks.label(
            xy(x_axis.at(0.22), y_axis.at(0.88), text=f"Solid: {names[1]}"), color, size=12
        ),
        marks.label(
            xy(x_axis.at(0.22), y_axis.at(0.7), text=truth), MUTED if infinite else TRUTH, size=12
        ),
    ]
    title = f"{NAMES[criterion]} estimates the {names[0]}"
    about = f"The shifted {criterion} score and the true {names[0]}, against the bandwidth."
    return Chart(key, title, x_axis, y_axis, drawn, about)


def _infinite_loss(selection: Selection, losses: pd.DataFrame) -> list[str]:
    if np.isfinite(losses["KL loss"]).any():
        return []
    cause = (
        "a compact kernel's estimate is 0 in the tails, where the truth is not"
        if KERNELS[selection.kernel].compact
        else "from a tail weight of 0.5 the truth has no variance, and Gaussian bumps cannot "
        "cover its tails"
    )
    return [f"The KL loss is +∞ at every h: {cause}. Likelihood CV has nothing finite to estimate."]


VIEW = View(
    "cv",
    "What CV estimates",
    "Score each point by the density that the others give it. Those scores track the true error "
    "without knowing the truth.",
    build,
    MATHS,
    settings=(COLUMN, KERNEL),
    generator=density_generator(400),
    picks="nothing",
)
