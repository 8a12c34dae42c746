"""Why ridge: a normal prior on the coefficients, and a cure for a singular XᵀX."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from regviz.errors import InputError
from regviz.methods.ols import ols
from regviz.methods.shrinkage import shrinkage_problem
from regviz.panel import marks
from regviz.panel.axes import Axis
from regviz.panel.colors import MUTED, OLS, RIDGE
from regviz.panel.scene import Frame, Recipe, Scene, Slider, Sweep, Values
from regviz.panel.shapes import Shape, segments, xy
from regviz.panel.text import number
from regviz.panel.tiles import Chart
from regviz.scenes.common.controls import X1, linear_generator
from regviz.scenes.common.inputs import Inputs
from regviz.scenes.common.page import View
from regviz.scenes.common.scatter import model_recipe
from regviz.scenes.ridge_lasso.shared import lambda_stops

MOST_EIGENVALUES = 80
_SDS = np.linspace(-4, 4, 65)
_BELL = np.exp(-(_SDS**2) / 2)

MATHS = r"""
**A prior.** Let the noise be $N(0, \sigma^2)$ and, before seeing data, let each coefficient be
$N(0, \tau^2)$. Then $-2\sigma^2 \log$ of the posterior is $\mathrm{RSS} + (\sigma^2/\tau^2) \sum
\beta_j^2$ plus a constant, so its peak is ridge with $\lambda = \sigma^2/\tau^2$. For one
standardised predictor with least-squares slope $\hat\beta$,

$$
\beta \mid y \ \sim
N\!\left(\frac{n}{n + \lambda}\,\hat\beta,\ \frac{\sigma^2}{n + \lambda}\right).
$$

Here $\sigma$ is estimated from the residuals of that one-predictor fit.

**A cure.** Least squares solves $X^\top X \beta = X^\top y$, which has no unique answer when an
eigenvalue of $X^\top X$ is zero: with more columns than rows, or a column that repeats others.
Ridge solves $(X^\top X + \lambda I)\beta = X^\top y$. That adds λ to every eigenvalue, so the
condition number falls to $(d_{\max} + \lambda) / (d_{\min} + \lambda)$.
"""


def build(inputs: Inputs) -> Scene:
    single = inputs.model(inputs[X1])
    line = ols(single.X, single.y)
    if line.aliased or line.exact or not line.sigma:
        raise InputError(
            f"A line on “{inputs[X1]}” leaves no residuals, or has no slope, so there is no noise "
            "to weigh against a prior. Choose another predictor, or data with more rows."
        )
    rows, sigma = len(single.y), line.sigma
    slope = shrinkage_problem(single.X, single.y, None).ridge.at(0).beta[0, 0]
    spread = sigma / np.sqrt(rows)
    model = inputs.model()
    eigenvalues = shrinkage_problem(model.X, model.y, None).eigenvalues
    terms, zeros = len(eigenvalues), int((eigenvalues == 0).sum())
    order = np.unique(np.linspace(0, terms - 1, MOST_EIGENVALUES).round().astype(int))
    shown = eigenvalues[order]
    stops = lambda_stops(rows * np.array([1e-3, 1e2]), count=121)

    ends = [-3 * spread, 3 * spread, slope - 4 * spread, slope + 4 * spread, -0.5 * slope]
    beta = Axis.around(f"Standardised coefficient of {single.X.names[0]}", ends, zero_line=True)
    height = Axis("Density, scaled to peak at 1", (0, 1.28), ticks={0: "0", 0.5: "0.5", 1: "1"})
    rank = Axis.around(
        "Eigenvalue, from largest to smallest",
        [0.5, terms + 0.5],
        pad=0.02,
        ticks={k: str(k) for k in range(1, terms + 1)} if terms < 8 else None,
    )
    size = Axis.around("Eigenvalue", stops[0] / 3, shown, shown[0] + stops[-1], pad=0.04, log=True)
    floor = size.at(0.025)

    def frames(at: Sweep) -> Iterator[Frame]:
        for lam in at["lambda"]:
            tau, mean = sigma / np.sqrt(lam), slope * rows / (rows + lam)
            condition = (eigenvalues[0] + lam) / (eigenvalues[-1] + lam)
            shapes = {
                "prior": _bell(0, tau),
                "posterior": _bell(mean, sigma / np.sqrt(rows + lam)),
                "posterior tag": xy(mean, 1.1, text="Posterior"),
                "lifted": xy(order + 1, shown + lam),
                "lifts": segments(order + 1, np.maximum(shown, floor), order + 1, shown + lam),
                "lambda": rank.level(lam),
                "lambda tag": xy(rank.at(0.01), lam, text="λ"),
            }
            readouts = {
                "Prior SD τ = σ/√λ": number(tau, 3),
                "Least squares": number(slope, 3),
                "Posterior mean = ridge": number(mean, 3),
                "Condition of XᵀX": "∞, singular"
                if zeros
                else number(eigenvalues[0] / eigenvalues[-1], 3),
                "Condition of XᵀX + λI": number(condition, 3),
            }
            yield Frame(shapes, readouts, message=_verdict(zeros, terms))

    def recipes(values: Values) -> list[Recipe]:
        return [model_recipe(inputs, single, "ridge", lam=values["lambda"])]

    def tables(values: Values) -> dict[str, pd.DataFrame]:
        lifted = eigenvalues + values["lambda"]
        return {"Eigenvalues": pd.DataFrame({"XᵀX": eigenvalues, "XᵀX + λI": lifted})}

    belief = [
        marks.line("prior", MUTED, dash="dash", name="Prior"),
        marks.label(xy(0, 1, text="Prior"), MUTED, side="top left" if slope > 0 else "top right"),
        marks.line(_bell(slope, spread), OLS, dash="dot", name="Likelihood"),
        marks.label(
            xy(slope, 1, text="Likelihood"), OLS, side="top right" if slope > 0 else "top left"
        ),
        marks.area("posterior", RIDGE, opacity=0.22, outline=3),
        marks.label("posterior tag", RIDGE, side="top center"),
    ]
    positive = shown > 0
    spectrum = [
        marks.line("lifts", RIDGE, width=1),
        marks.line("lambda", MUTED, width=1, dash="dash"),
        marks.label("lambda tag", MUTED, side="top right"),
        marks.dots(
            xy(order[positive] + 1, shown[positive]), OLS, size=9, symbol="circle-open", name="XᵀX"
        ),
        marks.dots(
            xy(order[~positive] + 1, np.full((~positive).sum(), floor)),
            OLS,
            size=8,
            symbol="x-thin",
            name="Exactly 0",
        )
        | {"hoverinfo": "skip"},
        marks.dots("lifted", RIDGE, size=9, name="XᵀX + λI"),
    ]
    return Scene(
        [
            Chart(
                "belief",
                "The posterior, in the one-predictor model",
                beta,
                height,
                belief,
                "The posterior lies between the prior at zero and the likelihood at least squares.",
            ),
            Chart(
                "spectrum",
                f"The {terms:,} eigenvalues of the whole model",
                rank,
                size,
                spectrum,
                "Adding λ lifts every eigenvalue, the smallest most visibly.",
                legend=True,
            ),
        ],
        [Slider("lambda", "λ = σ²/τ²", stops, float(f"{rows / 2:.3g}"), play=True)],
        frames,
        readouts={
            "Least squares": OLS,
            "Posterior mean = ridge": RIDGE,
            "Condition of XᵀX": OLS,
            "Condition of XᵀX + λI": RIDGE,
        },
        notes=model.notes,
        tables=tables,
        recipes=recipes,
    )


def _bell(mean: float, sd: float) -> Shape:
    return xy(mean + sd * _SDS, _BELL)


def _verdict(zeros: int, terms: int) -> str:
    if not zeros:
        return (
            "XᵀX has no zero eigenvalue here, but λ still lifts the small ones, which are where "
            "the variance comes from."
        )
    return (
        f"{zeros:,} of the {terms:,} eigenvalues of XᵀX {'is' if zeros == 1 else 'are'} 0, so "
        "least squares has no unique answer. Any λ above 0 gives one."
    )


VIEW = View(
    "why-ridge",
    "Why ridge",
    "Ridge is what you believe after a normal prior meets the data, and it makes a singular "
    "problem solvable.",
    build,
    MATHS,
    settings=(X1,),
    generator=linear_generator(predictors=20, rows=12, noise=2.0),
)
