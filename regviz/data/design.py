"""From columns to a design matrix, and the same recipe again for new rows."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from regviz.arrays import Floats, Ints, Mask
from regviz.errors import InputError, counted, listed

INTERCEPT = "(Intercept)"
MAX_CELLS = 100_000_000
MAX_TERMS = 5_000
# Sums of squares of larger numbers overflow a float.
MAX_MAGNITUDE = 1e152


@dataclass(frozen=True)
class Factor:
    """One column as a number: itself, its logarithm, or the dummy for one of its levels."""

    column: str
    level: str | None = None
    log: bool = False

    @property
    def name(self) -> str:
        return f"log({self.column})" if self.log else f"{self.column}{self.level or ''}"


Term = tuple[Factor, ...]
"""A column of the design matrix: the product of its factors."""


@dataclass(frozen=True)
class Encoder:
    """The recipe for a design matrix. ``levels`` lists each category's baseline first."""

    terms: tuple[Term, ...]
    levels: dict[str, tuple[str, ...]]

    @cached_property
    def names(self) -> tuple[str, ...]:
        """R's names for the terms, made unique: ``GenderMale``, ``Income:StudentYes``."""
        names: dict[str, None] = {}
        for term in self.terms:
            name = ":".join(factor.name for factor in term)
            while name in names or name == INTERCEPT:
                name += "′"
            names[name] = None
        return tuple(names)

    @cached_property
    def columns(self) -> tuple[str, ...]:
        """The original columns that the terms are made from."""
        return tuple(dict.fromkeys(factor.column for term in self.terms for factor in term))

    @property
    def numeric(self) -> Mask:
        """Which terms are a plain or logged number, so that powers of them make sense."""
        return np.array([len(t) == 1 and t[0].level is None for t in self.terms], dtype=bool)

    def encode(self, X: Predictors, *, unseen_as_baseline: bool = False) -> Floats:
        """The (rows, terms) matrix for ``X``: named columns by name, bare arrays by position."""
        if isinstance(X, Design):
            if self.names not in (X.names, tuple(_bare_names(len(X.names)))):
                raise InputError(f"The new rows have other terms. Give {listed(self.names)}.")
            return X.x
        bare = _bare_matrix(X)
        if bare is not None and bare.shape[1] == len(self.terms) and self._is_plain:
            return bare
        frame = self._with_own_columns(X)
        if len(self.terms) > MAX_TERMS or len(frame) * len(self.terms) > MAX_CELLS:
            raise InputError(
                f"The model would have {counted(len(frame), 'row')} × "
                f"{counted(len(self.terms), 'term')}; the limits are {MAX_TERMS:,} terms and "
                f"{MAX_CELLS:,} cells. Use fewer predictors, above all text ones with many levels."
            )
        codes = {
            column: _level_codes(frame[column], self.levels[column], unseen_as_baseline)
            for column in self.columns
            if column in self.levels
        }
        position = {c: {level: i for i, level in enumerate(self.levels[c])} for c in codes}

        def values(factor: Factor) -> Floats | Mask:
            if factor.level is None:
                return numbers(frame[factor.column], log=factor.log)
            return codes[factor.column] == position[factor.column][factor.level]

        if self._is_plain:
            plain = frame if tuple(frame.columns) == self.columns else frame[list(self.columns)]
            if _all_numbers(plain) and _is_usable(x := plain.to_numpy(dtype=float)):
                return x  # often without a copy; anything wrong is named below
        x = np.empty((len(frame), len(self.terms)), order="F")
        for j, (first, *others) in enumerate(self.terms):
            x[:, j] = values(first)
            for factor in others:
                x[:, j] *= values(factor)
            if others:
                _require_usable(x[:, j], self.names[j])
        return x

    @cached_property
    def _is_plain(self) -> bool:
        """Whether each term is a column of numbers as it stands."""
        return all(term == (Factor(term[0].column),) for term in self.terms)

    def _with_own_columns(self, X: pd.DataFrame | pd.Series | ArrayLike) -> pd.DataFrame:
        columns = self.columns
        if isinstance(X, pd.Series) and all(column in X.index for column in columns):
            X = X.to_frame().T.infer_objects()  # one row of a table
        if isinstance(X, pd.DataFrame | dict):
            frame = as_frame(X)
            if missing := [column for column in columns if column not in frame]:
                raise InputError(f"The new rows lack {listed(missing)}. Add a column for each.")
            return frame
        frame = as_frame(X)
        if frame.shape == (len(columns), 1) and np.ndim(X) == 1:  # one row, given flat
            frame = frame.T
        if frame.shape[1] != len(columns):
            raise InputError(
                f"The new rows have {counted(frame.shape[1], 'column')} but the model uses "
                f"{len(columns)}. Give one for each of {listed(columns)}."
            )
        return frame.set_axis(list(columns), axis=1)


@dataclass(frozen=True, eq=False)
class Design:
    """A finite (rows, terms) matrix with the recipe that made it. Treat ``x`` as read-only."""

    x: Floats
    encoder: Encoder

    @property
    def names(self) -> tuple[str, ...]:
        return self.encoder.names

    def take(self, rows: Ints | Mask | slice) -> Design:
        return replace(self, x=self.x[rows])

    def select(self, names: Sequence[str]) -> Design:
        own = self.names
        chosen = [own.index(name) for name in names]
        terms = tuple(self.encoder.terms[j] for j in chosen)
        return Design(self.x[:, chosen], replace(self.encoder, terms=terms))


Predictors = Design | pd.DataFrame | pd.Series | ArrayLike


def as_design(X: Predictors) -> Design:
    """Numbers as they are, dates as days since 1970, text as dummies."""
    if isinstance(X, Design):
        return X
    if (x := _bare_matrix(X)) is not None:
        return Design(x, _bare_encoder(x.shape[1]))
    frame = as_frame(X)
    if frame.empty:
        raise InputError("X has no rows or no columns. Give at least one of each.")
    encoder = learn_encoder(frame, list(frame.columns))
    return Design(encoder.encode(frame), encoder)


def as_inputs(X: Predictors, y: ArrayLike) -> tuple[Design, Floats]:
    """The checked design and target that every method starts from. Rows pair by position."""
    design = as_design(X)
    target = as_values(y, "y")
    if len(target) != len(design.x):
        raise InputError(
            f"X has {counted(len(design.x), 'row')} and y has {len(target):,}. "
            "Give one value of y for each row."
        )
    labelled = (pd.DataFrame, pd.Series)
    if (
        isinstance(X, labelled)
        and isinstance(y, labelled)
        and not X.index.equals(y.index)
        and X.index.isin(y.index).all()
    ):
        raise InputError("X and y hold their rows in different orders. Pass y.loc[X.index].")
    return design, target


def as_values(values: ArrayLike, name: str) -> Floats:
    """One finite numeric column; ``name`` stands in messages where it has none of its own."""
    given = values if isinstance(values, list) else [values]
    if all(isinstance(value, int | float) for value in given):
        values = np.array(given)
    if isinstance(values, np.ndarray) and values.ndim == 1 and values.dtype.kind in "fiu":
        return _require_usable(values.astype(float, copy=False), name)
    frame = as_frame(values)
    if frame.shape[1] != 1:
        raise InputError(f"{name} has {frame.shape[1]} columns. Give exactly one.")
    column = frame.iloc[:, 0]
    return numbers(column.rename(name) if column.name == "x" else column)


def as_frame(X: Any) -> pd.DataFrame:
    if isinstance(X, pd.Series):
        return X.to_frame("x" if X.name is None else str(X.name))
    if isinstance(X, dict) and all(map(np.isscalar, X.values())):  # one row
        X = pd.DataFrame([X])
    if not isinstance(X, pd.DataFrame):
        try:
            frame = pd.DataFrame(np.atleast_1d(X) if np.isscalar(X) else X).infer_objects()
        except (ValueError, TypeError) as error:
            raise InputError("Give the data as a DataFrame, a Series or a 2-D array.") from error
        return frame if isinstance(X, dict) else frame.set_axis(_bare_names(frame.shape[1]), axis=1)
    if not all(isinstance(column, str) for column in X.columns):
        X = X.rename(columns=str)
    if X.columns.has_duplicates:
        repeated = list(X.columns[X.columns.duplicated()])
        raise InputError(f"Several columns are named {listed(repeated)}. Rename them.")
    return X


def learn_encoder(
    frame: pd.DataFrame,
    predictors: Sequence[str],
    logged: Sequence[str] = (),
    interactions: Sequence[tuple[str, str]] = (),
    categorical: Sequence[str] = (),
    baselines: Sequence[tuple[str, str]] = (),
) -> Encoder:
    levels: dict[str, tuple[str, ...]] = {}
    factors: dict[str, list[Factor]] = {}
    any_text = not _all_numbers(frame)
    for column in predictors:
        if column in categorical or (any_text and is_text(frame[column])):
            baseline = dict(baselines).get(column)
            levels[column] = tuple(sorted(levels_of(frame[column]), key=lambda v: v != baseline))
            if not levels[column]:
                raise InputError(f"“{column}” is missing in every row. Leave it out.")
            # A lone level keeps its dummy, so the column is reported as constant, not lost.
            factors[column] = [Factor(column, v) for v in levels[column][1:] or levels[column]]
        else:
            factors[column] = [Factor(column, log=column in logged)]
    terms: list[Term] = [(factor,) for column in predictors for factor in factors[column]]
    for left, right in interactions:
        if absent := [column for column in (left, right) if column not in factors]:
            raise InputError(f"An interaction uses {listed(absent)}. Add it to the predictors.")
        terms += [(a, b) for b in factors[right] for a in factors[left]]
    return Encoder(tuple(terms), levels)


def is_text(column: pd.Series) -> bool:
    """True for anything that becomes dummies: text, categories and true/false."""
    kind = column.dtype.kind
    if kind == "O" and column.dtype == object:
        kind = column.infer_objects().dtype.kind
    return kind not in "fiuMm"


def levels_of(column: pd.Series) -> tuple[str, ...]:
    """The levels present: alphabetical for text, in their own order for numbers and categories."""
    present = column.dropna().drop_duplicates()
    if is_text(column) and not isinstance(column.dtype, pd.CategoricalDtype):
        return tuple(sorted(set(map(_label, present)), key=lambda v: (v.casefold(), v)))
    return tuple(map(_label, present.sort_values()))


def numbers(column: pd.Series, *, log: bool = False) -> Floats:
    """A column as finite floats. Dates count days since 1970-01-01."""
    if column.dtype.kind == "M":
        column = column - pd.Timestamp(0, tz=column.dt.tz and "UTC").as_unit("s")
    if column.dtype.kind == "m":
        column = column.dt.total_seconds() / 86_400
    try:
        values = column.to_numpy(dtype=float, na_value=np.nan)
    except (ValueError, TypeError) as error:
        raise InputError(
            f"“{column.name}” holds text where numbers are needed. Choose a numeric column."
        ) from error
    _require_usable(values, str(column.name))
    if not log:
        return values
    if len(values) and values.min() <= 0:
        raise InputError(
            f"“{column.name}” is zero or negative in {counted(int((values <= 0).sum()), 'row')}, "
            "so it has no logarithm. Use it untransformed, or exclude those rows."
        )
    return np.log(values)


def level_positions(column: pd.Series, levels: Sequence[str]) -> Ints:
    """Each row's place in ``levels``, or −1 where its value is missing or not among them."""
    codes, values = pd.factorize(column)
    places = pd.Index(levels).get_indexer(pd.Index([_label(value) for value in values]))
    return np.append(places, -1)[codes]


def _level_codes(column: pd.Series, levels: tuple[str, ...], unseen_as_baseline: bool) -> Ints:
    if column.hasnans:
        raise _gaps(str(column.name), column.isna().to_numpy())
    codes = level_positions(column, levels)
    if not unseen_as_baseline and (codes < 0).any():
        raise InputError(
            f"“{column.name}” holds {listed(list(map(_label, column[codes < 0].unique())))}, "
            f"which the model never saw. Use one of {listed(levels)}."
        )
    return codes


def _label(value: object) -> str:
    """Text for a level, the same for 4 and 4.0."""
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value)


def _all_numbers(frame: pd.DataFrame) -> bool:
    return all(isinstance(dtype, np.dtype) and dtype.kind in "fiu" for dtype in frame.dtypes)


def _bare_matrix(X: Predictors) -> Floats | None:
    """A sound array of numbers as it is. Anything else goes through pandas, which is far slower."""
    if isinstance(X, np.ndarray) and X.dtype.kind in "fiu" and X.ndim in (1, 2) and X.size:
        x = X.astype(float, copy=False).reshape(len(X), -1)
        return x if _is_usable(x) else None
    return None


@lru_cache(maxsize=16)
def _bare_encoder(count: int) -> Encoder:
    return Encoder(tuple((Factor(name),) for name in _bare_names(count)), {})


def _bare_names(count: int) -> list[str]:
    return ["x"] if count == 1 else [f"x{j + 1}" for j in range(count)]


def _is_usable(values: Floats) -> bool:
    return not values.size or bool(values.min() > -MAX_MAGNITUDE and values.max() < MAX_MAGNITUDE)


def _require_usable(values: Floats, name: str) -> Floats:
    if _is_usable(values):
        return values
    if not np.isfinite(values).all():
        raise _gaps(name, ~np.isfinite(values))
    raise InputError(f"“{name}” has values beyond ±{MAX_MAGNITUDE:g}. Rescale it to larger units.")


def _gaps(name: str, gap: Mask) -> InputError:
    return InputError(
        f"“{name}” is missing or infinite in {counted(int(gap.sum()), 'row')}, first in row "
        f"{int(gap.argmax()) + 1}. Drop those rows or fill them in."
    )
