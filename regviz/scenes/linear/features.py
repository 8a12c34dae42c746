"""Transformed features: powers, logs and interactions, with four ways to choose the degree."""

from collections.abc import Iterator
from functools import cache

import numpy as np
import pandas as pd

from regviz.arrays import Floats
from regviz.data.design import numbers
from regviz.data.spec import Model
from regviz.errors import InputError
from regviz.methods.ols import ols
from regviz.methods.polynomial import DegreeSelection, select_degree
from regviz.methods.target_scale import original_units
from regviz.panel import marks
from regviz.panel.axes import Axis
from regviz.panel.colors import OLS
from regviz.panel.scene import Frame, Scene, Slider, Sweep, Values
from regviz.panel.shapes import xy
from regviz.panel.text import number
from regviz.panel.tiles import Chart, Rows, Sheet
from regviz.scenes.common.controls import FOLDS, SEED, curve_generator, folds_of, numeric_predictors
from regviz.scenes.common.cv_chart import cv_jumps, error_colors, error_readouts, error_shapes
from regviz.scenes.common.inputs import Inputs
from regviz.scenes.common.lines import truth_line
from regviz.scenes.common.page import View
from regviz.scenes.common.scatter import (
    dot_style,
    drawn_rows,
    model_recipe,
    sample_notes,
    term_axis,
)
from regviz.scenes.common.settings import Column
from regviz.scenes.common.tables import cv_table
from regviz.scenes.linear.degree_charts import AIC, BIC, UNLOGGED, criteria_chart, errors_chart
from regviz.scenes.linear.lines import fit_tables, shown

ALONG = Column(
    "x1",
    "Draw the curve along",
    "",
    lambda inputs: [c for c in numeric_predictors(inputs) if c in inputs.spec.predictors],
    "Powers need a predictor of numbers or dates. Add one to the predictors in the sidebar.",
)
MAX_DEGREE = 12
# The most columns that powers may add up to, and the most rows × columns² for a live table.
MOST_COLUMNS, MOST_LISTED_WORK = 150, 20_000_000


MATHS = r"""
A linear model is linear in its **coefficients**, not in $x$. Powers, logarithms and products of
predictors are just more columns of $X$, fitted by the same least squares. Degree $d$ adds
$x^2, \dots, x^d$ for each numeric predictor; dummies and interactions enter once.

On the scale fitted, **training error** can only fall as columns are added, so it cannot choose.
**Cross-validation** scores each row with a fit that has not seen it; "one SE" is the lowest degree
within one standard error of the minimum. **AIC** and **BIC** charge for each of the $k$ parameters,
$\sigma$ among them:

$$
\mathrm{AIC} = -2\log L + 2k \qquad \mathrm{BIC} = -2\log L + k \log n
$$

The chosen degree is then **refitted on all rows**, and that refit is the curve drawn.

A **log target** changes what is being predicted, so its AIC, BIC and $R^2$ cannot be ranked against
those of the plain target. Errors can: predictions are turned back with $\exp$ and scored in the
target's original units.
"""


def build(inputs: Inputs) -> Scene:
    model, column = inputs.model(), inputs[ALONG]
    logged = model.spec.log_target
    most = int(np.clip(MOST_COLUMNS // model.X.encoder.numeric.sum(), 1, MAX_DEGREE))
    folds, seed = folds_of(inputs), inputs[SEED]
    choice = select_degree(model.X, model.y, most, folds, seed, log_target=logged)
    plain = (
        select_degree(model.X, original_units(model.y, True), most, folds, seed) if logged else None
    )
    term = next(j for j, t in enumerate(model.X.encoder.terms) if t[0].column == column)
    some = drawn_rows(model.X.x[:, term], model.y)
    x, y, alone = model.X.x[some, term], model.y[some], len(model.X.names) == 1
    along = np.linspace(x.min(), x.max(), 240)
    typical = _typical_row(inputs, model, some)

    def profile(values: Floats) -> Floats:
        """Every degree's fit at these values of the term, with the other predictors held."""
        held = typical.iloc[np.zeros(len(values), dtype=int)]
        raw = np.exp(values) if column in model.spec.logged else values
        return choice.predict(held.assign(**{column: raw}))

    curves = profile(along)
    heights = np.tile(y[:, None], len(choice.degrees))
    if not alone:
        heights += profile(x) - choice.predict(model.X.take(some))
    errors, criteria = errors_chart(choice, plain), criteria_chart(choice, logged)
    sampled = choice.n < len(model.y)
    listed = len(model.y) * (most * len(model.X.names)) ** 2 <= MOST_LISTED_WORK
    coefficients = cache(lambda degree: _coefficients(model, degree))

    def frames(at: Sweep) -> Iterator[Frame]:
        for degree in at["degree"].astype(int).tolist():
            scores = choice.training_mse[degree], choice.cv.score[degree]
            drawn = error_shapes(errors.y, degree, *scores) | {
                "curve": xy(along, curves[:, degree]),
                "points": xy(x, heights[:, degree], rows=model.rows[some]),
                "on criteria": criteria.y.upright(degree),
            }
            scale = " (log scale)" if logged else ""
            readouts = error_readouts(*scores) | {
                f"AIC{scale}": number(choice.aic[degree], 5),
                f"BIC{scale}": number(choice.bic[degree], 5),
            }
            if plain and degree < len(plain.degrees):
                readouts["CV MSE without log"] = number(plain.cv.score[degree])
            sheets = {"refit": coefficients(degree)} if listed else {}
            yield Frame(drawn, readouts, sheets, message=_verdict(choice, degree))

    def tables(values: Values) -> dict[str, pd.DataFrame]:
        refit = ols(model.X, model.y, int(values["degree"]))
        curve = cv_table("degree", choice.cv, choice.training_mse)
        return {"CV curve": curve.assign(AIC=choice.aic, BIC=choice.bic)} | fit_tables(
            refit, model.rows
        )

    drawn = [marks.dots("points", **dot_style(len(some)))]
    if (truth := inputs.data.truth) and alone and not model.spec.logged:
        drawn.append(truth_line(xy(along, truth(along))))
    target = model.spec.target_name + ("" if alone else ", other predictors held")
    fit = Chart(
        "curve",
        "The fit to the sample" if sampled else "The refit on all rows",
        term_axis(inputs, model, term, x, pad=0.03),
        Axis.around(target, y, heights[:, int(choice.cv.best)], pad=0.15),
        [*drawn, marks.line("curve", OLS, width=3, name="Polynomial")],
        "The points and the polynomial of the chosen degree.",
        legend=len(drawn) > 1,
    )
    best = cv_jumps(choice.cv) | {"AIC": choice.best_aic, "BIC": choice.best_bic}
    notes = [*choice.notes, *model.notes]
    if sampled:
        notes.append(f"The curve is fitted to that sample too, and {len(some):,} rows are drawn.")
    else:
        notes += sample_notes(len(some), len(model.y))
    if not listed:
        notes.append("Download has the coefficients of the chosen degree, refitted on all rows.")
    if not alone:
        notes.append(
            "Every numeric predictor takes the powers. The others are held at typical values, and "
            "each point is drawn at its residual from the curve."
        )
    if most < MAX_DEGREE and len(choice.degrees) > most:
        notes.append(f"With so many predictors, degrees stop at {most}. Use fewer to go higher.")
    sheet = Sheet("refit", "Coefficients of the refit on all rows", ["Term", "Estimate", "SE"])
    return Scene(
        [fit, errors, criteria, *[sheet] * listed],
        [Slider("degree", "degree", choice.degrees, choice.cv.best, best, whole=True, play=True)],
        frames,
        layout=["curve errors criteria"],
        widths=(1.5, 1, 1),
        readouts=error_colors(OLS)
        | {"AIC": AIC, "BIC": BIC}
        | {"AIC (log scale)": AIC, "BIC (log scale)": BIC, "CV MSE without log": UNLOGGED},
        notes=[*notes, _pointer(inputs)],
        tables=tables,
        recipes=lambda v: [model_recipe(inputs, model, "ols", degree=int(v["degree"]))],
    )


def _typical_row(inputs: Inputs, model: Model, some: np.ndarray) -> pd.DataFrame:
    """Each predictor's median, or its commonest level, among the rows drawn."""
    rows = inputs.data.frame.iloc[model.rows[some] - 1]
    levels = model.X.encoder.levels
    return pd.DataFrame(
        {
            name: [rows[name].mode().iloc[0] if name in levels else np.median(numbers(rows[name]))]
            for name in model.spec.predictors
        }
    )


def _coefficients(model: Model, degree: int) -> Rows:
    try:
        fit = ols(model.X, model.y, degree)
        return [
            [str(n), number(b, 5), shown(se)]
            for (n, b), se in zip(fit.coef.items(), fit.se, strict=True)
        ]
    except InputError:
        return [["Too large or small to hold: rescale the columns", "–", "–"]]


def _pointer(inputs: Inputs) -> str:
    first = "choose a data set such as Auto, then " if inputs.data.generated else ""
    return f"For logs and interactions, {first}open “Transforms and rows” in the sidebar."


def _verdict(choice: DegreeSelection, degree: int) -> str:
    cv = choice.cv
    if degree < cv.one_se:
        return "Too stiff: a higher degree predicts held-out rows clearly better."
    if degree == cv.best:
        return "This degree predicts held-out rows best."
    if cv.score[degree] <= cv.score.min() + cv.se[int(cv.best)]:
        return (
            "About as good as the best: the CV error is within one standard error of its minimum."
        )
    if degree < cv.best:
        return "A higher degree predicts held-out rows better."
    return "Too flexible: the extra terms follow the noise, and held-out rows are predicted worse."


VIEW = View(
    "features",
    "Transformed features",
    "Powers, logs and interactions bend the fit. Training error always falls, so something else "
    "must choose.",
    build,
    MATHS,
    settings=[ALONG, FOLDS, SEED],
    generator=curve_generator("wavy", 40, 0.35),
)
