"""A table with what the pages need to know about it."""

from __future__ import annotations

import secrets
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import pandas as pd

from regviz.arrays import Floats
from regviz.data.columns import Profile, default_spec, profile_columns
from regviz.data.design import numbers
from regviz.data.spec import Model, ModelSpec, build_model, gaps_in

RANKING_ROWS = 2_000


@dataclass(frozen=True, eq=False)
class Dataset:
    """``key`` is the same only for the same data, so caches and settings can hang on it.

    ``featured`` columns come first when a view needs one or two. ``truth`` takes a column for each
    predictor and gives E(y | x), where that is known. ``private`` data stays in one browser tab.
    """

    name: str
    frame: pd.DataFrame
    key: str = field(default_factory=secrets.token_hex)
    credit: str = ""
    target: str | None = None
    featured: tuple[str, ...] = ()
    truth: Callable[..., Floats] | None = None
    generated: bool = False
    private: bool = False
    _latest: dict[ModelSpec, Model] = field(default_factory=dict, init=False, repr=False)
    _rankings: dict[str, list[str]] = field(default_factory=dict, init=False, repr=False)

    @cached_property
    def profiles(self) -> dict[str, Profile]:
        if self.generated:
            return dict.fromkeys(self.frame.columns, Profile("number"))
        return profile_columns(self.frame)

    @cached_property
    def default_spec(self) -> ModelSpec:
        return default_spec(self.profiles, self.target)

    def spec_for(self, target: str) -> ModelSpec:
        return default_spec(self.profiles, target)

    def columns(self, *kinds: str) -> list[str]:
        return [name for name, profile in self.profiles.items() if profile.kind in kinds]

    def model(self, spec: ModelSpec) -> Model:
        """The specification applied. Only the latest is kept, as each may copy the table."""
        model = self._latest.get(spec)
        if model is None:
            self._latest.clear()
            model = self._latest[spec] = build_model(self.frame, spec)
        return model

    def ranked_predictors(self, target: str) -> list[str]:
        """The other numbers and dates: featured ones, then sound ones, by correlation."""
        if target not in self._rankings:
            others = [name for name in self.columns("number", "date") if name != target]
            if not self.generated:
                step = len(self.frame) // RANKING_ROWS + 1
                sample = {name: _with_gaps(self.frame[name][::step]) for name in (target, *others)}
                others.sort(key=lambda name: -_strength(sample[name], sample[target]))
                others.sort(key=lambda name: bool(self.profiles[name].flaw))
            featured = [name for name in self.featured if name != target]
            self._rankings[target] = list(dict.fromkeys([*featured, *others]))
        return self._rankings[target]


def _with_gaps(column: pd.Series) -> Floats:
    if column.dtype.kind not in "Mm":
        return column.to_numpy(dtype=float, na_value=np.nan)
    values = np.full(len(column), np.nan)
    present = ~gaps_in(column)
    values[present] = numbers(column[present])
    return values


def _strength(x: Floats, y: Floats) -> float:
    both = np.isfinite(x) & np.isfinite(y)
    if both.sum() < 3:
        return 0.0
    with np.errstate(all="ignore"):  # a constant column has no correlation, and ranks last
        return float(np.nan_to_num(abs(np.corrcoef(x[both], y[both])[0, 1])))
