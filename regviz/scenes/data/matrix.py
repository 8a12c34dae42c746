"""Scatter plots: every pair of a few columns, drawn as cells of one chart."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import combinations

import numpy as np
import pandas as pd

from regviz.arrays import Floats, Ints, Mask
from regviz.data.design import level_positions, levels_of, numbers
from regviz.data.spec import gaps_in
from regviz.data.summary import bin_counts
from regviz.errors import InputError
from regviz.panel import marks
from regviz.panel.axes import Axis
from regviz.panel.colors import DATA, INK, MUTED, SERIES, fade
from regviz.panel.marks import Mark, Symbol
from regviz.panel.scene import Scene, Values
from regviz.panel.shapes import boxes, xy
from regviz.panel.text import clipped
from regviz.panel.tiles import Chart
from regviz.scenes.common.controls import X1, X2, numeric_predictors
from regviz.scenes.common.inputs import Inputs
from regviz.scenes.common.page import View
from regviz.scenes.common.scatter import drawn_rows
from regviz.scenes.common.settings import Column
from regviz.scenes.data.shared import EXAMPLE, GENERATOR

MOST_DOTS = 4_000
BINS = 16
GUTTER = 0.03
SYMBOLS: tuple[Symbol, ...] = ("circle", "diamond", "square", "x-thin", "circle-open")

MATHS = r"""
Below the diagonal, each cell plots the column named at the end of its row against the one named
above it. The target comes last, so the bottom row shows it against each predictor. The diagonal has
a histogram of each column. Above it stands Pearson's correlation,

$$
r = \frac{\sum_i (x_i - \bar x)(y_i - \bar y)}
{\sqrt{\sum_i (x_i - \bar x)^2 \sum_i (y_i - \bar y)^2}} ,
$$

over all the rows that have both values. It measures only how close the points are to a straight
line: a curve, one far point or a mix of groups can all mislead it, so look at the plot too.
"""


def _unused(inputs: Inputs, *earlier: Column) -> list[str]:
    taken = {inputs.values.get(setting) for setting in earlier}
    return [column for column in numeric_predictors(inputs) if column not in taken]


def _thirds(inputs: Inputs) -> list[str]:
    """None comes before a column with a flaw."""
    flawed = {name for name, profile in inputs.data.profiles.items() if profile.flaw}
    return sorted([*_unused(inputs, X1, X2), ""], key=flawed.__contains__)


def _groupings(inputs: Inputs) -> list[str]:
    sound = {name: p.levels for name, p in inputs.data.profiles.items() if not p.flaw}
    return [*(name for name, levels in sound.items() if levels and levels <= len(SYMBOLS)), ""]


X3 = Column("x3", "Third predictor", "", _thirds)
X4 = Column("x4", "Fourth predictor", "", lambda i: ["", *_unused(i, X1, X2, X3)])
GROUP = Column("group", "Colour by", "", _groupings)


@dataclass(frozen=True, eq=False)
class Variable:
    """A column's ``values`` and their ``places`` from 0 to 1 along its axis; NaN in the gaps."""

    axis: Axis
    values: Floats
    places: Floats

    @classmethod
    def of(cls, column: pd.Series, log: bool) -> Variable:
        present, values = ~gaps_in(column), np.full(len(column), np.nan)
        values[present] = numbers(column[present], log=log)
        name = f"log({column.name})" if log else str(column.name)
        axis = Axis.around(name, values, pad=0.12, dates=column.dtype.kind == "M")
        low, high = axis.limits
        return cls(axis, values, (values - low) / (high - low))

    def text(self, value: float) -> str:
        if self.axis.dates:
            return str(np.datetime64(round(value * 86_400), "s")).removesuffix("T00:00:00")
        low, high = self.axis.limits
        digits = 5 + int(np.log10(max(abs(low), abs(high)) / (high - low) + 1))
        return f"{value:.{digits}g}".replace("-", "−")

    def ticks(self, start: float) -> dict[float, str]:
        """Two or three round values, placed in the cell that begins at ``start``."""
        low, high = self.axis.limits
        if self.axis.dates:
            layout = self.axis.layout()
            labels = list(zip(layout["tickvals"], layout["ticktext"], strict=True))[::2]
        else:
            power = 10 ** np.floor(np.log10((high - low) / 3.6))
            step = next(s * power for s in (1, 2, 2.5, 5, 10) if s * power >= (high - low) / 3.6)
            values = step * np.arange(np.ceil(low / step), np.floor(high / step) + 1) + 0.0
            labels = [(value, self.text(value)) for value in values]
        places = (((value - low) / (high - low), label) for value, label in labels)
        return {start + place: label for place, label in places if 0.07 < place < 0.93}


def build(inputs: Inputs) -> Scene:
    spec = inputs.spec
    names = [*filter(None, map(inputs.values.get, (X1, X2, X3, X4))), spec.target]
    kept = np.ones(len(inputs.data.frame), dtype=bool)
    kept[np.array(spec.excluded_rows, dtype=int) - 1] = False
    if not kept.any():
        raise InputError("No rows are left. Include some of the excluded rows again.")
    frame = inputs.data.frame
    variables = [Variable.of(_rows(frame[name], kept), name in spec.logged) for name in names]
    count, pairs = len(names), list(combinations(range(len(names)), 2))
    filled = [np.nan_to_num(variable.places, nan=0.5) for variable in variables]
    drawn = drawn_rows(*filled, most=min(MOST_DOTS // max(len(pairs), 1), 800))
    rows = np.flatnonzero(kept)[drawn]
    correlations = [_correlation(variables[i].places, variables[j].places) for i, j in pairs]

    def tables(_: Values) -> dict[str, pd.DataFrame]:
        records = [
            (variables[i].axis.title, variables[j].axis.title, *found)
            for (i, j), found in zip(pairs, correlations, strict=True)
        ]
        return {"Correlations": pd.DataFrame(records, columns=["first", "second", "r", "rows"])}

    drawing = _cells(variables)
    group = inputs[GROUP]
    for style, members in _groups(frame[group].iloc[rows] if group else None, len(rows)):
        drawing += _dots(variables, drawn[members], rows[members] + 1, style)
    for (i, j), (r, _) in zip(pairs, correlations, strict=True):
        text = "–" if r is None else f"{r:.2f}".replace("-", "−")
        color = MUTED if abs(r or 0) < 0.3 else INK
        at = xy(j + 0.5, count - i - 0.5, text=text)
        drawing.append(marks.label(at, color, side="middle center", size=12 + 7 * abs(r or 0)))
    x_ticks = {k: v for j, x in enumerate(variables) for k, v in x.ticks(j).items()}
    y_ticks = {
        k: v for i, y in enumerate(variables) if i for k, v in y.ticks(count - 1 - i).items()
    }
    titles = ", ".join(variable.axis.title for variable in variables)
    chart = Chart(
        "matrix",
        f"Each pair of columns and its correlation{f'; colours show {group}' if group else ''}",
        Axis("", (0, count), ticks=x_ticks, grid=False),
        Axis("", (0, count), ticks=y_ticks, grid=False),
        drawing,
        f"Scatter plots, histograms and correlations of {titles}.",
        legend=bool(group),
    )
    notes = []
    if len(drawn) < kept.sum():
        notes.append(
            f"Drawn: {len(drawn):,} of {kept.sum():,} rows, a sample plus the extremes. "
            "Histograms and correlations use every row."
        )
    if count == 1:
        notes.append("There is only one column of numbers, so there are no pairs to plot.")
    if not kept.all():
        notes.append("The rows that you excluded are left out.")
    return Scene([chart], notes=notes, tables=tables)


def _rows(column: pd.Series, kept: Mask) -> pd.Series:
    return column if kept.all() else column[kept]


def _correlation(x: Floats, y: Floats) -> tuple[float | None, int]:
    """Pearson's r, or None where either is constant, and the number of rows behind it."""
    both = ~np.isnan(x + y)
    if not both.all():
        x, y = x[both], y[both]
    if not len(x) or not np.ptp(x) or not np.ptp(y):
        return None, len(x)
    x, y = (x - x.mean()) / np.ptp(x), (y - y.mean()) / np.ptp(y)
    return float(np.clip(x @ y / np.sqrt((x @ x) * (y @ y)), -1, 1)), len(x)


def _cells(variables: list[Variable]) -> list[Mark]:
    """A backdrop for each cell, and the histograms and names on the diagonal."""
    count = len(variables)
    left, bottom = np.indices((count, count)).reshape(2, -1)
    backdrop = boxes(left + GUTTER / 2, bottom + GUTTER, left + 1 - GUTTER / 2, bottom + 1 - GUTTER)
    drawing = [marks.area(backdrop, MUTED, opacity=0.07)]
    for j, variable in enumerate(variables):
        floor, places = count - 1 - j + GUTTER, variable.places[~np.isnan(variable.places)]
        if len(places):
            low, span = places.min(), np.ptp(places)
            counts = bin_counts(places - low, span, BINS)
            start, width = (low, span) if span else (0.1, 0.8)
            edges = j + start + width * np.linspace(0, 1, BINS + 1)
            bars = boxes(edges[:-1], floor, edges[1:], floor + 0.62 * counts / counts.max())
            drawing.append(marks.area(bars, DATA, opacity=0.45))
    names = [clipped(variable.axis.title, 110 // count) for variable in variables]
    at = xy(np.arange(count) + 0.5, count - np.arange(count) - 0.18, text=names)
    # On a phone, the first and last names may reach past the axes.
    return [*drawing, marks.label(at, side="middle center", size=12) | {"cliponaxis": False}]


def _groups(labels: pd.Series | None, rows: int) -> list[tuple[Mark, Mask]]:
    """The style of each group of dots, and which of the drawn rows are in it."""
    if labels is None:
        return [({"color": fade(DATA, 0.6)}, np.ones(rows, dtype=bool))]
    levels = levels_of(labels)
    places = level_positions(labels, levels)
    groups = [
        ({"color": fade(color, 0.7), "symbol": symbol, "name": clipped(level, 30)}, places == j)
        for j, (level, color, symbol) in enumerate(zip(levels, SERIES, SYMBOLS, strict=False))
    ]
    missing = {"color": fade(DATA, 0.7), "symbol": "diamond-open", "name": "(missing)"}
    return [*groups, (missing, places < 0)]


def _dots(variables: list[Variable], drawn: Ints, rows: Ints, style: Mark) -> list[Mark]:
    """One mark for all the cells below the diagonal."""
    count = len(variables)
    readings = [
        [
            f"{clipped(v.axis.title, 40)}: {v.text(x)}" if x == x else ""
            for x in v.values[drawn].tolist()
        ]
        for v in variables
    ]
    points = [
        (i + x, count - 1 - j + y, row, f"{first}, {second}")
        for i, j in combinations(range(count), 2)
        for x, y, row, first, second in zip(
            variables[i].places[drawn].tolist(),
            variables[j].places[drawn].tolist(),
            rows.tolist(),
            readings[i],
            readings[j],
            strict=True,
        )
        if first and second
    ]
    if not points:
        return []
    across, up, numbered, texts = zip(*points, strict=True)
    size = 7 if len(variables[0].values) <= 60 else 4.5
    return [marks.dots(xy(across, up, text=texts, rows=numbered), size=size, **style)]


VIEW = View(
    "matrix",
    "Scatter plots",
    "Look before you fit: curves, outliers, groups and near-duplicate predictors all show here.",
    build,
    MATHS,
    settings=(X1, X2, X3, X4, GROUP),
    generator=GENERATOR,
    example=EXAMPLE,
    picks="target",
)
