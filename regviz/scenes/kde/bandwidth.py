"""The estimate as the bandwidth moves, beside both cross-validation curves."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from regviz.methods.kde import CRITERIA, KERNELS, kde, leave_one_out, pdfs
from regviz.panel import marks
from regviz.panel.colors import KDE, fade
from regviz.panel.scene import Frame, Scene, Sweep, Values
from regviz.panel.shapes import strokes, xy
from regviz.panel.text import number
from regviz.panel.tiles import Chart
from regviz.scenes.common.inputs import Inputs
from regviz.scenes.common.page import View
from regviz.scenes.kde.column import COLUMN, KERNEL, density_generator, observed
from regviz.scenes.kde.curves import (
    COLORS,
    LEAST_SQUARES,
    LIKELIHOOD,
    NAMES,
    Selection,
    chosen_by,
    marker,
    selection_of,
    stacked,
)

MOST_BUMPS = 40
NEAR = 1.5

MATHS = r"""
Put a bump of area $1/n$ on each value and add them up:

$$
\hat f_h(x) = \frac{1}{nh}\sum_{i=1}^n K\!\left(\frac{x - x_i}{h}\right).
$$

For the Gaussian kernel $h$ is the SD; for the others it is the half-width. With $\hat f_{-i}$ the
estimate from the other $n - 1$ values, **likelihood CV** maximises
$\frac1n\sum_i \log \hat f_{-i}(x_i)$ and **least-squares CV** minimises
$\int \hat f^2 - \frac2n\sum_i \hat f_{-i}(x_i)$.

Silverman's rule is $0.9\,s\,n^{-1/5}$ and Scott's is $1.06\,s\,n^{-1/5}$, where $s$ is the smaller
of the SD and the IQR ÷ 1.34. Both assume a roughly normal density. Sheather and Jones estimate the
curvature $\int f''^2$ from the data instead. These are R's `bw.nrd0`, `bw.nrd` and `bw.SJ`.

On tied data, CV takes the best interior optimum whose kernel SD exceeds the median gap between
distinct values. Ties also put ripples in a compact kernel's curve, so there an optimum must smooth
at least half as much as the Gaussian's does. With no such optimum, $h$ comes from Silverman's rule.
"""


def build(inputs: Inputs) -> Scene:
    column, kernel = observed(inputs), inputs[KERNEL]
    sample, points = column.sample, column.points
    selection = selection_of(sample, kernel)
    few = sample.n <= MOST_BUMPS
    charts = {criterion: selection.chart(criterion) for criterion in CRITERIA}
    choices = {
        chosen_by(c): number(curve.best, 3) if curve.is_optimum else "no optimum"
        for c, curve in selection.curves.items()
    }

    def frames(at: Sweep) -> Iterator[Frame]:
        scores = {criterion: selection.scores_at(criterion, at["h"]) for criterion in CRITERIA}
        estimates = pdfs(sample, at["h"], points, kernel)
        for i, h in enumerate(at["h"]):
            shapes = {"estimate": xy(points, estimates[i])}
            if few:
                shapes["bumps"] = strokes(*kde(sample, h, kernel).bumps())
            for criterion, chart in charts.items():
                shapes |= marker(chart, h, scores[criterion][i])
            readouts = {NAMES[c]: number(scores[c][i]) for c in CRITERIA} | choices
            readouts["Kernel SD"] = number(h * KERNELS[kernel].sd, 3)
            yield Frame(shapes, readouts, message=_verdict(selection, h, scores[LIKELIHOOD][i]))

    def tables(at: Values) -> dict[str, pd.DataFrame]:
        estimate = pdfs(sample, [at["h"]], points, kernel)[0]
        jumps = selection.slider.jumps
        left_out = leave_one_out(column.x, at["h"], kernel)
        return {
            "Estimate": pd.DataFrame({"x": points, "density": estimate}),
            "CV curves": selection.table(),
            "Chosen bandwidths": pd.DataFrame({"method": jumps.keys(), "h": jumps.values()}),
            "Fitted rows": pd.DataFrame(
                {"row": column.rows, "x": column.x, "left-out density": left_out}
            ),
        }

    y_axis = column.density_axis(pdfs(sample, [selection.slider.default], points, kernel))
    drawn = [
        column.bars(),
        *([marks.line("bumps", fade(KDE, 0.5), width=1, name="Each point's bump")] if few else []),
        *column.truth_line(),
        marks.line("estimate", KDE, width=3, name="Estimate"),
        column.rug(movable=True),
        *column.beyond(y_axis),
    ]
    about = "The kernel density estimate over a histogram, with the values along the axis."
    fit = Chart(
        "fit",
        "The estimate: drag any point",
        column.axis,
        y_axis,
        drawn,
        about,
        legend=few or bool(column.truth),
    )
    colors = [COLORS[criterion] for criterion in CRITERIA]
    return Scene(
        [fit, *stacked(charts)],
        [selection.slider],
        frames,
        layout=("fit squares", "fit likelihood"),
        widths=(3, 2),
        heights=(7, 8),
        readouts=dict(zip([*NAMES.values(), *choices], 2 * colors, strict=True)),
        notes=[*column.notes, *selection.notes],
        tables=tables,
        recipes=lambda at: [column.recipe(at["h"], kernel)],
    )


def _verdict(selection: Selection, h: float, likelihood: float) -> str:
    curve = selection.curves[LEAST_SQUARES]
    guide = "least-squares CV's choice" if curve.is_optimum else "Silverman's rule"
    if np.isinf(likelihood):
        return (
            "Likelihood CV is −∞: some value has no neighbour in reach, so left out it has "
            "density 0."
        )
    if h < curve.best / NEAR:
        return f"Narrower than {guide}: the estimate follows the accidents of this sample."
    if h > curve.best * NEAR:
        return f"Wider than {guide}: peaks are flattened and valleys are filled in."
    if not curve.is_optimum:
        return "Least-squares CV has no optimum on these values, so the guide is Silverman's rule."
    return f"Close to {guide}: wide enough to calm the noise, narrow enough to keep the shape."


VIEW = View(
    "bandwidth",
    "Bandwidth",
    "Put a bump on every value and add them up. The bumps' width h decides what you see, and CV "
    "can choose it.",
    build,
    MATHS,
    settings=(COLUMN, KERNEL),
    generator=density_generator(30),
    picks="nothing",
)
