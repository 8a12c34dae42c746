"""Optimisers: gradient descent and coordinate descent on the RSS contours."""

from collections.abc import Iterator
from functools import cache
from typing import cast

import numpy as np
import pandas as pd

from regviz.arrays import Floats
from regviz.methods.optimisers import (
    Descent,
    Objective,
    Penalty,
    coordinate_descent,
    correlated_objective,
    gradient_descent,
)
from regviz.panel import marks
from regviz.panel.axes import Axis
from regviz.panel.colors import AMBER, INDIGO, INK, LASSO, MUTED, OLS, RIDGE, fade
from regviz.panel.marks import Mark
from regviz.panel.scene import Frame, Scene, Slider, Sweep, Values
from regviz.panel.shapes import Shape, ellipse, xy
from regviz.panel.text import number
from regviz.panel.tiles import Chart
from regviz.scenes.common.inputs import Inputs
from regviz.scenes.common.page import View
from regviz.scenes.common.settings import Choice, Number

PENALTY = Choice("penalty", "Penalty", "none", {"none": "None", "ridge": "Ridge", "lasso": "Lasso"})
CORRELATION = Number("correlation", "Correlation", 0.8, -0.99, 0.99, 0.1)
LAMBDA = Number("lam", "λ", 2.0, 0.0, 20.0, 0.5, when=lambda inputs: inputs[PENALTY] != "none")

LEAST_SQUARES = (2.0, 0.5)
ITERATIONS = 60
GRADIENT, COORDINATE = INDIGO, AMBER
# Smaller gaps are rounding error in an objective of about 1, and are drawn at this floor.
SOLVED = 1e-10
SLIDERS = (
    Slider("iteration", "iteration", np.arange(ITERATIONS + 1), 12, whole=True, play=True),
    Slider("step", "step size", np.arange(1, 111) / 100, 0.45),
    Slider("start1", "start β₁", np.arange(-30, 51) / 10, -2.0),
    Slider("start2", "start β₂", np.arange(-30, 41) / 10, 2.0),
)

MATHS = r"""
Two predictors of length 1 and correlation $\rho$ give
$X^\top X = \begin{bmatrix} 1 & \rho \\ \rho & 1 \end{bmatrix}$, and least squares is at $(2, 0.5)$.
The objective is the RSS, plus $\lambda \sum \beta_j^2$ for ridge or $\lambda \sum |\beta_j|$ for
the lasso. The **gap** is how far it stands above its minimum.

**Gradient descent** moves both coefficients straight downhill,
$\beta \leftarrow \beta - \eta \cdot 2 (X^\top X \beta - X^\top Y)$. Along the steepest direction
each step multiplies the error by $1 - 2\eta\,(1 + |\rho|)$, so it converges only while
$\eta < 1 / (1 + |\rho|)$. Ridge adds $\lambda$ inside the bracket. For the lasso, each step is
followed by soft thresholding at $\eta\lambda$.

**Coordinate descent** solves exactly for one coefficient in each iteration, holding the other. It
has no step size to get wrong. Without a penalty, each round of two multiplies the error by
$\rho^2$: correlated predictors make both methods crawl along the valley.
"""


def build(inputs: Inputs) -> Scene:
    penalty = cast(Penalty, inputs[PENALTY])
    objective = correlated_objective(inputs[CORRELATION], LEAST_SQUARES, penalty, inputs[LAMBDA])
    exact, limit = objective.exact, objective.critical_step
    least = float(objective.value(exact))

    def runs(step: float, *start: float) -> dict[str, Descent]:
        return {
            "gradient": gradient_descent(objective, start, step, ITERATIONS),
            "coordinate": coordinate_descent(objective, start, ITERATIONS),
        }

    def frames(at: Sweep) -> Iterator[Frame]:
        remembered = cache(runs)
        for iteration, step, *start in zip(*(at[s.key].tolist() for s in SLIDERS), strict=True):
            both = remembered(step, *start)
            drawn: dict[str, Shape] = {"start": xy(*start, text="Start")}
            readouts = {}
            for name, run in both.items():
                path = run.iterates[: int(iteration) + 1]
                whole = np.maximum(run.objective - least, SOLVED)
                gaps = whole[: len(path)]
                drawn[f"{name} ahead"] = xy(np.arange(len(whole)), whole)
                drawn[name], drawn[f"{name} end"] = xy(*path.T), xy(*path[-1])
                drawn[f"{name} gap"] = xy(np.arange(len(path)), gaps)
                drawn[f"{name} now"] = xy(len(path) - 1, gaps[-1])
                readouts[f"{name.capitalize()} β"] = _pair(path[-1])
                gap = number(gaps[-1] * (gaps[-1] > SOLVED), 2)
                readouts[f"{name.capitalize()} gap"] = gap
                if len(path) <= iteration:
                    readouts |= {"Gradient β": "ran away", "Gradient gap": f"over {gap}"}
            readouts |= {"Exact β": _pair(exact), "Step must be under": number(limit, 3)}
            yield Frame(drawn, readouts, message=_explain(both["gradient"], step, limit, least))

    def tables(values: Values) -> dict[str, pd.DataFrame]:
        return {
            f"{name.capitalize()} descent": pd.DataFrame(run.iterates, columns=["beta1", "beta2"])
            .assign(objective=run.objective)
            .reset_index(names="iteration")
            for name, run in runs(*(values[slider.key] for slider in SLIDERS[1:])).items()
        }

    colors = {"Gradient": GRADIENT, "Coordinate": COORDINATE}
    return Scene(
        [_paths(objective), _gaps()],
        SLIDERS,
        frames,
        widths=(3, 2),
        readouts={f"{n} {part}": color for n, color in colors.items() for part in ("β", "gap")},
        tables=tables,
    )


def _paths(objective: Objective) -> Chart:
    rings = ellipse(LEAST_SQUARES, objective.gram, (np.arange(1, 15) / 2) ** 2)
    exact = xy(*objective.exact, text="Exact answer")
    drawn = [
        marks.line(rings, fade(MUTED, 0.4), width=1),
        *_budget(objective),
        marks.line("coordinate", COORDINATE, dash="dot", name="Coordinate descent"),
        marks.line("gradient", GRADIENT, width=2, name="Gradient descent"),
        marks.dots("coordinate end", COORDINATE, size=10, symbol="square"),
        marks.dots("gradient end", GRADIENT, size=11),
        marks.dots(exact, INK, size=10, symbol="x-thin"),
        marks.label(
            exact, side="top right" if objective.penalty == "none" else "bottom right", clear=7
        ),
        marks.dots("start", INK, size=13, symbol="diamond", drags=("start1", "start2")),
        marks.label("start", side="top center", clear=9),
    ]
    first, second = (
        Axis.around(name, slider.stops, pad=0.02, zero_line=True)
        for name, slider in zip(("β₁", "β₂"), SLIDERS[2:], strict=True)
    )
    about = "Contours of the RSS, the path of each method, and a cross at the exact answer."
    title = "Paths on the RSS contours: drag the start"
    return Chart("paths", title, first, second, drawn, about, equal=True, legend=True)


def _budget(objective: Objective) -> list[Mark]:
    """The coefficients that cost no more than the answer, and the RSS contour that touches them."""
    if objective.penalty == "none":
        return []
    exact = objective.exact
    region, color = ellipse((0, 0), np.eye(2), exact @ exact), RIDGE
    if objective.penalty == "lasso":
        region, color = (
            xy(*abs(exact).sum() * np.array([[1, 0, -1, 0, 1], [0, 1, 0, -1, 0]])),
            LASSO,
        )
    centre = xy(*LEAST_SQUARES, text="Least squares")
    return [
        marks.area(region, color, outline=1),
        marks.line(ellipse(LEAST_SQUARES, objective.gram, objective.rss(exact)), color, width=1.2),
        marks.dots(centre, OLS),
        marks.label(centre, OLS, side="top right", clear=5),
    ]


def _gaps() -> Chart:
    drawn = [
        marks.line("coordinate ahead", fade(COORDINATE, 0.3), width=1.5, dash="dot"),
        marks.line("gradient ahead", fade(GRADIENT, 0.3), width=1.5),
        marks.line("coordinate gap", COORDINATE, dash="dot", name="Coordinate descent"),
        marks.line("gradient gap", GRADIENT, width=2, name="Gradient descent"),
        marks.dots("coordinate now", COORDINATE, size=10, symbol="square"),
        marks.dots("gradient now", GRADIENT, size=11),
    ]
    x, y = Axis("Iteration", (-1, ITERATIONS + 2)), Axis("Gap", (SOLVED / 4, 1e5), log=True)
    about = "How far each method's objective is above the minimum, at each iteration."
    return Chart("gaps", "Gap to the minimum", x, y, drawn, about)


def _pair(beta: Floats) -> str:
    small = abs(beta).max() < 1e3
    parts = (f"{round(b, 2) + 0.0:.2f}" if small else f"{b:.0e}" for b in beta.tolist())
    return ", ".join(parts).replace("-", "−")


def _explain(run: Descent, step: float, limit: float, least: float) -> str:
    gaps = run.objective - least
    if run.diverges and gaps[-1] > SOLVED:
        # Two steps apart, as the lasso can settle into a bounce between two heights.
        if len(gaps) <= ITERATIONS or gaps[-1] > 1.01 * gaps[-3]:
            return (
                f"Diverging: with a step over {number(limit, 3)}, each leap across the valley "
                "lands higher on the far side than it began."
            )
        return "The step is too long: gradient descent bounces from wall to wall without settling."
    if run.diverges:
        return "Gradient descent got there from this start, but so long a step fails from others."
    if step > limit / 2:
        return "Gradient descent overshoots the valley floor and zigzags, but each bounce is lower."
    return "A short step never overshoots: gradient descent drops into the valley, then creeps on."


VIEW = View(
    "optimisers",
    "Optimisers",
    "Two ways downhill to the answer that the formula gives at once. Press play, then lengthen "
    "the step.",
    build,
    MATHS,
    settings=[PENALTY, CORRELATION, LAMBDA],
)
