"""The criteria for a polynomial's degree, drawn against the degree."""

import numpy as np

from regviz.methods.polynomial import DegreeSelection
from regviz.panel import marks
from regviz.panel.axes import Axis
from regviz.panel.colors import AMBER, GREEN, MUTED, OLS, PURPLE, YOURS
from regviz.panel.shapes import xy
from regviz.panel.tiles import Chart
from regviz.scenes.common.cv_chart import cv_marks

TRAINING, UNLOGGED, AIC, BIC = MUTED, AMBER, GREEN, PURPLE


def errors_chart(choice: DegreeSelection, unlogged: DegreeSelection | None) -> Chart:
    """Training and CV error. ``unlogged`` is the same model without the log of its target."""
    cv, degrees = choice.cv, choice.degrees
    # Neither the bare mean nor a wild high degree may flatten the part where the choice is made.
    useful = cv.score[1 : int(cv.best) + 1].max(initial=2 * cv.score.min())
    top = min(cv.score.max(), useful)
    drawn = [
        marks.line("on errors", YOURS, width=1.5),
        marks.line(xy(degrees, choice.training_mse), TRAINING, dash="dash", name="Training"),
        *cv_marks(cv, OLS, simpler="left"),
    ]
    if unlogged:
        curve = xy(unlogged.degrees, unlogged.cv.score)
        drawn.append(marks.line(curve, UNLOGGED, dash="dot", name="CV, no log"))
        top = max(top, unlogged.cv.score.min())
    y = Axis("MSE, original units" if unlogged else "MSE", (0, 1.12 * top or 1.0))
    about = "Training and cross-validated mean squared error against the degree."
    return Chart("errors", "Training and CV error", _degrees(choice), y, drawn, about, legend=True)


def criteria_chart(choice: DegreeSelection, logged: bool) -> Chart:
    """AIC and BIC, with a marker at each one's minimum."""
    degrees = choice.degrees
    aic, bic = (np.where(np.isfinite(v), v, np.nan) for v in (choice.aic, choice.bic))
    drawn = [
        marks.line("on criteria", YOURS, width=1.5),
        marks.line(xy(degrees, aic), AIC, name="AIC"),
        marks.line(xy(degrees, bic), BIC, dash="dash", name="BIC"),
        marks.dots(xy(choice.best_aic, aic[choice.best_aic]), AIC, size=10, symbol="diamond"),
        marks.dots(xy(choice.best_bic, bic[choice.best_bic]), BIC, size=10, symbol="diamond"),
    ]
    first = min(1, choice.best_bic)
    title = "for the log target only" if logged else "lower is better"
    y = Axis.around(title, aic[first:], bic[first:])
    about = "AIC and BIC against the degree, with a diamond at the minimum of each."
    return Chart("criteria", "AIC and BIC", _degrees(choice), y, drawn, about, legend=True)


def _degrees(choice: DegreeSelection) -> Axis:
    labelled = choice.degrees[:: 1 + len(choice.degrees) // 8]
    ticks = {degree: str(degree) for degree in labelled.tolist()}
    return Axis("degree", (-0.6, choice.degrees[-1] + 0.6), ticks=ticks)
