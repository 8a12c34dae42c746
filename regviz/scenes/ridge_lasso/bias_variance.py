"""Bias and variance: what each penalty trades, by simulation."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from regviz.arrays import Floats
from regviz.experiments.shrinkage import ErrorCurves, bias_variance
from regviz.panel.axes import Axis
from regviz.panel.colors import BIAS, VARIANCE
from regviz.panel.scene import Frame, Scene, Slider, Sweep
from regviz.panel.shapes import Shape
from regviz.panel.text import number
from regviz.panel.tiles import Chart
from regviz.scenes.common.bias_variance import trade_off_marks, trade_off_shapes
from regviz.scenes.common.controls import SEED, noise_setting
from regviz.scenes.common.cv_chart import ERROR_TITLE
from regviz.scenes.common.inputs import Inputs
from regviz.scenes.common.page import View
from regviz.scenes.common.settings import Choice, Number
from regviz.scenes.ridge_lasso.shared import COLORS, lambda_stops

TRUTH = Choice(
    "coefficients",
    "True coefficients",
    "sparse",
    {"sparse": "Sparse", "dense": "Dense"},
    help="Sparse: only 2 of the predictors matter. Dense: all of them do.",
    on_stage=True,
)
ROWS = Number("rows", "Rows", 50, 5, 500)
PREDICTORS = Number("predictors", "Predictors", 20, 2, 50)
NOISE = noise_setting(2.0)
CORRELATION = Number("correlation", "Correlation", 0.2, 0.0, 0.99, 0.1)
PARTS = ("bias²", "variance", "test MSE")

MATHS = r"""
Over repeated training sets, the expected squared error on a new row splits into three parts:

$$
\mathbb{E}\big(y - \hat f(x)\big)^2 =
\underbrace{\big(\mathbb{E}\hat f(x) - f(x)\big)^2}_{\text{bias}^2}
+ \underbrace{\operatorname{Var}\hat f(x)}_{\text{variance}}
+ \underbrace{\sigma^2}_{\text{noise}}
$$

Least squares (λ = 0) has no bias but the most variance. A little penalty removes variance faster
than it adds bias, so the test error falls before it rises.

Here 200 training sets are drawn and each is fitted at 100 λs; read-outs between those are
interpolated. The average over new rows is exact. Both truths have the same $\sum \beta_j^2$. The
lasso tends to win when few predictors matter, and ridge when all do.
"""


def build(inputs: Inputs) -> Scene:
    result = bias_variance(
        inputs[TRUTH] == "sparse",
        inputs[ROWS],
        inputs[PREDICTORS],
        inputs[NOISE],
        inputs[CORRELATION],
        inputs[SEED],
    )
    methods = {"ridge": result.ridge, "lasso": result.lasso}
    stops = lambda_stops(result.ridge.lambdas, result.lasso.lambdas)
    stops = stops[stops >= stops[-1] / 1e6]
    x = Axis.around("λ", stops, pad=0.02, log=True)
    flat = max(curves.test_mse[-1] for curves in methods.values())
    worst = max(curves.test_mse.max() for curves in methods.values())
    y = Axis(ERROR_TITLE, (0, 1.12 * min(worst, 3 * flat)))
    lowest = {name: curves.test_mse.min() for name, curves in methods.items()}
    winner = min(lowest, key=lowest.__getitem__)
    verdict = (
        f"At its best λ, ridge reaches a test MSE of {number(lowest['ridge'], 3)} and the lasso "
        f"{number(lowest['lasso'], 3)}: {'ridge' if winner == 'ridge' else 'the lasso'} wins here."
    )

    def frames(at: Sweep) -> Iterator[Frame]:
        parts = {name: _parts(curves, at["lambda"]) for name, curves in methods.items()}
        for i, lam in enumerate(at["lambda"]):
            shapes: dict[str, Shape] = {}
            readouts = {}
            for name, values in parts.items():
                shapes |= trade_off_shapes(name, y, lam, values[:, i])
                for part, value in zip(PARTS, values[:, i], strict=True):
                    readouts[f"{name.capitalize()} {part}"] = number(value, 3)
            yield Frame(shapes, readouts, message=verdict)

    def chart(name: str) -> Chart:
        curves, color = methods[name], COLORS[name]
        lambdas = np.union1d(stops[[0, -1]], curves.lambdas)
        lambdas = lambdas[lambdas >= stops[0]]
        parts = _parts(curves, lambdas)
        drawn = trade_off_marks(name, lambdas, parts, result.irreducible, color, y, "lambda")
        about = (
            "Variance falls and squared bias rises with λ. Test error is lowest at λ = "
            f"{number(curves.best, 3)}."
        )
        return Chart(name, f"{name.capitalize()}: test error and its parts", x, y, drawn, about)

    table = pd.concat([_table(curves).assign(method=name) for name, curves in methods.items()])
    jumps = {f"Best for {name}": curves.best for name, curves in methods.items()}
    return Scene(
        [chart(name) for name in methods],
        [Slider("lambda", "λ", stops, methods[winner].best, jumps, play=True)],
        frames,
        readouts={
            f"{name.capitalize()} {part}": color
            for name in methods
            for part, color in zip(PARTS, (BIAS, VARIANCE, COLORS[name]), strict=True)
        },
        tables=lambda _: {"Error curves": table},
    )


def _table(curves: ErrorCurves) -> pd.DataFrame:
    parts = {"squared bias": curves.bias_squared, "variance": curves.variance}
    return pd.DataFrame({"lambda": curves.lambdas, **parts, "test MSE": curves.test_mse})


def _parts(curves: ErrorCurves, lambdas: Floats) -> Floats:
    parts = curves.bias_squared, curves.variance, curves.test_mse
    return np.array([np.interp(np.log(lambdas), np.log(curves.lambdas), part) for part in parts])


VIEW = View(
    "bias-variance",
    "Bias and variance",
    "A penalty trades variance for bias. Which method trades better depends on how many "
    "predictors truly matter.",
    build,
    MATHS,
    settings=(TRUTH, ROWS, PREDICTORS, NOISE, CORRELATION, SEED),
)
