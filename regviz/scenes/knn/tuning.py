"""A kNN model with its errors against k: what the views of data have in common."""

from dataclasses import dataclass
from typing import cast

import numpy as np
import pandas as pd

from regviz.arrays import Floats, Ints
from regviz.data.design import Design
from regviz.data.spec import Model
from regviz.methods.cross_validation import CVCurve
from regviz.methods.knn import KNNFit, Weights, knn, knn_cv, knn_training_error
from regviz.methods.knn.fit import is_line
from regviz.methods.scaling import sample_rows
from regviz.panel.scene import Slider
from regviz.panel.text import number
from regviz.scenes.common.controls import SEED, folds_of
from regviz.scenes.common.cv_chart import cv_jumps, error_readouts
from regviz.scenes.common.inputs import Inputs
from regviz.scenes.common.settings import Choice, Switch
from regviz.scenes.common.tables import cv_table, fitted_table

MOST_TABLED = 20_000

WEIGHTS = Choice(
    "weights",
    "Weights",
    "uniform",
    {"uniform": "Uniform", "distance": "Distance"},
    help="Uniform: a plain average. Distance: each neighbour counts as 1 / its distance.",
)
STANDARDISE = Switch(
    "standardise",
    "Standardise",
    True,
    help="Measure each predictor in its own standard deviations.",
    on_stage=True,
)


@dataclass(frozen=True, eq=False)
class Tuning:
    """``cv`` and ``training`` hold the errors at the stops of k. ``rows`` numbers the rows."""

    inputs: Inputs
    fit: KNNFit
    rows: Ints
    cv: CVCurve
    training: CVCurve

    def notes(self, model: Model, whole: Model) -> list[str]:
        """Whether ``model`` or its errors are a sample of ``whole``, and if so, their SE."""
        # That a k above a training fold uses the whole fold is true of all data: see the maths.
        curves = {"CV error": self.cv, "Training error": self.training}
        notes = [
            f"{name}: {note[0].lower()}{note[1:]}"
            for name, curve in curves.items()
            for note in curve.notes
            if "sample" in note
        ]
        if model is not whole:
            notes.insert(
                0,
                f"The fit is to a seeded sample of {len(model.rows):,} of the {len(whole.rows):,} "
                "rows. With all of them, the error would be lower and the best k larger.",
            )
        if notes:
            cv, best = self.cv, self.cv.score.argmin()
            close = cv.grid[cv.score <= cv.score[best] + cv.se[best]]
            notes.append(
                f"On the sample, the least CV MSE is {number(cv.score[best])} with a standard "
                f"error of {number(cv.se[best], 2)}. k from {close[0]:,} to {close[-1]:,} comes "
                "within one SE of it."
            )
        return notes

    def slider(self) -> Slider:
        return Slider(
            "k", "k", self.cv.grid, self.cv.best, cv_jumps(self.cv), whole=True, play=True
        )

    def errors(self, ks: Ints) -> tuple[Floats, Floats]:
        """Training and CV error at any ks, read off the curves where those have them."""
        known = np.isin(ks, self.cv.grid).all()
        at = self if known else tuned(self.inputs, self.fit, self.rows, np.unique(ks))
        places = at.cv.grid.searchsorted(ks)
        return at.training.score[places], at.cv.score[places]

    def readouts(self, training: float, held_out: float) -> dict[str, str]:
        # A perfect fit leaves rounding error, which would read as a real, tiny error.
        exact = training < 1e-20 * self.training.score.max()
        return error_readouts(0 if exact else training, held_out)

    def tables(self, k: int) -> dict[str, pd.DataFrame]:
        listed = np.arange(len(self.rows))
        if not is_line(self.fit.design, self.fit.weights):
            listed = sample_rows(len(self.rows), MOST_TABLED, self.inputs[SEED])
        y, fitted = self.fit.y[listed], self.fit.predict_many(self.fit.design.take(listed), [k])[0]
        name = "Fitted rows" if len(listed) == len(self.rows) else "Fitted sample"
        return {
            "CV curve": cv_table("k", self.cv, self.training.score),
            name: fitted_table(self.rows[listed], y, {"kNN": fitted}),
        }

    def parameters(self, k: float) -> dict[str, object]:
        return {"k": int(k), "weights": self.fit.weights, "standardize": self.fit.standardize}


def model_of(inputs: Inputs, X: Design, y: Floats, standardize: bool = True) -> KNNFit:
    return knn(X, y, 1, cast(Weights, inputs[WEIGHTS]), standardize)


def tuned(inputs: Inputs, fit: KNNFit, rows: Ints, ks: Ints) -> Tuning:
    options = inputs[SEED], fit.weights, fit.standardize
    cv = knn_cv(fit.design, fit.y, ks, folds_of(inputs), *options)
    return Tuning(inputs, fit, rows, cv, knn_training_error(fit.design, fit.y, ks, *options))
