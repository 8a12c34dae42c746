"""The model specification that pages, links, predictions and exported code share."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from regviz.arrays import Floats, Ints, Mask
from regviz.data.design import Design, Factor, learn_encoder, numbers
from regviz.errors import InputError, counted, listed


@dataclass(frozen=True)
class ModelSpec:
    """What to model. ``logged`` may name the target. Rows count from 1, below the header."""

    target: str
    predictors: tuple[str, ...]
    logged: tuple[str, ...] = ()
    interactions: tuple[tuple[str, str], ...] = ()
    categorical: tuple[str, ...] = ()
    baselines: tuple[tuple[str, str], ...] = ()
    excluded_rows: tuple[int, ...] = ()

    def only(self, *predictors: str) -> ModelSpec:
        """The model on just these predictors, without interactions."""
        return replace(self, predictors=predictors, interactions=())

    @property
    def log_target(self) -> bool:
        return self.target in self.logged

    @property
    def target_name(self) -> str:
        return Factor(self.target, log=self.log_target).name


@dataclass(frozen=True, eq=False)
class Model:
    """A specification applied to a table. ``rows`` holds each row's number in that table."""

    spec: ModelSpec
    X: Design
    y: Floats
    rows: Ints
    notes: tuple[str, ...] = ()


def build_model(frame: pd.DataFrame, spec: ModelSpec) -> Model:
    """Drop the excluded rows and those with a gap in a column in use, then encode the rest."""
    in_use = list(dict.fromkeys((spec.target, *spec.predictors)))
    if absent := [column for column in in_use if column not in frame]:
        raise InputError(f"The data has no column {listed(absent)}. Choose another.")
    keep = np.ones(len(frame), dtype=bool)
    keep[[row - 1 for row in spec.excluded_rows if 1 <= row <= len(frame)]] = False
    candidates = int(keep.sum())
    gaps = {column: gap & keep for column in in_use if (gap := gaps_in(frame[column])).any()}
    for gap in gaps.values():
        keep &= ~gap
    costliest = sorted(gaps, key=lambda column: -gaps[column].sum())
    costs = ", ".join(f"“{column}” ({gaps[column].sum():,})" for column in costliest[:3])
    if not keep.any():
        raise InputError(
            f"No row has a value in every column in use. Most gaps: {costs}. Leave those out."
            if gaps
            else "No rows are left. Include some of the excluded rows again."
        )
    notes = []
    if dropped := candidates - int(keep.sum()):
        notes.append(f"{counted(dropped, 'row')} dropped for gaps. Most gaps: {costs}.")
    if excluded := len(frame) - candidates:
        notes.append(f"{counted(excluded, 'row')} excluded by you.")
    used = frame[in_use] if keep.all() else frame.loc[keep, in_use]
    encoder = learn_encoder(
        used, spec.predictors, spec.logged, spec.interactions, spec.categorical, spec.baselines
    )
    design = Design(encoder.encode(used), encoder)
    y = numbers(used[spec.target], log=spec.log_target)
    return Model(spec, design, y, np.flatnonzero(keep) + 1, tuple(notes))


def gaps_in(column: pd.Series) -> Mask:
    """Where a column is missing or infinite."""
    if column.dtype.kind == "f":
        return ~np.isfinite(column.to_numpy(dtype=float, na_value=np.nan))
    return column.isna().to_numpy()
