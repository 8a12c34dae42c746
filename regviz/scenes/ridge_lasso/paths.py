"""Paths: every coefficient of ridge and of the lasso against λ, over the CV curves."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import pandas as pd

from regviz.arrays import Floats
from regviz.methods.shrinkage import shrinkage_problem
from regviz.methods.shrinkage_path import Path
from regviz.panel import marks
from regviz.panel.axes import Axis, log_ticks
from regviz.panel.scene import Frame, Recipe, Scene, Slider, Sweep, Values
from regviz.panel.shapes import xy
from regviz.panel.text import number
from regviz.panel.tiles import Chart, Sheet
from regviz.scenes.common.controls import FOLDS, SEED, folds_of, linear_generator
from regviz.scenes.common.cv_chart import cv_axis, cv_marks
from regviz.scenes.common.inputs import Inputs
from regviz.scenes.common.lines import marker_line
from regviz.scenes.common.page import View
from regviz.scenes.common.scatter import model_recipe
from regviz.scenes.common.tables import fitted_table
from regviz.scenes.ridge_lasso.shared import (
    SHRINKAGE_STOPS,
    coefficient_table,
    lambda_stops,
    require_varying,
)
from regviz.scenes.ridge_lasso.side import AXIS, READOUTS, UNITS, Side

MOST_TERMS = 30
LABEL_GUTTER = 0.36

MATHS = r"""
Both methods pay for large coefficients. The predictors are centred and divided by their population
SD first, and the intercept is free:

$$
\text{ridge: } \min_\beta\ \mathrm{RSS}(\beta) + \lambda \sum_j \beta_j^2 \qquad
\text{lasso: } \min_\beta\ \mathrm{RSS}(\beta) + \lambda \sum_j |\beta_j|
$$

Ridge has the closed form $(X^\top X + \lambda I)^{-1} X^\top y$, and its effective degrees of
freedom are $\sum_j d_j^2 / (d_j^2 + \lambda)$ for the singular values $d_j$ of $X$. A ridge
coefficient may cross zero but does not stay there. The lasso's path is straight between *knots*,
where a predictor enters or leaves; its degrees of freedom count the independent predictors in use.

The two λs are in different units, so *shrinkage*, $\lVert\beta(\lambda)\rVert /
\lVert\beta(0)\rVert$ in each method's own norm, is the fairer axis. The band is ± 1 standard error
of the CV error. The one-SE choice is the largest λ whose error is within that of the minimum.
"""


def build(inputs: Inputs) -> Scene:
    model = inputs.model()
    require_varying(model.y, model.spec.target)
    problem = shrinkage_problem(model.X, model.y, folds_of(inputs), inputs[SEED])
    names, key = list(model.X.names), inputs[AXIS]
    by_shrinkage = key == "shrinkage"
    stops = (
        SHRINKAGE_STOPS
        if by_shrinkage
        else lambda_stops(problem.ridge.lambdas, problem.lasso.lambdas)
    )
    ridge = Side("ridge", problem.ridge, problem.ridge_cv, stops, inputs)
    lasso = Side("lasso", problem.lasso, problem.lasso_cv, stops, inputs)
    sides = ridge, lasso
    sizes = np.maximum(abs(ridge.lines).max(axis=0), abs(lasso.lines).max(axis=0))
    shown = np.argsort(-sizes, kind="stable")[:MOST_TERMS]
    shown_names = [names[term] for term in shown]

    x = _place_axis(stops, by_shrinkage)
    units = "standardised" if ridge.standardised else "in original units"
    y = Axis.around("Coefficient", ridge.lines[:, shown], lasso.lines[:, shown], zero_line=True)
    error = cv_axis("CV MSE", ridge.curve, lasso.curve)
    tiles: list[Chart | Sheet] = []
    for side in sides:
        about = f"A line for each {side.name} coefficient, falling to zero as λ grows."
        drawn = side.path_marks(shown, names, x, y)
        tiles.append(
            Chart(
                side.name,
                f"{side.title} coefficients, {units}",
                replace(x, title=""),
                y,
                drawn,
                about,
            )
        )
        drawn = [
            *cv_marks(side.curve, side.color, error, stops),
            marker_line("error marker", side.color),
            marks.dots(f"{side.name} error", side.color, size=11, drags=(key, None)),
        ]
        about = f"Held-out error against λ, lowest at λ = {number(side.curve.best)}."
        tiles.append(
            Chart(
                f"{side.name}_cv", f"{side.title} cross-validation, ± 1 SE", x, error, drawn, about
            )
        )
    tiles.append(Sheet("table", "Coefficients", ["Term", "Ridge", "Lasso"]))

    def frames(at: Sweep) -> Iterator[Frame]:
        fits = [side.at(at[key]) for side in sides]
        values = [side.coefficients(fit)[:, shown] for side, fit in zip(sides, fits, strict=True)]
        scores = [side.scores(fit.lambdas) for side, fit in zip(sides, fits, strict=True)]
        for i, place in enumerate(at[key].tolist()):
            shapes = {"marker": y.upright(place), "error marker": error.upright(place)}
            readouts: dict[str, str] = {}
            for side, fit, value, score in zip(sides, fits, values, scores, strict=True):
                shapes[side.name] = xy([place] * len(shown), value[i], text=shown_names)
                shapes[f"{side.name} error"] = xy(place, score[i])
                readouts |= side.readouts(fit, i, score[i], len(names))
            columns = [[number(v, 3) for v in value[i].tolist()] for value in values]
            yield Frame(shapes, readouts, {"table": list(zip(shown_names, *columns, strict=True))})

    def fitted(values: Values) -> dict[str, Path]:
        return {side.name: side.at(np.array([values[key]])) for side in sides}

    def recipes(values: Values) -> list[Recipe]:
        return [
            model_recipe(inputs, model, name, lam=float(fit.lambdas[0]))
            for name, fit in fitted(values).items()
        ]

    def tables(values: Values) -> dict[str, pd.DataFrame]:
        fits = fitted(values)
        return {
            "Coefficients": coefficient_table(fits),
            "CV curves": pd.concat([side.table() for side in sides]),
            "Lasso knots": problem.lasso.knots,
            "Fitted rows": fitted_table(
                model.rows,
                model.y,
                {name: fit.predict(model.X)[:, 0] for name, fit in fits.items()},
            ),
        }

    jumps = ridge.jumps() | lasso.jumps()
    slider = Slider(
        key, "shrinkage by λ" if by_shrinkage else "λ", stops, jumps["Lasso 1 SE"], jumps, play=True
    )
    notes = [*model.notes, *lasso.curve.notes]
    if len(shown) < len(names):
        notes.append(
            f"Shown: the {len(shown)} largest of {len(names):,} coefficients. The download has all."
        )
    return Scene(
        tiles,
        [slider],
        frames,
        layout=("ridge lasso table", "ridge_cv lasso_cv table"),
        widths=(9, 9, 5.4),
        heights=(8, 7),
        readouts={f"{side.title} {name}": side.color for side in sides for name in READOUTS},
        notes=notes,
        tables=tables,
        recipes=recipes,
    )


def _place_axis(stops: Floats, by_shrinkage: bool) -> Axis:
    """The slider's range, with room at the left for the lines' names."""
    if by_shrinkage:
        ticks = {value: f"{value:g}" for value in (1, 0.75, 0.5, 0.25, 0)}
        return Axis("Shrinkage ‖β(λ)‖ ÷ ‖β(0)‖", (1 + LABEL_GUTTER, -0.04), ticks=ticks)
    used = Axis("λ", (stops[0], stops[-1]), log=True)
    return replace(
        used, limits=(used.at(-LABEL_GUTTER), used.at(1.04)), ticks=log_ticks(*used.limits)
    )


VIEW = View(
    "paths",
    "Paths",
    "As λ grows, ridge shrinks every coefficient smoothly, while the lasso sets them to exactly "
    "zero one by one.",
    build,
    MATHS,
    settings=(AXIS, UNITS, FOLDS, SEED),
    generator=linear_generator(predictors=12, rows=60, noise=2.5),
    example="credit",
)
