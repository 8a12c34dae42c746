"""A scene: tiles, live sliders, and the frames that the sliders move through."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from regviz.arrays import Floats
from regviz.data.spec import ModelSpec
from regviz.panel.shapes import Shape
from regviz.panel.tiles import Chart, Rows, Sheet

Values = Mapping[str, float]
"""Where each slider stands, by key."""

Sweep = Mapping[str, Floats]
"""Many positions at once: for each slider's key, an array of the same length."""


@dataclass(frozen=True, eq=False)
class Slider:
    """A live slider over ``stops``, in their order. Any value between the ends can be typed.

    The default and the named ``jumps`` become stops too. Its ``key`` is its name in links.
    """

    key: str
    label: str
    stops: Sequence[float] | np.ndarray
    default: float
    jumps: Mapping[str, float] = field(default_factory=dict)
    unit: str = ""
    whole: bool = False
    play: bool = False

    @cached_property
    def positions(self) -> Floats:
        ordered = np.unique([*self.stops, self.default, *self.jumps.values()]).astype(float)
        return ordered[::-1] if self.stops[0] > self.stops[-1] else ordered

    def allows(self, value: float) -> bool:
        inside = self.positions.min() <= value <= self.positions.max()
        return bool(inside) and (not self.whole or value == round(value))


@dataclass(frozen=True)
class Frame:
    """Everything that moves, at one position of the sliders.

    ``marks`` and ``sheets`` go by key and ``readouts`` by label. ``readings`` is a second reading
    of a slider, by its key. ``message`` is one short sentence on what is happening.
    """

    marks: Mapping[str, Shape] = field(default_factory=dict)
    readouts: Mapping[str, str] = field(default_factory=dict)
    sheets: Mapping[str, Rows] = field(default_factory=dict)
    readings: Mapping[str, str] = field(default_factory=dict)
    message: str = ""


@dataclass(frozen=True, eq=False)
class Recipe:
    """A fit on screen, in enough detail to write a script that repeats it.

    ``data`` holds just the rows that were fitted. The methods, with their parameters:
    ``ols`` (optionally degree, intercept, hc3, level); ``ridge`` and ``lasso`` (lam); ``knn`` (k,
    weights, standardize); ``ransac`` (threshold, and sample: the positions of the rows that won);
    ``kde`` (h, kernel, of the target); ``mean``.
    """

    method: str
    data: pd.DataFrame
    spec: ModelSpec
    parameters: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True, eq=False)
class Scene:
    """One view, as plain data and pure functions.

    ``frames`` yields a frame for each position of a sweep. ``layout`` names the tiles row by row,
    as CSS grid areas do, with relative ``widths`` and ``heights``; by default they stand side by
    side, and tiles that it leaves out follow below. ``readouts`` gives a read-out's colour by its
    label. ``tables`` (to download), ``recipes`` (for scripts) and ``workings`` (Markdown and LaTeX
    with this data's numbers but none of its text) are called only when the user asks.
    """

    tiles: Sequence[Chart | Sheet]
    sliders: Sequence[Slider] = ()
    frames: Callable[[Sweep], Iterable[Frame]] = lambda _: [Frame()]
    layout: Sequence[str] = ()
    widths: Sequence[float] = ()
    heights: Sequence[float] = ()
    readouts: Mapping[str, str] = field(default_factory=dict)
    notes: Sequence[str] = ()
    tables: Callable[[Values], Mapping[str, pd.DataFrame]] = lambda _: {}
    recipes: Callable[[Values], Sequence[Recipe]] = lambda _: ()
    workings: Callable[[Values], str] = lambda _: ""

    def values(self, chosen: Values) -> dict[str, float]:
        """Each slider at its chosen value where it allows that, else at its default."""
        return {
            s.key: float(chosen[s.key] if s.allows(chosen.get(s.key, np.nan)) else s.default)
            for s in self.sliders
        }

    def frame(self, chosen: Values | None = None) -> Frame:
        values = self.values(chosen or {})
        (frame,) = self.frames({key: np.array([value]) for key, value in values.items()})
        return frame

    def sweep(self, key: str, chosen: Values | None = None) -> list[Frame]:
        """A frame for every stop of one slider, with the others held."""
        stops = next(slider.positions for slider in self.sliders if slider.key == key)
        held = {k: np.full(len(stops), value) for k, value in self.values(chosen or {}).items()}
        return list(self.frames(held | {key: stops}))
