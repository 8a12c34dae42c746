"""R's four diagnostic plots. A click on a point excludes its row, or brings it back."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from regviz.arrays import Floats, Ints
from regviz.methods.ols import OLSFit
from regviz.methods.trend import normal_scores, trend
from regviz.panel import marks
from regviz.panel.axes import Axis
from regviz.panel.colors import MUTED, OLS, VERMILION, YOURS
from regviz.panel.marks import Mark
from regviz.panel.shapes import Shape, strokes, xy
from regviz.panel.text import capitalised
from regviz.panel.tiles import Chart
from regviz.scenes.common.scatter import dot_style, drawn_rows

MOST_NAMED = 3
FEWEST_FOR_A_TREND = 10
COOK_LEVELS = (0.5, 1.0)
# Each chart's title, and the measures on its x and y axes.
CHARTS = {
    "residuals": ("Residuals against fitted: is there a curve?", "fitted value", "residual"),
    "leverage": (
        "Leverage and Cook's distance: who has most say?",
        "leverage",
        "standardised residual",
    ),
    "qq": ("Normal Q-Q: are the tails normal?", "normal quantile", "standardised residual"),
    "scale": ("Scale-location: is the spread even?", "fitted value", "√|standardised residual|"),
}


@dataclass(frozen=True, eq=False)
class Diagnosed:
    """A fit, and the number in the user's file of each of its rows."""

    fit: OLSFit
    rows: Ints

    @cached_property
    def measures(self) -> dict[str, Floats]:
        fit, standardised = self.fit, self.fit.standardised_residuals
        return {
            "fitted value": fit.fitted,
            "residual": fit.residuals,
            "standardised residual": standardised,
            "√|standardised residual|": np.sqrt(abs(standardised)),
            "normal quantile": normal_scores(standardised),
            "leverage": fit.leverage,
        }

    @cached_property
    def drawn(self) -> Ints:
        fit = self.fit
        return drawn_rows(
            fit.fitted, fit.residuals, fit.leverage, np.nan_to_num(fit.cooks_distance)
        )

    def points(self, x: str, y: str, at: Ints) -> Shape:
        """Those of the positions ``at`` where both measures are defined."""
        across, up = self.measures[x][at], self.measures[y][at]
        known = np.isfinite(across) & np.isfinite(up)
        return xy(across[known], up[known], rows=self.rows[at][known])


def diagnostic_charts(now: Diagnosed, whole: Diagnosed | None) -> list[Chart]:
    """``whole`` is the fit with no row excluded: excluded rows stay where they stood in it."""
    cook = np.nan_to_num(now.fit.cooks_distance[now.drawn])
    named = now.drawn[np.argsort(-cook)[:MOST_NAMED]]
    gone = np.flatnonzero(~np.isin(whole.rows, now.rows)) if whole else named[:0]
    charts = []
    for key, (title, x_name, y_name) in CHARTS.items():
        points = now.points(x_name, y_name, now.drawn)
        crosses = (whole or now).points(x_name, y_name, gone)
        x, y = (
            Axis.around(capitalised(name), points[part], crosses[part], *origin, pad=0.12)
            for name, part, origin in ((x_name, "x", [0] * (key == "leverage")), (y_name, "y", [0]))
        )
        drawn = [
            marks.dots(points, **dot_style(len(now.drawn)), excludes=True),
            *_guides(key, now, x, y),
            *_influential(now.points(x_name, y_name, named), y),
        ]
        if not len(points["x"]):
            middle = xy(x.at(0.5), y.at(0.75), text="Undefined for this fit: see the notes")
            drawn = [marks.label(middle, MUTED, side="middle center")]
        if len(gone):
            cross = marks.dots(
                crosses, YOURS, size=9, symbol="x-thin", name="Excluded", excludes=True
            )
            drawn += [cross, _row_numbers(crosses, " excluded" if len(gone) <= 3 else "")]
        about = f"Each row's {y_name} against its {x_name}. The most influential are numbered."
        charts.append(Chart(key, title, x, y, drawn, about))
    return charts


def _influential(points: Shape, axis: Axis) -> list[Mark]:
    """Each number on a side of its own, as influential rows often lie together."""
    x, y, rows = (points[part][np.argsort(points["x"])] for part in ("x", "y", "rows"))
    inwards = "bottom" if (y[1:2] > axis.at(0.5)).any() else "top"
    sides = "middle left", f"{inwards} center", "middle right"
    return [
        marks.label(xy(across, up, text=f"{row:.0f}"), side=side, size=11, clear=5)
        for across, up, row, side in zip(x, y, rows, sides, strict=False)
    ]


def _row_numbers(points: Shape, suffix: str) -> Mark:
    text = [f"{row:.0f}{suffix}" for row in points["rows"]]
    at = xy(points["x"], points["y"], text=text)
    return marks.label(at, YOURS, side="middle left", size=11, clear=6)


def _guides(key: str, now: Diagnosed, x: Axis, y: Axis) -> list[Mark]:
    if key == "qq":
        return [marks.line(xy(x.limits, x.limits), MUTED, width=1.2, dash="dash")]
    if key == "leverage":
        return _cook_contours(now.fit, x, y)
    across, up = (now.measures[name] for name in CHARTS[key][1:])
    known = np.isfinite(up)
    guides = [marks.line(x.level(0), MUTED, width=1.2, dash="dash")] if key == "residuals" else []
    if known.sum() >= FEWEST_FOR_A_TREND:
        guides.append(marks.line(xy(*trend(across[known], up[known])), OLS, width=2))
    return guides


def _cook_contours(fit: OLSFit, x: Axis, y: Axis) -> list[Mark]:
    """Where Cook's distance has the usual alarm levels or, far below those, about its largest."""
    largest = float(np.nan_to_num(fit.cooks_distance).max())
    calm = 0 < largest < COOK_LEVELS[0] / 2
    levels = float(f"{largest / 2:.1g}") * np.array([1, 2]) if calm else COOK_LEVELS
    color = MUTED if calm else VERMILION
    leverage = np.linspace(0, min(x.limits[1], 1), 81)[1:]
    curves = np.sqrt(np.outer(levels, fit.rank * (1 - leverage) / leverage))
    side = 1 if y.limits[1] >= -y.limits[0] else -1
    names = xy(
        leverage[[-16, -2]],
        side * curves[[0, 1], [-16, -2]],
        text=[f"Cook {level:g}" for level in levels],
    )
    return [
        marks.line(strokes(leverage, [*curves, *-curves]), color, width=1.2, dash="dot"),
        marks.label(names, color, side="bottom left" if side > 0 else "top left", size=11),
    ]
