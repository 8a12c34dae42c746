"""One method's half of Paths: its coefficients, errors and read-outs along the slider."""

from __future__ import annotations

import numpy as np
import pandas as pd

from regviz.arrays import Floats, Ints
from regviz.methods.shrinkage import CrossValidator
from regviz.methods.shrinkage_path import Path
from regviz.panel import marks
from regviz.panel.axes import Axis
from regviz.panel.colors import MUTED, SERIES, fade
from regviz.panel.marks import Mark
from regviz.panel.shapes import apart, strokes, xy
from regviz.panel.text import clipped, number
from regviz.scenes.common.inputs import Inputs
from regviz.scenes.common.lines import marker_line
from regviz.scenes.common.settings import Choice
from regviz.scenes.common.tables import cv_table
from regviz.scenes.ridge_lasso.shared import (
    COLORS,
    score_lookup,
)

AXIS = Choice("axis", "Horizontal axis", "lambda", {"lambda": "λ", "shrinkage": "Shrinkage"})
UNITS = Choice(
    "units",
    "Coefficients",
    "standardised",
    {"standardised": "Standardised", "original": "Original units"},
)
LABELLED = 5
READOUTS = ("λ", "non-zeros", "df", "training MSE", "CV MSE")


class Side:
    """One method along the slider, whose places are λs or shrinkages."""

    def __init__(
        self, name: str, path: Path, validator: CrossValidator, stops: Floats, inputs: Inputs
    ) -> None:
        self.name, self.title, self.color = name, name.capitalize(), COLORS[name]
        self.path, self.stops = path, stops
        self.by_shrinkage = inputs[AXIS] == "shrinkage"
        self.standardised = inputs[UNITS] == "standardised"
        self.curve = validator.at(self.at(stops).lambdas)
        self.scores = score_lookup(validator, self.curve)
        knots = path.knots["lambda"].to_numpy(dtype=float)
        knots = path.at(knots).shrinkage if self.by_shrinkage and len(knots) else knots
        self.bends = np.union1d(stops, knots[(knots > stops.min()) & (knots < stops.max())])
        self.lines = self.coefficients(self.at(self.bends))

    def at(self, places: Floats) -> Path:
        return self.path.at(self.path.lambda_at(places) if self.by_shrinkage else places)

    def coefficients(self, fits: Path) -> Floats:
        return fits.beta if self.standardised else fits.coef.to_numpy()

    def jumps(self) -> dict[str, float]:
        chosen = {"min": self.curve.best, "1 SE": self.curve.one_se}
        return {
            f"{self.title} {name}": self.stops[np.argmax(self.curve.grid == value)]
            for name, value in chosen.items()
        }

    def table(self) -> pd.DataFrame:
        training = self.path.at(self.curve.grid).training_mse
        return cv_table("lambda", self.curve, training).assign(method=self.name)

    def path_marks(self, shown: Ints, names: list[str], x: Axis, y: Axis) -> list[Mark]:
        """``shown`` lists the terms to draw, the largest first."""
        drawn = [
            marks.line(
                strokes(self.bends, self.lines[:, shown[LABELLED:]].T), fade(MUTED, 0.6), width=1.2
            )
        ]
        start = -1 if self.by_shrinkage else 0
        heights = apart(self.lines[start, shown[:LABELLED]], y.limits, room_for=9)
        for term, height, color in zip(shown, heights, SERIES, strict=False):
            tag = xy(self.bends[start], height, text=clipped(names[term], 11))
            drawn += [
                marks.line(xy(self.bends, self.lines[:, term]), color, width=2.2, name=names[term]),
                marks.label(tag, color, side="middle left", size=12, clear=2),
            ]
        return [
            *drawn,
            marker_line("marker", self.color),
            marks.dots(self.name, self.color),
        ]

    def readouts(self, fit: Path, i: int, score: float, terms: int) -> dict[str, str]:
        texts = [
            number(fit.lambdas[i]),
            f"{fit.nonzero[i]} of {terms}",
            f"{fit.df[i]:.3g}" if fit.df[i] > 0.01 else "0",
            number(fit.training_mse[i]),
            number(score),
        ]
        # On the shrinkage axis, λ takes the place of the count that says least about this method.
        spare = "λ" if not self.by_shrinkage else "non-zeros" if self.name == "ridge" else "df"
        return {
            f"{self.title} {name}": text
            for name, text in zip(READOUTS, texts, strict=True)
            if name != spare
        }
