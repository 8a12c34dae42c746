"""Fit: a high-degree polynomial calming down as λ grows."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from regviz.arrays import Floats
from regviz.data.spec import ModelSpec
from regviz.errors import InputError
from regviz.methods.ols import ols
from regviz.methods.shrinkage import shrinkage_problem
from regviz.panel import marks
from regviz.panel.axes import Axis
from regviz.panel.scene import Frame, Recipe, Scene, Slider, Sweep, Values
from regviz.panel.shapes import xy
from regviz.panel.text import number
from regviz.panel.tiles import Chart
from regviz.scenes.common.controls import FOLDS, SEED, X1, curve_generator, folds_of
from regviz.scenes.common.cv_chart import (
    ERROR_TITLE,
    cv_axis,
    cv_jumps,
    error_colors,
    error_marks,
    error_readouts,
    error_shapes,
)
from regviz.scenes.common.inputs import Inputs
from regviz.scenes.common.lines import least_squares_line
from regviz.scenes.common.page import View
from regviz.scenes.common.scatter import scatter_of
from regviz.scenes.common.settings import Choice, Number
from regviz.scenes.common.tables import cv_table, fitted_table
from regviz.scenes.ridge_lasso.shared import (
    COLORS,
    coefficient_table,
    lambda_stops,
    require_varying,
    score_lookup,
)

METHOD = Choice("method", "Penalty", "ridge", {"ridge": "Ridge", "lasso": "Lasso"})
DEGREE = Number("degree", "Degree", 12, 1, 15)

MATHS = r"""
The predictor is mapped onto $u \in [-1, 1]$, and $u, u^2, \dots, u^d$ become the columns of a
linear model:

$$
\hat f(x) = \beta_0 + \sum_{j=1}^{d} \beta_j u^j .
$$

Neighbouring powers are almost the same column, so least squares can follow the noise with huge
coefficients of opposite sign. Those are just what a penalty charges for. A small λ removes the wild
swings at little cost in training error; a large one flattens the curve to the mean.
"""


def build(inputs: Inputs) -> Scene:
    points = scatter_of(inputs, inputs[X1])
    method, degree, color = inputs[METHOD], inputs[DEGREE], COLORS[inputs[METHOD]]
    low, high = points.x.min(), points.x.max()
    if low == high:
        raise InputError(
            f"“{inputs[X1]}” has only one value, so it has no curve. Choose another predictor."
        )
    require_varying(points.y, inputs.spec.target)

    def powers(x: Floats) -> pd.DataFrame:
        columns = np.vander(2 * (x - low) / (high - low) - 1, degree + 1, increasing=True)[:, 1:]
        return pd.DataFrame(columns, columns=[f"u^{j + 1}" for j in range(degree)], copy=False)

    problem = shrinkage_problem(powers(points.x), points.y, folds_of(inputs), inputs[SEED])
    path = problem.ridge if method == "ridge" else problem.lasso
    validator = problem.ridge_cv if method == "ridge" else problem.lasso_cv
    stops = lambda_stops(path.lambdas, count=120)
    curve = validator.at(stops)
    scores = score_lookup(validator, curve)
    grid = np.linspace(low, high, 200)
    grid_powers = powers(grid)
    unpenalised = ols(points.x, points.y, degree=degree).predict(grid)
    x = Axis.around("λ", stops, pad=0.03, log=True)
    training = path.at(stops).training_mse
    error = cv_axis(ERROR_TITLE, curve, training=training)

    def frames(at: Sweep) -> Iterator[Frame]:
        fits, held_out = path.at(at["lambda"]), scores(at["lambda"])
        for i, fitted in enumerate(fits.predict(grid_powers).T):
            errors = fits.training_mse[i], held_out[i]
            shapes = {"fit": xy(grid, fitted)} | error_shapes(error, fits.lambdas[i], *errors)
            sizes = {
                "Effective df": f"{fits.df[i]:.1f} of {degree}",
                "Largest |β|": number(abs(fits.beta[i]).max(), 3),
            }
            yield Frame(shapes, error_readouts(*errors) | sizes)

    def tables(values: Values) -> dict[str, pd.DataFrame]:
        fit = path.at(values["lambda"])
        return {
            "Coefficients": coefficient_table({method: fit}),
            "CV curve": cv_table("lambda", curve, training),
            "Fitted rows": fitted_table(
                points.rows, points.y, {method: fit.predict(powers(points.x))[:, 0]}
            ),
        }

    def recipes(values: Values) -> list[Recipe]:
        data = powers(points.x)
        spec = ModelSpec("y", tuple(data.columns))
        return [Recipe(method, data.assign(y=points.y), spec, {"lam": values["lambda"]})]

    fit_marks = [
        *points.truth_line(),
        least_squares_line(xy(grid, unpenalised)),
        marks.line("fit", color, width=3, name=method.capitalize()),
        points.dots(movable=True),
    ]
    return Scene(
        [
            Chart(
                "fit",
                f"A polynomial of degree {degree}",
                points.x_axis,
                points.y_axis,
                fit_marks,
                f"The data with the {method} curve and the least-squares curve.",
                legend=True,
            ),
            Chart(
                "cv",
                "Training and CV error",
                x,
                error,
                error_marks(curve, training, color, error, "lambda"),
                f"Training error rises with λ. CV error is lowest at λ = {number(curve.best)}.",
                legend=True,
            ),
        ],
        [Slider("lambda", "λ", stops, curve.best, cv_jumps(curve), play=True)],
        frames,
        widths=(3, 2),
        readouts=error_colors(color) | {"Effective df": color, "Largest |β|": color},
        notes=[*points.notes, *curve.notes],
        tables=tables,
        recipes=recipes,
    )


VIEW = View(
    "fit",
    "Fit",
    "Least squares lets a high-degree polynomial chase the noise. A penalty on its coefficients "
    "calms it down.",
    build,
    MATHS,
    settings=(X1, METHOD, FOLDS, DEGREE, SEED),
    generator=curve_generator("wavy", rows=16, noise=0.35),
    picks="target",
)
