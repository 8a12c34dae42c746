"""The column whose density is estimated: where it comes from, and how its values are drawn."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from regviz.arrays import Floats, Ints
from regviz.data.dataset import Dataset
from regviz.data.densities import DEFAULT_TAIL_WEIGHT, DENSITIES, Density, known_density
from regviz.data.edits import apply_edits
from regviz.data.spec import ModelSpec
from regviz.errors import counted
from regviz.methods.kde import KERNELS, Sample, as_sample, drawing_window
from regviz.panel import marks
from regviz.panel.axes import Axis
from regviz.panel.colors import DATA, MUTED, fade
from regviz.panel.marks import Mark
from regviz.panel.scene import Recipe
from regviz.panel.shapes import Shape, boxes, xy
from regviz.scenes.common.controls import SEED, rows_setting
from regviz.scenes.common.inputs import Inputs
from regviz.scenes.common.lines import truth_line
from regviz.scenes.common.page import Generator
from regviz.scenes.common.scatter import drawn_rows, sample_notes
from regviz.scenes.common.settings import Choice, Column, Number, Setting

CURVE_POINTS = 260
MOST_TRACED = 160
SOME_TRACED = 60
MOST_AS_DOTS = 60


def _numeric_columns(inputs: Inputs) -> list[str]:
    numeric = inputs.data.columns("number")
    preferred = [*inputs.data.featured, inputs.spec.target, *numeric]
    return [name for name in dict.fromkeys(preferred) if name in numeric]


COLUMN = Column(
    "column",
    "Column",
    "",
    _numeric_columns,
    "This view needs a column of numbers. Choose other data.",
)
KERNEL = Choice("kernel", "Kernel", "gaussian", {name: name.capitalize() for name in KERNELS})
DENSITY = Choice("density", "True density", "bimodal", {d: d.capitalize() for d in DENSITIES})
TAILS = Number(
    "tails",
    "Tail weight",
    DEFAULT_TAIL_WEIGHT,
    0.02,
    1.0,
    0.1,
    help="Student's t with 1 ÷ this many degrees of freedom. At 1 it is the Cauchy density.",
    when=lambda inputs: inputs[DENSITY] == "heavy-tailed",
)
ROUNDING = Choice(
    "round", "Round to", "0", {"0": "None", "0.01": "0.01", "0.1": "0.1", "0.5": "0.5"}
)
OUTLIER = Choice("outlier", "One far outlier", "0", {"0": "None", "30": "At 30", "1e6": "At 10⁶"})


def density_of(inputs: Inputs) -> Density:
    return known_density(inputs[DENSITY], inputs[TAILS])


def density_generator(rows: int, flaws: bool = True) -> Generator:
    """A sample from a known density; with ``flaws``, it can be rounded or given an outlier."""
    size = rows_setting(rows)

    def make(inputs: Inputs) -> Dataset:
        rounding, outlier = float(inputs[ROUNDING]), float(inputs[OUTLIER]) or None
        x = density_of(inputs).sample(inputs[size], inputs[SEED], rounding, outlier)
        return Dataset("Generated", pd.DataFrame({"x": x}), target="x", generated=True)

    settings: list[Setting[Any]] = [DENSITY, TAILS, size, SEED]
    return Generator([*settings, ROUNDING, OUTLIER] if flaws else settings, make)


@dataclass(frozen=True, eq=False)
class Observed:
    """A column with the user's edits. ``drawn`` indexes ``x`` and ``rows``."""

    x: Floats
    rows: Ints
    drawn: Ints
    sample: Sample
    axis: Axis
    truth: Density | None
    source_notes: tuple[str, ...]
    drawing_notes: tuple[str, ...]

    @property
    def notes(self) -> tuple[str, ...]:
        return *self.source_notes, *self.drawing_notes

    @cached_property
    def points(self) -> Floats:
        return curve_points(self.sample, self.axis)

    @cached_property
    def histogram(self) -> tuple[Floats, Floats]:
        """The edges and the densities. On rounded data, a bin holds a whole number of steps."""
        sample, (low, high) = self.sample, self.axis.limits
        width = (high - low) / np.clip(5 * sample.n ** (1 / 3), 8, 70)
        gap = sample.median_gap
        if sample.has_ties and width / 20 < gap < 4 * width:
            width = gap * max(round(width / gap), 1)
            low -= (low - sample.values[len(sample.values) // 2] + gap / 2) % width
        edges = low + width * np.arange((high - low) // width + 2)
        return edges, np.diff(np.searchsorted(sample.rows, edges)) / (sample.n * width)

    def density_axis(self, estimate: Floats, *, bars: bool = True) -> Axis:
        """Tall enough for the truth, the histogram and rather more than this ``estimate``."""
        truth = self.truth.pdf(self.points).max() if self.truth else 0
        top = 1.08 * max(1.25 * estimate.max(), truth, self.histogram[1].max() if bars else 0)
        return Axis("Density", (-0.06 * top, top))

    def bars(self) -> Mark:
        edges, heights = self.histogram
        inset = 0.03 * (edges[1] - edges[0])
        return marks.area(boxes(edges[:-1] + inset, 0, edges[1:] - inset, heights), DATA)

    def rug(self, *, movable: bool = False) -> Mark:
        x = self.x[self.drawn]
        at = xy(x, np.zeros(len(x)), rows=self.rows[self.drawn])
        return marks.dots(at, **rug_style(len(x)), movable="x" if movable else False)

    def truth_line(self) -> list[Mark]:
        if self.truth is None:
            return []
        return [truth_line(xy(self.points, self.truth.pdf(self.points)))]

    def beyond(self, y_axis: Axis) -> list[Mark]:
        return beyond_marks(beyond_shapes(self.sample, self.axis, y_axis))

    def recipe(self, h: float, kernel: str) -> Recipe:
        name = self.axis.title
        frame = pd.DataFrame({name: self.x})
        return Recipe("kde", frame, ModelSpec(name, ()), {"h": h, "kernel": kernel})


def spread_over(count: int, most: int) -> Ints:
    """Up to ``most`` evenly spaced positions among ``count``, with the first and the last."""
    return np.unique(np.linspace(0, count - 1, most).round().astype(np.intp))


def curve_points(sample: Sample, axis: Axis) -> Floats:
    """Where to draw an estimate: evenly, and at values too, so as not to miss narrow spikes."""
    values = sample.values[slice(*np.searchsorted(sample.values, axis.limits))]
    if len(values) > MOST_TRACED:
        values = values[spread_over(len(values), SOME_TRACED)]
    return np.union1d(axis.span(CURVE_POINTS), values)


def beyond_shapes(sample: Sample, x_axis: Axis, y_axis: Axis) -> dict[str, Shape]:
    """A count, at each end of the axis, of the values that lie past it."""
    below, above = _outside(sample, x_axis)
    (low, high), y = x_axis.limits, y_axis.at(0.16)
    return {
        "below": xy(low, y, text=f"← {below:,} more" if below else ""),
        "above": xy(high, y, text=f"{above:,} more →" if above else ""),
    }


def beyond_marks(shapes: dict[str, Shape] | None = None) -> list[Mark]:
    """Without ``shapes``, the marks are live."""
    return [
        marks.label(shapes[key] if shapes else key, MUTED, side=f"middle {side}", size=12)
        for key, side in (("below", "right"), ("above", "left"))
        if not shapes or any(shapes[key]["text"])
    ]


def rug_style(count: int) -> dict[str, Any]:
    if count <= MOST_AS_DOTS:
        return {"color": fade(DATA, 0.9), "size": 10}
    return {"color": fade(DATA, 0.55), "size": 8, "symbol": "line-ns"}


def observed(inputs: Inputs) -> Observed:
    """Raises an InputError for a column that is constant or too short."""
    name = inputs[COLUMN]
    model = inputs.data.model(ModelSpec(name, (), excluded_rows=inputs.spec.excluded_rows))
    rows, x, _ = apply_edits(inputs.edits, model.rows, model.y, np.zeros(len(model.y)))
    sample, drawn = as_sample(x), drawn_rows(model.y)
    window = drawing_window(sample)
    ends = [window.low, window.high]
    if inputs.edits:
        # The rug and the axis start from the unedited rows, to hold still while a point moves.
        edited = [int(edit[0]) for edit in inputs.edits]
        drawn = np.flatnonzero(np.isin(rows, np.append(model.rows[drawn], edited)))
        before = drawing_window(model.y)
        ends += [before.low, before.high]
    axis = Axis.around(name, ends, pad=0)
    notes = sample_notes(len(drawn), len(rows))
    if outside := sum(_outside(sample, axis)):
        notes.append(
            f"Off the chart, but used in every fit: {counted(outside, 'value')}. The column runs "
            f"from {sample.values[0]:.6g} to {sample.values[-1]:.6g}."
        )
    truth = density_of(inputs) if inputs.data.generated else None
    return Observed(x, rows, drawn, sample, axis, truth, model.notes, tuple(notes))


def _outside(sample: Sample, axis: Axis) -> tuple[int, int]:
    below, within = np.searchsorted(sample.rows, axis.limits)
    return int(below), sample.n - int(within)
