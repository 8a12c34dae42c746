"""The RSS over two coefficients, as contours or a bowl, with the sliders that roam over it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from regviz.arrays import Floats
from regviz.panel import marks
from regviz.panel.axes import Axis
from regviz.panel.colors import MUTED, OLS, YOURS, fade
from regviz.panel.scene import Slider
from regviz.panel.shapes import Shape, ellipse, grid, xy
from regviz.panel.stops import round_stops
from regviz.panel.text import capitalised, number
from regviz.panel.tiles import Chart

RINGS = np.arange(1, 16) / 5


def coefficient_slider(key: str, label: str, best: float, reach: float, guess: float) -> Slider:
    """Round stops up to ``reach`` either side of ``best``, opening at the one nearest ``guess``."""
    reach = max(reach, 1e-12 * abs(best))  # any closer, and neighbouring stops are one number
    stops = round_stops(best - reach, best + reach, most=170)
    opening = best if guess == best else stops[abs(stops - guess).argmin()]
    return Slider(key, label, stops, opening, jumps={"Best": best})


@dataclass(frozen=True, eq=False)
class RSSMap:
    """``rss`` takes the values of the sliders ``across`` and ``up``, and is least at ``best``."""

    rss: Callable[[ArrayLike, ArrayLike], Floats]
    best: tuple[float, float]
    across: Slider
    up: Slider
    subject: str

    def contours(self) -> Chart:
        """The contour map. Its frames come from ``at``."""
        centre, handle = xy(*self.best), (self.across.key, self.up.key)
        drawn = [
            marks.line(self._rings(self._scale * RINGS**2), fade(MUTED, 0.5), width=1),
            marks.line("level", YOURS, width=1.4, dash="dash"),
            marks.dots(centre, OLS, size=9, symbol="x-thin", name="Least squares"),
            marks.label(centre | {"text": ["Best"]}, OLS, side="bottom center", clear=7),
            marks.dots("you", YOURS, size=15, name=self.subject.capitalize(), drags=handle),
            marks.label("you", YOURS, side="top center", clear=9),
        ]
        about = f"Contours of the RSS, with a point for {self.subject} and a cross at the least."
        return Chart("map", "RSS contours: drag the point", *self._axes, drawn, about)

    def bowl(self) -> Chart:
        """The same in 3-D. Its frames come from ``in_bowl``."""
        across, up = (axis.span(31) for axis in self._axes)
        heights = self.rss(across, up[:, None])
        z = Axis("RSS", (0.0, float(heights.max())))
        lowest = xy(*self.best, self.rss(*self.best))
        rings = self._rings(self._scale * RINGS**2)
        drawn = [
            marks.surface(grid(across, up, heights), z.limits, opacity=0.3),
            marks.line(rings | {"z": self.rss(rings["x"], rings["y"])}, MUTED, width=1.5),
            marks.dots(lowest, OLS, size=9, symbol="diamond", name="Least squares"),
            marks.line("drop", YOURS, width=4),
            marks.dots("you", YOURS, size=14, name=self.subject.capitalize()),
            marks.label("you", YOURS, side="top center", clear=8),
        ]
        about = f"The RSS as a bowl, with a ball for {self.subject} and a diamond at the bottom."
        return Chart("map", "The RSS bowl: drag to turn it", *self._axes, drawn, about, z=z)

    def at(self, across: float, up: float) -> dict[str, Shape]:
        """The point, and the contour that it stands on."""
        excess = self.rss(across, up) - self.rss(*self.best)
        return {"you": xy(across, up, text=self.subject.capitalize()), "level": self._rings(excess)}

    def in_bowl(self, across: float, up: float) -> dict[str, Shape]:
        height = float(self.rss(across, up))
        drop = xy([across, across], [up, up], [0, height])
        return {"you": xy(across, up, height, text=self.subject.capitalize()), "drop": drop}

    @property
    def _axes(self) -> tuple[Axis, Axis]:
        across, up = (
            Axis.around(capitalised(s.label), s.stops, pad=0.03) for s in (self.across, self.up)
        )
        return across, up

    @cached_property
    def _reach(self) -> Floats:
        return np.array([np.ptp(self.across.stops), np.ptp(self.up.stops)]) / 2

    @cached_property
    def _form(self) -> Floats:
        """The excess RSS as a quadratic form, in units of each slider's reach."""
        corners = self.best + self._reach * [[0, 0], [1, 0], [0, 1], [1, 1]]
        least, *others = self.rss(*corners.T)
        first, second, both = np.array(others) - least
        cross = (both - first - second) / 2
        return np.array([[first, cross], [cross, second]])

    @cached_property
    def _scale(self) -> float:
        """The excess RSS of a contour of middling size: less, the narrower the valley."""
        trace = float(self._form.trace()) or 1.0
        return trace * max(abs(np.linalg.det(self._form / trace)) ** 0.5 / 2, 0.02)

    def _rings(self, excess: ArrayLike) -> Shape:
        rings = ellipse((0, 0), self._form / self._scale, np.divide(excess, self._scale), 97)
        (x, y), (wide, tall) = self.best, self._reach
        return xy(x + wide * rings["x"], y + tall * rings["y"])


def verdict(yours: float, least: float, subject: str) -> str:
    """How an RSS stands against the least."""
    if yours <= least:
        return f"That is least squares: no {subject} has a smaller RSS, and the gradient is zero."
    if yours >= 2 * least > 0:
        return f"Your {subject}'s RSS is {number(yours / least, 3)} times the least possible."
    if yours < 1.0001 * least:
        return f"Your {subject}'s RSS is within 0.01% of the least."
    if least:
        return f"Your {subject}'s RSS is {number(100 * (yours / least - 1), 2)}% above the least."
    return f"One {subject} passes through every point, with an RSS of 0. Can you find it?"
