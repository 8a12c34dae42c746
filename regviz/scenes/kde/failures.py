"""When cross-validation fails: an outlier, heavy tails, and rounding."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import pandas as pd

from regviz.arrays import Floats
from regviz.methods.kde import (
    CRITERIA,
    BandwidthCurve,
    Sample,
    as_sample,
    bandwidth_grid,
    kde_cv,
    pdfs,
)
from regviz.panel import marks
from regviz.panel.axes import Axis
from regviz.panel.colors import KDE, YOURS, fade
from regviz.panel.scene import Frame, Recipe, Scene, Sweep, Values
from regviz.panel.shapes import Shape, xy
from regviz.panel.text import number
from regviz.panel.tiles import Chart
from regviz.scenes.common.inputs import Inputs
from regviz.scenes.common.page import View
from regviz.scenes.common.settings import Choice
from regviz.scenes.kde.column import (
    COLUMN,
    beyond_marks,
    beyond_shapes,
    curve_points,
    density_generator,
    observed,
    rug_style,
)
from regviz.scenes.kde.curves import (
    COLORS,
    LEAST_SQUARES,
    LIKELIHOOD,
    NAMES,
    TILES,
    TITLES,
    bandwidth_axis,
    choice_marks,
    choice_shapes,
    chosen_by,
    score_axis,
    stacked,
    within,
)
from regviz.scenes.kde.stress import clean_values, stress_of

GRID_POINTS = 48
OVERSMOOTHED = 1.5

FAILURE = Choice(
    "failure",
    "Spoil the data with",
    "outlier",
    {"outlier": "Outlier", "tails": "Tails", "rounding": "Rounding"},
    on_stage=True,
)

MATHS = r"""
**An outlier.** Left out, a value at distance $d$ from the rest has
$\log \hat f_{-i}(x_i) \approx -d^2/2h^2$. That one term has no lower limit, and likelihood CV can
only soften it by widening every bump, to about $h = d/\sqrt n$. In least-squares CV the same value
scores 0 at worst, which changes the mean by one part in $n$.

**Heavy tails** supply such values for ever: the gaps between the outermost do not close as $n$
grows, so likelihood CV's $h$ does not shrink. The slider moves a value with a share $p < 0.1$ of
the rows beyond it $(0.1/p)^w$ times as far from the middle 80%, which stays as it is.

**Rounding** makes ties, and a value left out is still predicted by its twins, with a spike of
height proportional to $1/h$. With the Gaussian kernel, once there are more than about $0.27n$ tied
pairs, least-squares CV goes to $-\infty$ as $h \to 0$. So its lowest score is not used: $h$ is the
best interior optimum above the median gap between distinct values, or else Silverman's rule.
"""


def build(inputs: Inputs) -> Scene:
    column, failure = observed(inputs), inputs[FAILURE]
    clean, notes = clean_values(column)
    unspoiled, stress = as_sample(clean), stress_of(failure, column, clean)
    key, points = stress.slider.key, curve_points(unspoiled, stress.axis)
    extremes = [as_sample(stress.spoil(clean, end)) for end in stress.slider.positions[[0, -1]]]
    ends = np.concatenate([bandwidth_grid(sample, count=2) for sample in (unspoiled, *extremes)])
    grid = np.geomspace(ends.min(), ends.max(), GRID_POINTS)

    def curves_of(sample: Sample) -> dict[str, BandwidthCurve]:
        return {criterion: kde_cv(sample, grid, criterion=criterion) for criterion in CRITERIA}

    before = curves_of(unspoiled)
    charts = {c: _cv_chart(before[c], kde_cv(extremes[1], grid, criterion=c)) for c in CRITERIA}
    y_axis = column.density_axis(pdfs(clean, [before[LEAST_SQUARES].best], points), bars=False)

    def frames(at: Sweep) -> Iterator[Frame]:
        for amount in at[key]:
            x = stress.spoil(clean, amount)
            sample = as_sample(x)
            curves = curves_of(sample)
            h = [curve.best for curve in curves.values()]
            dives = curves[LEAST_SQUARES].score.argmin() == 0
            estimates = pdfs(sample, h, points)
            shapes: dict[str, Shape] = {"rug": xy(x, np.zeros(len(x)))}
            if failure == "tails":
                shapes |= beyond_shapes(sample, stress.axis, y_axis)
            if failure == "outlier":
                shapes["outlier"] = xy(amount, 0, text="Drag me")
            if failure == "rounding" and dives:
                shapes["spikes"] = _spikes(x, grid[0], points, y_axis)
            readouts = {}
            for (criterion, curve), estimate in zip(curves.items(), estimates, strict=True):
                chart = charts[criterion]
                shapes[criterion] = xy(points, estimate)
                shapes[f"{chart.key}-curve"] = xy(grid, within(curve.score, chart.y))
                shapes |= choice_shapes(curve, chart.x, chart.y)
                readouts[chosen_by(criterion)] = number(curve.best, 3) + (
                    "" if curve.is_optimum else " (Silverman)"
                )
                readouts[f"{criterion.capitalize()}: change"] = (
                    f"× {number(curve.best / before[criterion].best, 3)}"
                )
            readouts["Distinct values"] = f"{len(sample.values):,} of {len(x):,}"
            yield Frame(shapes, readouts, message=_verdict(failure, before, curves, dives))

    def tables(at: Values) -> dict[str, pd.DataFrame]:
        x = stress.spoil(clean, at[key])
        scores = {
            NAMES[criterion]: curve.score for criterion, curve in curves_of(as_sample(x)).items()
        }
        return {
            "Spoiled values": pd.DataFrame({"x": x}),
            "CV curves": pd.DataFrame({"h": grid} | scores),
        }

    def recipes(at: Values) -> list[Recipe]:
        spoiled = replace(column, x=stress.spoil(clean, at[key]))
        curves = curves_of(as_sample(spoiled.x))
        return [spoiled.recipe(curve.best, "gaussian") for curve in curves.values()]

    drawn = [
        *(beyond_marks() if failure == "tails" else column.truth_line()),
        marks.line(LEAST_SQUARES, COLORS[LEAST_SQUARES], width=3, name=NAMES[LEAST_SQUARES]),
        marks.line(LIKELIHOOD, COLORS[LIKELIHOOD], dash="dashdot", name=NAMES[LIKELIHOOD]),
        marks.dots("rug", **rug_style(len(clean))),
    ]
    if failure == "rounding":
        drawn.insert(0, marks.line("spikes", fade(KDE, 0.45), width=1, name="Lowest score"))
    if failure == "outlier":
        drawn += [
            marks.dots("outlier", YOURS, size=16, drags=(key, None)),
            marks.label("outlier", YOURS, side="top center", clear=9),
        ]
    about = "The estimates at the bandwidths that least-squares CV and likelihood CV choose."
    fit = Chart("fit", stress.title, stress.axis, y_axis, drawn, about, legend=True)
    labels = {c: (chosen_by(c), f"{c.capitalize()}: change") for c in CRITERIA}
    return Scene(
        [fit, *stacked(charts)],
        [stress.slider],
        frames,
        layout=("fit squares", "fit likelihood"),
        widths=(3, 2),
        heights=(7, 8),
        readouts={label: COLORS[c] for c in CRITERIA for label in labels[c]},
        notes=notes,
        tables=tables,
        recipes=recipes,
    )


def _spikes(x: Floats, h: float, points: Floats, y_axis: Axis) -> Shape:
    """The estimate at a tiny h, traced through each value so that no spike is missed."""
    at = np.union1d(points, x)
    return xy(at, within(pdfs(x, [h], at)[0], y_axis))


def _cv_chart(before: BandwidthCurve, worst: BandwidthCurve) -> Chart:
    criterion, y_axis = before.criterion, score_axis(before, worst)
    key, color = TILES[criterion], COLORS[criterion]
    unspoiled = xy(before.grid, within(before.score, y_axis))
    drawn = [
        marks.line(unspoiled, fade(color, 0.6), width=1.3, dash="dot", name="Before"),
        marks.line(f"{key}-curve", color, name=NAMES[criterion]),
        *choice_marks(criterion),
    ]
    about = f"The {criterion} score against the bandwidth; dotted, before the data was spoiled."
    title = f"{TITLES[criterion]} (dotted: before)"
    return Chart(key, title, bandwidth_axis(before.grid), y_axis, drawn, about)


def _verdict(
    failure: str, before: dict[str, BandwidthCurve], curves: dict[str, BandwidthCurve], dives: bool
) -> str:
    if failure != "rounding" and curves[LIKELIHOOD].best > OVERSMOOTHED * before[LIKELIHOOD].best:
        return (
            "Likelihood CV oversmooths, to give the loneliest values some density. Least-squares "
            "CV gives up on them."
        )
    if not curves[LEAST_SQUARES].is_optimum:
        return (
            "Least-squares CV has no optimum wider than the gaps between values, so Silverman's "
            "rule stands in."
        )
    if dives:
        return (
            "Ties make least-squares CV dive as h → 0. Its lowest score is a row of spikes, so "
            "the interior optimum is used."
        )
    return "So far, both kinds of CV cope. Move the slider to the right."


VIEW = View(
    "failures",
    "When CV fails",
    "Each kind of CV has a weak spot: far values mislead likelihood CV, and ties mislead "
    "least-squares CV.",
    build,
    MATHS,
    settings=(COLUMN, FAILURE),
    generator=density_generator(100, flaws=False),
    picks="nothing",
)
