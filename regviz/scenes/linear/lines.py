"""What the views of one straight line share: the fit, its bands, and how numbers are shown."""

import math

import numpy as np
import pandas as pd

from regviz.data.design import Design, Encoder, Factor
from regviz.methods.ols import OLSFit, ols
from regviz.panel import marks
from regviz.panel.axes import Axis
from regviz.panel.colors import OLS
from regviz.panel.marks import Mark
from regviz.panel.shapes import band, strokes, xy
from regviz.panel.text import number
from regviz.scenes.common.controls import curve_generator
from regviz.scenes.common.scatter import Scatter
from regviz.scenes.common.tables import fitted_table

POINTS = curve_generator("linear", 16, 0.35)


def shown(value: float | None, digits: int = 4) -> str:
    return "undefined" if value is None or math.isnan(value) else number(value, digits)


def line_fit(points: Scatter) -> OLSFit:
    """Least squares on the points, with the predictor under its own name."""
    encoder = Encoder(((Factor(points.x_axis.title),),), {})
    return ols(Design(points.x[:, None], encoder), points.y)


def beyond(axis: Axis, points: int = 2) -> np.ndarray:
    """Values that run past both ends, as a chart with a fixed ratio of units may widen an axis."""
    return np.linspace(axis.at(-0.7), axis.at(1.7), points)


def fitted_marks(fit: OLSFit, axis: Axis, *, prediction: bool) -> list[Mark]:
    """The least-squares line in its 95% confidence band, and the prediction band if asked."""
    x = beyond(axis, 121)
    bands = fit.intervals(x)
    drawn = []
    if fit.sigma and not fit.aliased:
        inner = band(x, bands["confidence_lower"], bands["confidence_upper"])
        drawn.append(marks.area(inner, OLS, name="95% confidence"))
        if prediction:
            outer = strokes(x, [bands["prediction_lower"], bands["prediction_upper"]])
            drawn.append(marks.line(outer, OLS, width=1.5, dash="dot", name="95% prediction"))
    return [*drawn, marks.line(xy(x, bands["fit"]), OLS, name="Least squares")]


def fit_tables(
    fit: OLSFit, rows: np.ndarray, level: float = 0.95, errors: str = "classical"
) -> dict[str, pd.DataFrame]:
    """The coefficients, and each row's fit and diagnostics. Added points have rows below 0."""
    coefficients = fit.table(level, errors).assign(vif=fit.vif)
    per_row = fitted_table(rows, fit.fitted + fit.residuals, {"OLS": fit.fitted})
    diagnostics = {
        "residual": fit.residuals,  # more exact than the difference
        "standardised residual": fit.standardised_residuals,
        "leverage": fit.leverage,
        "Cook's distance": fit.cooks_distance,
    }
    return {
        "Coefficients": coefficients.rename_axis("term").reset_index(),
        "Fitted rows": per_row.assign(**diagnostics),
    }
