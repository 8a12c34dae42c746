"""Axes. Their limits are fixed, so that they hold still while a slider moves."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from regviz.panel.colors import GRID, MUTED, fade
from regviz.panel.shapes import Shape, xy

DAY = 86_400
SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
DATE_STEPS = (("YS", "%Y", 365), ("MS", "%b %Y", 30), ("D", "%d %b %Y", 1), ("h", "%d %b %H:%M", 0))


@dataclass(frozen=True)
class Axis:
    """``limits`` are in data units, on a log axis too. ``dates`` count days since 1970."""

    title: str
    limits: tuple[float, float]
    log: bool = False
    ticks: Mapping[float, str] | None = None
    dates: bool = False
    zero_line: bool = False
    grid: bool = True

    @classmethod
    def around(
        cls, title: str, *values: ArrayLike, pad: float = 0.06, log: bool = False, **options: Any
    ) -> Axis:
        """The axis that shows all the finite ``values``, with a margin."""
        shown = np.concatenate([np.asarray(v, dtype=float).ravel() for v in values])
        shown = shown[np.isfinite(shown)]
        shown = np.log10(shown[shown > 0]) if log else shown
        low, high = (shown.min(), shown.max()) if len(shown) else (0.0, 1.0)
        margin = pad * (high - low) if high > low else (1.0 if log else abs(low) / 10 or 1.0)
        ends = np.array([low - margin, high + margin])
        low, high = 10**ends if log else ends
        return cls(title, (float(low), float(high)), log, **options)

    def at(self, fraction: float) -> float:
        """The value that far along the axis, for placing a label."""
        low, high = self.limits
        return low * (high / low) ** fraction if self.log else low + fraction * (high - low)

    def span(self, points: int = 160) -> np.ndarray:
        """Values from end to end, evenly spaced on the screen, for drawing a curve."""
        return (np.geomspace if self.log else np.linspace)(*self.limits, points)

    def near(self, values: ArrayLike) -> np.ndarray:
        """The values, with those far off the axis (or off its logarithm) brought to just beyond."""
        if self.log:
            return np.clip(values, self.limits[0] / 1e3, self.limits[1] * 1e3)
        return np.clip(values, self.at(-20), self.at(21))

    def reading(self, value: float) -> str:
        """A value in full, as a date where it is one."""
        if not self.dates:
            return f"{value:,.15g}".replace("-", "−")
        stamp = pd.Timestamp(np.datetime64(round(value * DAY), "s"))
        return stamp.strftime("%d %b %Y %H:%M").removesuffix(" 00:00").removeprefix("0")

    def upright(self, x: float) -> Shape:
        """A vertical line at ``x``, as tall as this axis."""
        return xy((x, x), self.limits)

    def level(self, y: float) -> Shape:
        """A horizontal line at ``y``, as wide as this axis."""
        return xy(self.limits, (y, y))

    def layout(self) -> dict[str, Any]:
        ends = np.log10(self.limits) if self.log else np.array(self.limits, dtype=float)
        layout: dict[str, Any] = {
            # Plotly leaves room even for an empty title.
            "title": {"text": self.title, "font": {"size": 13}} if self.title else {},
            "type": "log" if self.log else "linear",
            "range": ends,
            "showgrid": self.grid,
            "gridcolor": GRID,
            "linecolor": fade(MUTED, 0.5),
            "showline": True,
            "zeroline": self.zero_line,
            "zerolinecolor": fade(MUTED, 0.6),
            "tickfont": {"size": 12, "color": MUTED},
            "exponentformat": "SI" if 1e-2 < max(map(abs, self.limits)) < 1e9 else "power",
            "minexponent": 4,
            "hoverformat": ".6~g",
            "dates": self.dates,  # not plotly's: the panel reads it to show dates on hover
        }
        ticks = _date_ticks(*ends) if self.dates else self.ticks
        if ticks is None and self.log:
            ticks = log_ticks(*self.limits)
        if ticks is not None:
            layout |= {"tickvals": list(ticks), "ticktext": list(ticks.values())}
        return layout


def log_ticks(low: float, high: float) -> dict[float, str] | None:
    """Up to six round values, all labelled alike; plotly's own mix 10³ with a bare 2 and 5."""
    first, last = sorted(np.log10([low, high]))
    if last - first < 0.7:
        return None
    steps = (1, 2, 5) if last - first < 1.4 else (1, 3) if last - first < 3 else (1,)
    stride = int((last - first) // 6) + 1
    powers = [p for p in range(int(np.floor(first)), int(last) + 1) if p % stride == 0]
    values = [(step * 10.0**power, step, power) for power in powers for step in steps]
    return {
        v: _round_value(step, power) for v, step, power in values if first <= np.log10(v) <= last
    }


def _round_value(step: int, power: int) -> str:
    if -3 <= power < 9:
        thousands = max(power // 3, 0)
        return f"{step * 10.0 ** (power - 3 * thousands):g}{('', 'k', 'M')[thousands]}"
    return f"{f'{step}×' if step > 1 else ''}10{str(power).translate(SUPERSCRIPTS)}"


def _date_ticks(low: float, high: float) -> dict[float, str]:
    unit, form, _ = next(step for step in DATE_STEPS if high - low >= 2.5 * step[2])
    start, end = np.array([low * DAY, high * DAY]).astype("datetime64[s]")
    stamps = pd.date_range(start, end, freq=unit, normalize=True, unit="s")
    stamps = stamps[:: len(stamps) // 5 + 1]
    return dict(zip((stamps.astype("int64") / DAY).tolist(), stamps.strftime(form), strict=True))
