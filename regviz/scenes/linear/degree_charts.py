"""The criteria for a polynomial's degree, drawn against the degree."""

import numpy as np

from regviz.methods.polynomial import DegreeSelection
from regviz.panel import marks
from regviz.panel.axes import Axis
from regviz.panel.colors import AMBER, GREEN, OLS, PURPLE
from regviz.panel.shapes import xy
from regviz.panel.tiles import Chart
from regviz.scenes.common.cv_chart import ERROR_TITLE, cv_axis, error_marks
from regviz.scenes.common.lines import marker_line

UNLOGGED, AIC, BIC = AMBER, GREEN, PURPLE


def errors_chart(choice: DegreeSelection, unlogged: DegreeSelection | None) -> Chart:
    """Training and CV error. ``unlogged`` is the same model without the log of its target."""
    curves = [choice.cv, unlogged.cv] if unlogged else [choice.cv]
    title = "MSE, original units" if unlogged else ERROR_TITLE
    y = cv_axis(title, *curves, training=choice.training_mse, simpler="left")
    drawn = error_marks(choice.cv, choice.training_mse, OLS, y, "degree", simpler="left")
    if unlogged:
        curve = xy(unlogged.degrees, y.near(unlogged.cv.score))
        drawn.append(marks.line(curve, UNLOGGED, dash="dot", name="CV, no log"))
    about = "Training and cross-validated mean squared error against the degree."
    return Chart("errors", "Training and CV error", _degrees(choice), y, drawn, about, legend=True)


def criteria_chart(choice: DegreeSelection, logged: bool) -> Chart:
    """AIC and BIC, with a marker at each one's minimum."""
    degrees = choice.degrees
    aic, bic = (np.where(np.isfinite(v), v, np.nan) for v in (choice.aic, choice.bic))
    drawn = [
        marker_line("on criteria", OLS),
        marks.line(xy(degrees, aic), AIC, name="AIC"),
        marks.line(xy(degrees, bic), BIC, dash="dash", name="BIC"),
        marks.dots(xy(choice.best_aic, aic[choice.best_aic]), AIC, size=10, symbol="diamond"),
        marks.dots(xy(choice.best_bic, bic[choice.best_bic]), BIC, size=10, symbol="diamond"),
    ]
    first = min(1, choice.best_bic)
    title = "For the log target only" if logged else "Lower is better"
    y = Axis.around(title, aic[first:], bic[first:])
    about = "AIC and BIC against the degree, with a diamond at the minimum of each."
    return Chart("criteria", "AIC and BIC", _degrees(choice), y, drawn, about, legend=True)


def _degrees(choice: DegreeSelection) -> Axis:
    labelled = choice.degrees[:: 1 + len(choice.degrees) // 8]
    ticks = {degree: str(degree) for degree in labelled.tolist()}
    return Axis("Degree", (-0.6, choice.degrees[-1] + 0.6), ticks=ticks)
