"""Geometry: the RSS ellipses of two coefficients, and the region that each penalty allows."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import pandas as pd

from regviz.arrays import Floats
from regviz.data.generators import linear_data
from regviz.data.spec import Model
from regviz.methods.scaling import scaling_of
from regviz.methods.shrinkage import gram_problem
from regviz.panel import marks
from regviz.panel.axes import Axis
from regviz.panel.colors import OLS, fade
from regviz.panel.scene import Frame, Recipe, Scene, Slider, Sweep, Values
from regviz.panel.shapes import Shape, ellipse, xy
from regviz.panel.text import number
from regviz.panel.tiles import Chart
from regviz.scenes.common.controls import SEED, X1, X2, noise_setting, rows_setting
from regviz.scenes.common.inputs import Inputs
from regviz.scenes.common.page import Generator, View
from regviz.scenes.common.scatter import model_recipe
from regviz.scenes.ridge_lasso.shared import COLORS, SHRINKAGE_STOPS, require_varying

ROWS, NOISE = rows_setting(100), noise_setting(1.0)
TRUE_BETA = np.array([1.0, 2.5])
CORRELATIONS = np.arange(-38, 39) / 40
RINGS = np.array([0.18, 0.45, 0.8, 1.2]) ** 2
_ANGLES = np.linspace(0, 2 * np.pi, 65)
UNIT_REGIONS = {
    "ridge": np.array([np.cos(_ANGLES), np.sin(_ANGLES)]),
    "lasso": np.array([[1.0, 0, -1, 0, 1], [0, 1, 0, -1, 0]]),
}

MATHS = r"""
Each penalty is a budget in disguise. For every λ there is an $s$ with the same solution to

$$
\min_\beta \mathrm{RSS}(\beta) \quad\text{subject to}\quad \beta_1^2 + \beta_2^2 \le s
\ \text{ (ridge)} \qquad\text{or}\qquad |\beta_1| + |\beta_2| \le s \ \text{ (lasso)}.
$$

Around the least-squares point $\hat\beta$, $\mathrm{RSS}(\beta) = \mathrm{RSS}(\hat\beta) +
(\beta - \hat\beta)^\top X^\top X (\beta - \hat\beta)$, so its contours are ellipses, stretched by
the correlation of the predictors. The solution is where the smallest ellipse touches the region.
A diamond is often touched at a corner, where a coefficient is exactly zero. A disc has no corners.

The slider is linear in shrinkage, $\lVert\beta(\lambda)\rVert / \lVert\hat\beta\rVert$, which is
the region's size as a share of the size that just reaches $\hat\beta$.
"""


class Landscape:
    """The RSS of two standardised coefficients, with both methods' paths across it."""

    def __init__(self, x: Floats, y: Floats) -> None:
        z, centred = scaling_of(x).apply(x), y - y.mean()
        self.gram, xty = z.T @ z, z.T @ centred
        problem = gram_problem(self.gram, xty, centred @ centred, len(y))
        self.paths = {"ridge": problem.ridge, "lasso": problem.lasso}
        self.centre = problem.ridge.at(0).beta[0]

    def frames(self, shrinkage: Floats) -> Iterator[Frame]:
        count = len(shrinkage)
        places = np.concatenate([shrinkage, SHRINKAGE_STOPS[::2]])
        fits = {name: path.at(path.lambda_at(places)) for name, path in self.paths.items()}
        still = {
            "rings": ellipse(self.centre, self.gram, RINGS * self.excess(np.zeros((1, 2)))),
            "centre": xy(*self.centre, text="Least squares"),
            **{f"{name} trail": xy(*fit.beta[count:].T) for name, fit in fits.items()},
        }
        touching = {
            name: _split(ellipse(self.centre, self.gram, self.excess(fit.beta[:count])), count)
            for name, fit in fits.items()
        }
        for i in range(count):
            shapes, readouts = dict(still), {}
            for name, fit in fits.items():
                beta, title = fit.beta[i], name.capitalize()
                radius = np.hypot(*beta) if name == "ridge" else abs(beta).sum()
                shapes[f"{name} region"] = xy(*radius * UNIT_REGIONS[name])
                shapes[f"{name} touch"] = touching[name][i]
                shapes[name] = xy(*beta, text=title)
                readouts[f"{title} λ"] = number(fit.lambdas[i])
                readouts[f"{title} budget s"] = number(fit.budget[i])
                readouts[f"{title} β₁, β₂"] = ", ".join(number(value, 3) for value in beta)
            yield Frame(shapes, readouts, message=_verdict(fits["lasso"].beta[i]))

    def excess(self, betas: Floats) -> Floats:
        """RSS above its minimum, for each row of coefficients."""
        offsets = betas - self.centre
        return np.einsum("ij,jk,ik->i", offsets, self.gram, offsets)


def build(inputs: Inputs) -> Scene:
    model = inputs.model(inputs[X1], inputs[X2])
    require_varying(model.y, model.spec.target)
    generated = inputs.data.generated
    sliders = [Slider("shrinkage", "shrinkage by λ", SHRINKAGE_STOPS, 0.35, play=True)]
    if generated:
        sliders.append(Slider("correlation", "correlation", CORRELATIONS, 0.5))
    fixed = None if generated else Landscape(model.X.x, model.y)

    def landscape_at(correlation: float) -> Landscape:
        return fixed or Landscape(*_mix(inputs, model, correlation))

    def frames(at: Sweep) -> Iterator[Frame]:
        correlations = at.get("correlation", np.zeros(len(at["shrinkage"])))
        made: dict[int, Frame] = {}
        for correlation in np.unique(correlations):
            where = np.flatnonzero(correlations == correlation)
            drawn = landscape_at(correlation).frames(at["shrinkage"][where])
            made |= zip(where.tolist(), drawn, strict=True)
        return (made[i] for i in range(len(made)))

    def solutions(values: Values) -> dict[str, tuple[float, Floats]]:
        paths = landscape_at(values.get("correlation", 0)).paths
        fits = {name: path.at(path.lambda_at(values["shrinkage"])) for name, path in paths.items()}
        return {name: (float(fit.lambdas[0]), fit.beta[0]) for name, fit in fits.items()}

    def tables(values: Values) -> dict[str, pd.DataFrame]:
        columns = {f"{name}, standardised": beta for name, (_, beta) in solutions(values).items()}
        return {"Coefficients": pd.DataFrame({"term": model.X.names, **columns})}

    def recipes(values: Values) -> list[Recipe]:
        made = [
            model_recipe(inputs, model, name, lam=lam)
            for name, (lam, _) in solutions(values).items()
        ]
        if not generated:
            return made
        table = np.column_stack(_mix(inputs, model, values["correlation"]))
        return [replace(r, data=pd.DataFrame(table, columns=r.data.columns)) for r in made]

    centres = np.array([landscape_at(value).centre for value in CORRELATIONS[[0, 38, -1]]])
    reach = 0.42 * abs(centres).sum(axis=1).max()
    x, y = (
        Axis.around(
            f"β{index}: {name}, standardised",
            centres[:, j],
            [-reach, reach],
            pad=0.14,
            zero_line=True,
        )
        for j, (index, name) in enumerate(zip("₁₂", model.X.names, strict=True))
    )
    first, second = model.X.names
    note = f"The two-predictor model: {model.spec.target_name} on {first} and {second} alone."
    return Scene(
        [
            _chart("ridge", "Ridge: the disc β₁² + β₂² ≤ s", x, y),
            _chart("lasso", "Lasso: the diamond |β₁| + |β₂| ≤ s", x, y),
        ],
        sliders,
        frames,
        readouts={
            f"{name.capitalize()} {what}": color
            for name, color in COLORS.items()
            for what in ("λ", "budget s", "β₁, β₂")
        },
        notes=[note, *model.notes],
        tables=tables,
        recipes=recipes,
    )


def _chart(name: str, title: str, x: Axis, y: Axis) -> Chart:
    color, inwards = COLORS[name], "left" if x.at(0.5) > 0 else "right"
    drawn = [
        marks.line("rings", fade(OLS, 0.3), width=1),
        marks.area(f"{name} region", color, opacity=0.2, outline=2),
        marks.line(f"{name} touch", OLS, width=2),
        marks.line(f"{name} trail", color, width=2, dash="dot", name="Path as λ changes"),
        marks.dots("centre", OLS, size=10, symbol="diamond"),
        marks.label("centre", OLS, side=f"middle {inwards}", clear=8),
        marks.dots(name, color, size=14),
        marks.label(name, color, side="middle right", clear=9),
    ]
    about = (
        f"Ellipses of equal RSS around least squares. The {name} solution is where one touches "
        "the region."
    )
    return Chart(name, title, x, y, drawn, about, equal=True)


def _mix(inputs: Inputs, model: Model, correlation: float) -> tuple[Floats, Floats]:
    """The same draws and noise, with the second predictor turned to exactly this correlation."""
    x, beta = model.X.x, TRUE_BETA if inputs[X1] == "x1" else TRUE_BETA[::-1]
    noise = model.y - x @ beta
    basis, triangle = np.linalg.qr(x - x.mean(axis=0))
    first, other = (basis * np.sign(np.diag(triangle)) * np.sqrt(len(x))).T
    mixed = np.column_stack([first, correlation * first + np.sqrt(1 - correlation**2) * other])
    return mixed, mixed @ beta + noise


def _split(shape: Shape, count: int) -> list[Shape]:
    return [
        xy(x, y)
        for x, y in zip(shape["x"].reshape(count, -1), shape["y"].reshape(count, -1), strict=True)
    ]


def _verdict(beta: Floats) -> str:
    if not beta.any():
        return "With no budget, both coefficients are 0."
    if beta.all():
        return "The ellipse touches an edge of the diamond, so the lasso keeps both predictors."
    zero = "β₁" if beta[0] == 0 else "β₂"
    return (
        f"The ellipse touches a corner of the diamond, so the lasso's {zero} is exactly 0. The "
        "disc has no corners."
    )


VIEW = View(
    "geometry",
    "Geometry",
    "A penalty is a budget: the best fit within it lies where an ellipse of equal RSS first "
    "touches the region.",
    build,
    MATHS,
    settings=(X1, X2),
    generator=Generator(
        (ROWS, NOISE, SEED), lambda i: linear_data(TRUE_BETA, i[ROWS], i[NOISE], 0, i[SEED])
    ),
    example="credit",
    picks="target",
)
