"""Test error split into squared bias, variance and noise, drawn the same way on every page."""

import numpy as np

from regviz.arrays import Floats
from regviz.panel import marks
from regviz.panel.axes import Axis
from regviz.panel.colors import BIAS, INK, MUTED, VARIANCE
from regviz.panel.marks import Mark
from regviz.panel.shapes import Shape, xy
from regviz.panel.text import number
from regviz.scenes.common.lines import marker_line


def bias_line(at: Shape | str) -> Mark:
    return marks.line(at, BIAS, dash="dash", name="Bias²")


def variance_line(at: Shape | str) -> Mark:
    return marks.line(at, VARIANCE, dash="dashdot", name="Variance")


def trade_off_marks(
    key: str, places: np.ndarray, parts: Floats, noise: float, color: str, y: Axis, slider: str
) -> list[Mark]:
    """``parts`` has rows for squared bias, variance and test MSE. ``trade_off_shapes`` moves them.

    The ``places`` run from the most flexible model to the least.
    """
    bias, variance, test = parts
    rising = np.argmax(bias >= bias.max() / 2)
    falling = np.argmax(variance <= 0.8 * min(variance.max(), y.at(0.8)))
    first, least = np.argmax(test <= y.at(0.92)), test.argmin()
    best = xy(places[least], test[least], text=f"best {number(test[least], 3)}")
    return [
        marker_line("marker", color),
        marks.line(xy(places[[0, -1]], (noise, noise)), MUTED, width=1, dash="dot", name="Noise"),
        bias_line(xy(places, bias)),
        variance_line(xy(places, variance)),
        marks.line(xy(places, test), color, width=3.5, name="Test MSE"),
        marks.dots(f"{key} parts", MUTED, size=8),
        marks.dots(key, color, size=12, drags=(slider, None)),
        marks.dots(best, INK, size=10, symbol="diamond-open"),
        marks.label(best, side="top center", size=12, clear=12),
        marks.label(xy(places[-1], noise, text="Noise σ²"), MUTED, side="bottom left", size=12),
        marks.label(xy(places[rising], bias[rising], text="Bias²"), BIAS, side="bottom right"),
        marks.label(
            xy(places[falling], variance[falling], text="Variance"), VARIANCE, side="top right"
        ),
        marks.label(xy(places[first], test[first], text="Test MSE"), color, side="top right"),
    ]


def trade_off_shapes(key: str, y: Axis, place: float, parts: Floats) -> dict[str, Shape]:
    """``parts`` holds the squared bias, variance and test MSE at this place."""
    return {
        "marker": y.upright(place),
        f"{key} parts": xy((place, place), parts[:2]),
        key: xy(place, parts[2]),
    }
