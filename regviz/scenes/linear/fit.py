"""Fit a line: your line, its residuals, and the same line as a point on the RSS map."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from regviz.methods.line_loss import LineLoss, line_loss
from regviz.methods.scaling import sample_rows, scaling_of
from regviz.panel import marks
from regviz.panel.colors import OLS, YOURS, fade
from regviz.panel.scene import Frame, Scene, Sweep, Values
from regviz.panel.shapes import Shape, boxes, segments, xy
from regviz.panel.text import number
from regviz.panel.tiles import Chart
from regviz.scenes.common.controls import X1
from regviz.scenes.common.inputs import Inputs
from regviz.scenes.common.page import View
from regviz.scenes.common.scatter import Scatter, scatter_of
from regviz.scenes.common.settings import Choice, Switch
from regviz.scenes.linear.lines import POINTS, beyond, fit_tables, fitted_marks, line_fit
from regviz.scenes.linear.normal_equations import gradient_at, normal_equations
from regviz.scenes.linear.rss_map import RSSMap, coefficient_slider, verdict

RESIDUALS = Choice(
    "residuals", "Residuals as", "squares", {"sticks": "Sticks", "squares": "Squares"}
)
SURFACE = Choice("rss", "RSS as", "contours", {"contours": "Contours", "bowl": "3-D bowl"})
REVEAL = Switch("reveal", "Reveal the least-squares line", False, on_stage=True)

MOST_RESIDUALS = {"sticks": 300, "squares": 60}
# With 0 more than this many SDs from the data, a slight tilt would throw the line off the chart.
FAR_FROM_ZERO = 3
# The plot's usual width over its height. The chart then keeps that ratio of units on any screen.
ASPECT = 1.6

MATHS = r"""
A line $b_0 + b_1 x$ misses point $i$ by its **residual** $e_i = y_i - b_0 - b_1 x_i$. Least squares
picks the line with the smallest residual sum of squares, the total area of the squares:

$$
\mathrm{RSS}(b) = \sum_i e_i^2 = \lVert Y - Xb \rVert^2
$$

The RSS is a quadratic bowl, so its one lowest point is where the gradient
$2(X^\top X b - X^\top Y)$ is zero. That gives the **normal equations**
$X^\top X \hat\beta = X^\top Y$. They are for understanding: regviz finds $\hat\beta$ by a QR
factorisation, which loses far fewer digits.

With $h = x_0^\top (X^\top X)^{-1} x_0$, the **confidence band** for the mean at $x_0$ is
$\hat y_0 \pm t_{n-2}\,\hat\sigma\sqrt{h}$. The **prediction band** for one new point is
$\hat y_0 \pm t_{n-2}\,\hat\sigma\sqrt{1 + h}$. Both hold at 95% for each $x_0$ on its own.
"""


def build(inputs: Inputs) -> Scene:
    points = scatter_of(inputs, inputs[X1], pad=0.12)
    fit = line_fit(points)
    loss = line_loss(fit)
    origin = _origin(loss)
    local = replace(loss, x_mean=loss.x_mean - origin)
    rss_map = _map(points, local, origin)
    style, bowl = inputs[RESIDUALS], inputs[SURFACE] == "bowl"
    some = points.drawn[sample_rows(len(points.drawn), MOST_RESIDUALS[style], seed=0)]
    x, y, ends = points.x[some], points.y[some], beyond(points.x_axis)
    stretch = float(np.ptp(points.x_axis.limits) / np.ptp(points.y_axis.limits) / ASPECT)

    def residuals(on_line: np.ndarray, slope: float) -> Shape:
        if style == "sticks":
            return segments(x, y, x, on_line)
        # Each square lies on the side where the line does not cross it.
        return boxes(x, y, x - math.copysign(stretch, slope) * (y - on_line), on_line)

    def frames(at: Sweep) -> Iterator[Frame]:
        for intercept, slope in zip(at["intercept"].tolist(), at["slope"].tolist(), strict=True):
            rss = float(local.rss(intercept, slope))
            by_intercept, by_slope = local.gradient(intercept, slope)
            drawn = {
                "line": xy(ends, intercept + slope * (ends - origin)),
                "residuals": residuals(intercept + slope * (x - origin), slope),
            }
            readouts = {
                "Your RSS": number(rss),
                "Least RSS": number(loss.least_rss),
                "∂RSS/∂slope": number(float(by_slope), 3),
                "∂RSS/∂intercept": number(float(by_intercept), 3),
            }
            drawn |= (rss_map.in_bowl if bowl else rss_map.at)(slope, intercept)
            yield Frame(drawn, readouts, message=verdict(rss, loss.least_rss, "line"))

    def workings(values: Values) -> str:
        intercept, slope = values["intercept"], values["slope"]
        by_intercept, by_slope = map(float, local.gradient(intercept, slope))
        line = intercept - slope * origin, slope
        gradient = gradient_at(line, (by_intercept, by_slope + origin * by_intercept))
        if origin:
            gradient += (
                "\n\nHere the intercept is at $x = 0$, unlike the slider's and the read-outs'."
            )
        return f"{normal_equations(points.x, points.y, loss)}\n\n{gradient}"

    drawn = [
        *(fitted_marks(fit, points.x_axis, prediction=True) if inputs[REVEAL] else []),
        marks.line("residuals", fade(YOURS, 0.6), width=1.5)
        if style == "sticks"
        else marks.area("residuals", YOURS, opacity=0.13, outline=0.8),
        marks.line(
            "line", YOURS, width=3, dash="dash" if inputs[REVEAL] else "solid", name="Yours"
        ),
        points.dots(),
    ]
    chart = Chart(
        "fit",
        f"Your line, with its residuals as {style}",
        points.x_axis,
        points.y_axis,
        drawn,
        "The points, your line, and how far it misses each point.",
        equal=style == "squares",
        stretch=stretch,
        legend=inputs[REVEAL],
    )
    notes = [*points.notes, *fit.notes]
    if len(some) < len(points.drawn):
        notes.append(f"{len(some)} of the {style} are drawn. The RSS counts every row.")
    if origin:
        notes.append(
            f"The data lies far from 0, so the intercept slider sets the line's height where "
            f"“{points.x_axis.title}” is {points.x_axis.reading(origin)}. The best line's "
            f"height at 0 is {number(loss.intercept, 6)}."
        )
    return Scene(
        [chart, rss_map.bowl() if bowl else rss_map.contours()],
        [rss_map.across, rss_map.up],
        frames,
        widths=(1, 1) if bowl else (3, 2),
        readouts={"Your RSS": YOURS, "Least RSS": OLS},
        notes=notes,
        tables=lambda _: fit_tables(fit, points.rows),
        recipes=lambda _: [points.recipe("ols")],
        workings=workings,
    )


def _origin(loss: LineLoss) -> float:
    """The x at which the intercept is read: 0, or a round number near data that lies far off."""
    if abs(loss.x_mean) <= FAR_FROM_ZERO * loss.x_sd:
        return 0.0
    return round(loss.x_mean, -math.floor(math.log10(loss.x_sd))) if loss.x_sd else loss.x_mean


def _map(points: Scatter, loss: LineLoss, origin: float) -> RSSMap:
    """The map and its sliders, which open on a line that is plainly wrong but still in view."""
    y_sd = float(scaling_of(points.y[:, None]).sd[0])
    x_sd = loss.x_sd or float(np.ptp(points.x_axis.limits))
    tilt = math.copysign(y_sd / x_sd, loss.slope)
    guess = loss.slope - 0.45 * tilt
    slope = coefficient_slider("slope", "slope", loss.slope, 1.5 * abs(tilt), guess)
    intercept = coefficient_slider(
        "intercept",
        f"intercept at {points.x_axis.reading(origin)}" if origin else "intercept",
        loss.intercept,
        1.5 * math.hypot(y_sd, tilt * loss.x_mean),
        loss.y_mean + 0.15 * y_sd - slope.default * loss.x_mean,
    )
    best = loss.slope, loss.intercept
    return RSSMap(lambda b1, b0: loss.rss(b0, b1), best, slope, intercept, "your line")


VIEW = View(
    "fit",
    "Fit a line",
    "Move your line to make the squares as small as you can. The best you can do is least squares.",
    build,
    MATHS,
    settings=[X1, REVEAL, RESIDUALS, SURFACE],
    generator=POINTS,
    picks="target",
)
