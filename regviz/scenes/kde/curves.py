"""The bandwidth slider and the two cross-validation curves, as the views share them."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from regviz.arrays import Floats
from regviz.errors import InputError
from regviz.methods.kde import CRITERIA, RULES, BandwidthCurve, Sample, cv_scores, kde_cv
from regviz.panel import marks
from regviz.panel.axes import Axis
from regviz.panel.colors import GREEN, KDE, MUTED, VERMILION
from regviz.panel.marks import Mark
from regviz.panel.scene import Slider
from regviz.panel.shapes import Shape, boxes, xy
from regviz.panel.stops import log_stops
from regviz.panel.text import number
from regviz.panel.tiles import Chart
from regviz.scenes.common.lines import marker_line

LEAST_SQUARES, LIKELIHOOD = CRITERIA
NAMES = {LEAST_SQUARES: "Least-squares CV", LIKELIHOOD: "Likelihood CV"}
COLORS = {LEAST_SQUARES: GREEN, LIKELIHOOD: VERMILION}
TITLES = {
    LEAST_SQUARES: "Least-squares CV: lower is better",
    LIKELIHOOD: "Likelihood CV: higher is better",
}
TILES = {LEAST_SQUARES: "squares", LIKELIHOOD: "likelihood"}
MOST_OTHER_OPTIMA = 5


def bandwidth_slider(low: float, high: float, default: float, jumps: dict[str, float]) -> Slider:
    count = int(np.clip(40 * np.log10(high / low), 80, 140))
    return Slider("h", "bandwidth h", log_stops(low, high, count), default, jumps, play=True)


def bandwidth_axis(h: Floats) -> Axis:
    return Axis.around("Bandwidth h", h, pad=0, log=True)


def within(values: Floats, axis: Axis) -> Floats:
    """Values to draw: a gap for an infinite one, and none so far off that it upsets the browser."""
    return np.where(np.isfinite(values), axis.near(values), np.nan)


def score_axis(*curves: BandwidthCurve) -> Axis:
    """The scores around each curve's choice, with room for a dive but not for all of it."""
    sign = -1 if curves[0].criterion == LIKELIHOOD else 1
    ends = []
    for curve in curves:
        finite = np.isfinite(curve.score)
        h, loss = curve.grid[finite], sign * curve.score[finite]
        chosen = np.interp(curve.best, h, loss)
        rise = np.ptp(np.append(loss[(h >= curve.best) & (h <= 8 * curve.best)], chosen))
        ends += [min(max(loss.min(), chosen - rise), chosen - 0.55 * rise), chosen + rise]
    return Axis.around("Score", sign * np.array(ends), pad=0.1)


def choice_shapes(curve: BandwidthCurve, x_axis: Axis, y_axis: Axis) -> dict[str, Shape]:
    """The chosen optimum and the best few of the other local ones, for ``choice_marks``."""
    others = np.flatnonzero(curve.optima != curve.best)[:MOST_OTHER_OPTIMA]
    h, score = ([curve.best], [curve.best_score]) if curve.is_optimum else ([], [])
    inside = np.clip(h, x_axis.at(0.14), x_axis.at(0.86))
    shapes = {
        "others": xy(curve.optima[others], within(curve.optima_scores[others], y_axis)),
        "best": xy(h, score),
        "name": xy(inside, score, text=[f"h = {number(best, 3)}" for best in h]),
    }
    return {f"{TILES[curve.criterion]}-{part}": shape for part, shape in shapes.items()}


def choice_marks(criterion: str, shapes: dict[str, Shape] | None = None) -> list[Mark]:
    """Without ``shapes``, the marks are live."""
    keys = [f"{TILES[criterion]}-{part}" for part in ("others", "best", "name")]
    others, best, name = (shapes[key] if shapes else key for key in keys)
    color, side = COLORS[criterion], "top" if criterion == LIKELIHOOD else "bottom"
    return [
        marks.dots(others, color, size=6, symbol="circle-open", name="Another local optimum"),
        marks.dots(best, color, size=11, symbol="diamond-open", name="Chosen optimum"),
        marks.label(name, color, side=f"{side} center", size=12, clear=6),
    ]


@dataclass(frozen=True, eq=False)
class Selection:
    """Both criteria, with their ``scores`` at every position of the bandwidth ``slider``."""

    sample: Sample
    kernel: str
    curves: dict[str, BandwidthCurve]
    slider: Slider
    scores: dict[str, Floats]

    @property
    def notes(self) -> list[str]:
        return [note for curve in self.curves.values() for note in curve.notes]

    def scores_at(self, criterion: str, h: Floats) -> Floats:
        stops = self.slider.positions
        if np.isin(h, stops).all():
            return self.scores[criterion][np.searchsorted(stops, h)]
        return cv_scores(self.sample, h, self.kernel, criterion)

    def chart(self, criterion: str) -> Chart:
        """The curve with its optima. ``marker`` gives the shapes that follow the slider."""
        curve, h, score = self.curves[criterion], self.slider.positions, self.scores[criterion]
        key, x_axis, y_axis = TILES[criterion], bandwidth_axis(h), score_axis(curve)
        drawn = [
            marker_line(f"{key}-h", KDE),
            marks.line(xy(h, within(score, y_axis)), COLORS[criterion], name=NAMES[criterion]),
            *choice_marks(criterion, choice_shapes(curve, x_axis, y_axis)),
            marks.dots(f"{key}-now", KDE, size=8),
        ]
        if np.isinf(score).any():
            edge = h[np.isinf(score)].max()
            place = xy(np.sqrt(h[0]) * np.sqrt(edge), y_axis.at(0.5), text="−∞")
            region = boxes(h[0], y_axis.limits[0], edge, y_axis.limits[1])
            drawn += [marks.area(region, MUTED), marks.label(place, MUTED, side="middle center")]
        title = TITLES[criterion]
        if not curve.is_optimum:
            lacking = "no usable optimum" if len(curve.optima) else "no optimum"
            title = f"{NAMES[criterion]} has {lacking}"
        about = f"The leave-one-out {criterion} score against the bandwidth, on a log scale."
        return Chart(key, title, x_axis, y_axis, drawn, about)

    def table(self) -> pd.DataFrame:
        scores = {NAMES[criterion]: score for criterion, score in self.scores.items()}
        return pd.DataFrame({"h": self.slider.positions} | scores)


def marker(chart: Chart, h: float, score: float) -> dict[str, Shape]:
    shown = chart.y.limits[0] <= score <= chart.y.limits[1]
    now = xy(h, score if shown else np.nan)
    return {f"{chart.key}-h": chart.y.upright(h), f"{chart.key}-now": now}


def stacked(charts: dict[str, Chart]) -> list[Chart]:
    """The two CV charts, one above the other: the lower one's title for h serves both."""
    upper = charts[LEAST_SQUARES]
    return [replace(upper, x=replace(upper.x, title="")), charts[LIKELIHOOD]]


def chosen_by(criterion: str) -> str:
    return f"h by {criterion} CV"


def rule_bandwidths(sample: Sample, kernel: str) -> dict[str, float]:
    """Each rule's choice, but for one that has none on these values."""
    chosen = {}
    for name, rule in RULES.items():
        try:
            chosen[name] = rule(sample, kernel)
        except InputError:
            continue
    return chosen


def selection_of(sample: Sample, kernel: str) -> Selection:
    curves = {criterion: kde_cv(sample, None, kernel, criterion) for criterion in CRITERIA}
    jumps = {
        NAMES[criterion] + ("" if curve.is_optimum else " (no optimum)"): curve.best
        for criterion, curve in curves.items()
    } | rule_bandwidths(sample, kernel)
    grids = np.concatenate([curve.grid for curve in curves.values()])
    slider = bandwidth_slider(grids.min(), grids.max(), curves[LEAST_SQUARES].best, jumps)
    scores = {c: cv_scores(sample, slider.positions, kernel, c) for c in CRITERIA}
    return Selection(sample, kernel, curves, slider, scores)
