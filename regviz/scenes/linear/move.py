"""Move the points: the fit follows, and Cook's distance shows which point has most say."""

from dataclasses import replace

import numpy as np

from regviz.methods.line_loss import line_loss
from regviz.methods.ols import OLSFit
from regviz.panel import marks
from regviz.panel.axes import Axis
from regviz.panel.colors import DATA, MUTED, OLS, VERMILION, fade
from regviz.panel.scene import Frame, Scene
from regviz.panel.shapes import segments, xy
from regviz.panel.text import number
from regviz.panel.tiles import Chart
from regviz.scenes.common.controls import X1
from regviz.scenes.common.inputs import Inputs
from regviz.scenes.common.page import View
from regviz.scenes.common.scatter import Scatter, scatter_of
from regviz.scenes.linear.lines import POINTS, fit_tables, fitted_marks, line_fit, shown

ROOM_TO_DRAG = 0.25
MOST_STICKS = 150

MATHS = r"""
The fitted values are $\hat Y = HY$ with $H = X (X^\top X)^{-1} X^\top$. Raise one point by 1 and
the line at that point rises by its **leverage**

$$
h_i = \frac1n + \frac{(x_i - \bar x)^2}{\sum_j (x_j - \bar x)^2}
$$

A point at $\bar x$ can lift the line but cannot tilt it. A far one can take the line with it, and
then has a small residual.

**Cook's distance** is how far all the fitted values move when point $i$ is left out. With $p = 2$
coefficients, and a value above 1 as the usual alarm,

$$
D_i = \frac{e_i^2}{p\,\hat\sigma^2} \cdot \frac{h_i}{(1 - h_i)^2}
$$

**By mouse or touch:** drag a point; double-click to add or delete one. **By keyboard:** tab to the
chart, choose a point with Page Up and Page Down, and move it with the arrow keys; Enter adds one,
Delete removes it and Control Z undoes. Edits apply to a copy, never to your data.
"""


def build(inputs: Inputs) -> Scene:
    points = scatter_of(inputs, inputs[X1], pad=ROOM_TO_DRAG)
    fit = line_fit(points)
    loss = line_loss(fit)
    drawn = fitted_marks(fit, points.x_axis, prediction=False)
    if inputs.edits:
        ends = points.x_axis.span(2)
        before = line_fit(scatter_of(replace(inputs, edits=()), inputs[X1])).predict(ends)
        drawn.append(marks.line(xy(ends, before), MUTED, width=1.6, dash="dash", name="Unedited"))
    if fit.n <= MOST_STICKS:
        sticks = segments(points.x, points.y, points.x, fit.fitted)
        drawn.append(marks.line(sticks, fade(DATA, 0.45), width=1))
    chart = Chart(
        "points",
        "Drag a point",
        points.x_axis,
        points.y_axis,
        [*drawn, points.dots(movable=True)],
        "Movable points, and the least-squares line with its confidence band.",
        legend=True,
    )
    readouts = {
        "Slope": shown(None if fit.aliased else loss.slope),
        "Intercept": shown(None if fit.aliased else loss.intercept),
        "R²": shown(fit.r2, 3),
        "Residual SE": shown(fit.sigma),
        "RSS": number(fit.rss),
        "Points": f"{fit.n:,}",
    }
    frame = Frame(readouts=readouts, message=_most_say(points, fit))
    return Scene(
        [chart, _influence(points, fit)],
        frames=lambda _: [frame],
        widths=(2, 1),
        readouts={"Slope": OLS, "Intercept": OLS},
        notes=[*points.notes, *fit.notes],
        tables=lambda _: fit_tables(fit, points.rows),
        recipes=lambda _: [points.recipe("ols")],
    )


def _influence(points: Scatter, fit: OLSFit) -> Chart:
    some = points.drawn
    x, cook = points.x[some], fit.cooks_distance[some]
    top = 1.2 * max(1.0, np.nan_to_num(cook).max())
    alarm = xy(points.x_axis.limits[0], 1, text="Influential")
    drawn = [
        marks.line(points.x_axis.level(1), VERMILION, width=1.2, dash="dot"),
        marks.label(alarm, VERMILION, side="top right", size=12),
        marks.line(segments(x, 0, x, cook), fade(DATA, 0.6), width=1.5),
        marks.dots(xy(x, cook, rows=points.rows[some]), size=7 if len(x) <= MOST_STICKS else 4),
    ]
    if (forced := some[fit.leverage[some] == 1]).size:  # no distance, but the most say of all
        alone = xy(points.x[forced], [0.92 * top] * len(forced), text=["Leverage 1"] * len(forced))
        side = "left" if points.x[forced[0]] > points.x_axis.at(0.5) else "right"
        drawn += [
            marks.line(segments(alone["x"], 0, alone["x"], alone["y"]), VERMILION, dash="dash"),
            marks.label(alone, VERMILION, side=f"middle {side}", size=12, clear=5),
        ]
    y_axis = Axis("Cook's distance", (-0.03 * top, top))
    about = "Each point's Cook's distance against its place along the predictor."
    return Chart("influence", "Each point's say in the fit", points.x_axis, y_axis, drawn, about)


def _most_say(points: Scatter, fit: OLSFit) -> str:
    if fit.exact:
        return "The line passes through every point. Move one off it, or add another."
    forced = fit.leverage == 1
    at = int((forced if forced.any() else fit.cooks_distance).argmax())
    name = f"Row {points.rows[at]}" if points.rows[at] > 0 else "An added point"
    if forced[at]:
        return f"{name} alone sets the slope: its leverage is 1, so the line follows it anywhere."
    cook, leverage = number(fit.cooks_distance[at], 2), number(fit.leverage[at], 2)
    return f"{name} has the most say: Cook's distance {cook}, leverage {leverage}."


VIEW = View(
    "move",
    "Move the points",
    "Drag a point and the line follows. Which points can tilt it, and which can only lift it?",
    build,
    MATHS,
    settings=[X1],
    generator=POINTS,
    picks="target",
)
