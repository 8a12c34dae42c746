"""A compared model refitted on all rows, and its predictions for new ones."""

from __future__ import annotations

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from regviz.arrays import Floats, Mask
from regviz.data.design import Design
from regviz.data.spec import Model
from regviz.errors import InputError, listed
from regviz.methods.comparison.candidates import FITS, NAMES, Fitted, Training, least_squares_fit
from regviz.methods.comparison.experience import Levels, Span
from regviz.methods.comparison.nested import Comparison
from regviz.methods.ols import OLSFit, t_quantile

# Beyond a few dimensions kNN measures nearly every pair of rows; this many take some seconds.
MOST_PAIRS = 10_000_000_000
UNUSUAL = "Extrapolation: no row fitted had so unusual a combination of values"


@dataclass(frozen=True, eq=False, repr=False)
class Predictor:
    """``residuals`` are the comparison's out-of-fold ones, on the scale that was fitted.

    ``seen`` has each predictor's range or categories.
    """

    method: str
    fitted: Fitted
    residuals: Floats
    seen: tuple[Span | Levels, ...]
    log_target: bool
    _data: Training
    _linear: bool

    def interval_kind(self, level: float) -> str:
        if self.method == "ols":
            return "exact, from t"
        return "from out-of-fold residuals" if self.reach(level) is not None else "too few rows"

    def reach(self, level: float) -> float | None:
        """The size that a share ``level`` of new errors stay within; None with too few rows."""
        if not 0 < level < 1:
            raise InputError(f"The level is {level!r}. Give a share between 0 and 1, such as 0.95.")
        rank = math.ceil(round(level * (len(self.residuals) + 1), 9))
        sizes = np.sort(np.abs(self.residuals))
        return float(sizes[rank - 1]) if rank <= len(sizes) else None

    def predict(self, new: pd.DataFrame, level: float = 0.95) -> pd.DataFrame:
        """Columns prediction, lower, upper, interval and flags, a row for each of ``new``.

        Everything is in original units. A row that cannot be predicted has its reason in flags.
        """
        if absent := [known.column for known in self.seen if known.column not in new]:
            raise InputError(
                f"The new rows lack {listed(absent)}. Add a column for each, named in the header."
            )
        checked = {known.column: known.check(new[known.column]) for known in self.seen}
        faults = {why: rows for column in checked.values() for why, rows in column.faults.items()}
        flags = {why: rows for column in checked.values() for why, rows in column.flags.items()}
        sound, unusual = ~np.any(list(faults.values()), axis=0), np.zeros(len(new), dtype=bool)
        values = np.full((len(new), 3), np.nan)
        if sound.any():
            frame = pd.DataFrame({name: column.values for name, column in checked.items()})
            encoder = self._data.X.encoder
            with np.errstate(over="ignore", invalid="ignore"):  # such rows get a reason below
                X = Design(encoder.encode(frame[sound]), encoder)
                values[sound], unusual[sound] = self._estimates(X, level)
                values = np.exp(values) if self.log_target else values
        overflowed = sound & (np.isnan(values[:, 0]) | np.isinf(values).any(axis=1))
        faults["it lies too far out to compute"] = overflowed
        values[overflowed], sound = np.nan, sound & ~overflowed
        flags[UNUSUAL] = unusual & ~np.any(list(flags.values()), axis=0)
        remarks = np.where(
            sound, _joined(flags, ". ", "{}."), _joined(faults, "; ", "No prediction: {}.")
        )
        table = pd.DataFrame(values, new.index, ["prediction", "lower", "upper"])
        label = f"{100 * level:g}%, {self.interval_kind(level)}"
        return table.assign(interval=np.where(sound, label, ""), flags=remarks)

    def __repr__(self) -> str:
        return f"Predictor({NAMES[self.method]}, fitted on {len(self._data.y):,} rows)"

    def _estimates(self, X: Design, level: float) -> tuple[Floats, Mask]:
        """The (rows, 3) predictions and limits, and which rows have a record leverage."""
        rows, terms = self._data.X.x.shape
        if self.method == "knn" and terms > 3 and len(X.x) * rows > MOST_PAIRS:
            raise InputError(
                f"On this data kNN predicts at most {MOST_PAIRS // rows:,} rows at a time. "
                "Split the file, or choose another model."
            )
        unusual = np.zeros(len(X.x), dtype=bool)
        if self._linear:
            plane = self._plane
            exact = plane.intervals(X, level)
            # A confidence interval's width is a fixed multiple of √leverage.
            factor = 2 * t_quantile(level, plane.df_residual) * (plane.sigma or np.inf)
            widths = (exact["confidence_upper"] - exact["confidence_lower"]).to_numpy()
            unusual = widths > 1.001 * factor * np.sqrt(plane.leverage.max())
            if self.method == "ols":
                return exact[["fit", "prediction_lower", "prediction_upper"]].to_numpy(), unusual
        reach = self.reach(level)
        offsets = [0, np.nan, np.nan] if reach is None else [0, -reach, reach]
        return self.fitted.predict(X)[:, None] + offsets, unusual

    @cached_property
    def _plane(self) -> OLSFit:
        return least_squares_fit(self._data)


def refit(comparison: Comparison, frame: pd.DataFrame, model: Model, method: str) -> Predictor:
    """Tune ``method`` once more, under the comparison's scheme, and fit it on all of ``model``.

    ``model`` is the one that was compared, and ``frame`` the table that it was built from.
    """
    if method not in FITS:
        raise InputError(f"method={method!r} is unknown. Give one of {listed(list(FITS), 7)}.")
    if method in comparison.unfitted:
        why = comparison.unfitted[method]
        raise InputError(f"{NAMES[method]} cannot be fitted. {why} Or choose another model.")
    data = Training(model.X, model.y, comparison.scheme, comparison.seed)
    predicted = comparison.scores[method].predicted
    if comparison.log_target:
        predicted = np.log(np.maximum(predicted, np.finfo(float).tiny))
    levels, logged = model.X.encoder.levels, model.spec.logged
    rows = slice(None) if len(model.rows) == len(frame) else model.rows - 1
    seen = tuple(
        Levels(name, levels[name])
        if name in levels
        else Span.of(frame[name].iloc[rows], name in logged)
        for name in model.X.encoder.columns
    )
    residuals = model.y[comparison.scored] - predicted
    linear = "ols" in comparison.scores
    return Predictor(
        method, FITS[method](data), residuals, seen, comparison.log_target, data, linear
    )


def _joined(remarks: dict[str, Mask], between: str, form: str) -> np.ndarray:
    """For each row, the remarks about it as one text in ``form``; empty where there are none."""
    table, texts = np.transpose(list(remarks.values())), np.array(list(remarks), dtype=object)
    joined, remarked = np.full(len(table), "", dtype=object), table.any(axis=1)
    patterns, places = np.unique(np.packbits(table[remarked], axis=1), axis=0, return_inverse=True)
    chosen = np.unpackbits(patterns, axis=1, count=len(texts)).astype(bool)
    wordings = np.array([form.format(between.join(texts[row])) for row in chosen], dtype=object)
    joined[remarked] = wordings[places]
    return joined
