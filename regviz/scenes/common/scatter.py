"""The points that a view draws: a sample of large data, and hand edits applied."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from regviz.arrays import Floats, Ints
from regviz.data.edits import apply_edits
from regviz.data.spec import Model, ModelSpec
from regviz.methods.scaling import sample_rows
from regviz.panel import marks
from regviz.panel.axes import Axis
from regviz.panel.colors import DATA, fade
from regviz.panel.marks import Mark
from regviz.panel.scene import Recipe
from regviz.panel.shapes import Shape, xy
from regviz.scenes.common.inputs import Inputs
from regviz.scenes.common.lines import truth_line

MOST_DRAWN = 800
EXTREMES = 10


def drawn_rows(*columns: Floats, most: int = MOST_DRAWN) -> Ints:
    """Which positions to draw: all of them, or a sample plus each column's extremes."""
    chosen = [sample_rows(len(columns[0]), most, seed=0)]
    if len(columns[0]) > most:
        for column in columns:
            # Only rows beyond the sample's own extremes can be extreme, and those are few.
            low, high = np.sort(column[chosen[0]])[[EXTREMES, -EXTREMES]]
            outer = np.flatnonzero((column < low) | (column > high))
            order = outer[np.argsort(column[outer])]
            chosen += [order[:EXTREMES], order[-EXTREMES:]]
    return np.unique(np.concatenate(chosen))


def sample_notes(drawn: int, rows: int) -> list[str]:
    note = f"Drawn: {drawn:,} of {rows:,} rows, a sample plus the extremes. Fits use every row."
    return [note] if drawn < rows else []


def dot_style(count: int, color: str = DATA) -> dict[str, Any]:
    """Smaller and fainter dots as they get more crowded."""
    size, opacity = (10, 0.9) if count <= 60 else (7, 0.7) if count <= 300 else (5, 0.55)
    return {"color": fade(color, opacity), "size": size}


def term_axis(inputs: Inputs, model: Model, term: int, *values: Floats, pad: float = 0.06) -> Axis:
    """The axis for one column of the design matrix, showing dates as dates."""
    name = model.X.names[term]
    dates = name in inputs.data.frame and inputs.data.frame[name].dtype.kind == "M"
    return Axis.around(name, *(values or [model.X.x[:, term]]), pad=pad, dates=dates)


@dataclass(frozen=True, eq=False)
class Scatter:
    """The target against one predictor, with the user's edits. ``drawn`` indexes the arrays."""

    x: Floats
    y: Floats
    rows: Ints
    drawn: Ints
    x_axis: Axis
    y_axis: Axis
    truth: Callable[[Floats], Floats] | None
    notes: tuple[str, ...]

    def shape(self) -> Shape:
        return xy(self.x[self.drawn], self.y[self.drawn], rows=self.rows[self.drawn])

    def dots(self, *, movable: bool = False) -> Mark:
        return marks.dots(self.shape(), **dot_style(len(self.drawn)), movable=movable)

    def truth_line(self) -> list[Mark]:
        """The true curve as a dashed line, where it is known."""
        if self.truth is None:
            return []
        x = np.linspace(self.x.min(), self.x.max(), 160)
        return [truth_line(xy(x, self.truth(x)))]

    def recipe(self, method: str, **parameters: Any) -> Recipe:
        x_name, y_name = self.x_axis.title, self.y_axis.title
        frame = pd.DataFrame({x_name: self.x, y_name: self.y})
        return Recipe(method, frame, ModelSpec(y_name, (x_name,)), parameters)


def scatter_of(inputs: Inputs, predictor: str, pad: float = 0.08) -> Scatter:
    """``pad`` is the margin around the points, which leaves room to drag them outwards."""
    return scatter_from(inputs, inputs.model(predictor), pad)


def scatter_from(inputs: Inputs, model: Model, pad: float = 0.08) -> Scatter:
    """The same for a model on one predictor that is already at hand."""
    rows, x, y = apply_edits(inputs.edits, model.rows, model.X.x[:, 0], model.y)
    # The sample comes from the unedited rows, so that it holds still while a point moves.
    sample = drawn_rows(model.X.x[:, 0], model.y)
    wanted = np.concatenate([model.rows[sample], [edit[0] for edit in inputs.edits]]).astype(int)
    drawn = np.flatnonzero(np.isin(rows, wanted)) if inputs.edits else sample
    x_axis = term_axis(inputs, model, 0, model.X.x[sample, 0], x[drawn], pad=pad)
    y_axis = Axis.around(model.spec.target_name, model.y[sample], y[drawn], pad=pad)
    truth = inputs.data.truth if inputs.data.frame.shape[1] == 2 else None
    notes = (*model.notes, *sample_notes(len(drawn), len(rows)))
    return Scatter(x, y, rows, drawn, x_axis, y_axis, truth, notes)


def sampled(model: Model, most: int, seed: int) -> Model:
    """The model on a seeded sample of so many rows; the very same model if it has no more."""
    if len(model.y) <= most:
        return model
    kept = sample_rows(len(model.y), most, seed)
    return replace(model, X=model.X.take(kept), y=model.y[kept], rows=model.rows[kept])


def model_recipe(inputs: Inputs, model: Model, method: str, **parameters: Any) -> Recipe:
    """The recipe for a fit of ``model``: the rows and columns that it uses, in original units."""
    spec = model.spec
    used = inputs.data.frame[[*spec.predictors, spec.target]].iloc[model.rows - 1]
    return Recipe(method, used, replace(spec, excluded_rows=()), parameters)
