"""Everything that a view is built from."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

from regviz.data.dataset import Dataset
from regviz.data.edits import Edits
from regviz.data.spec import Model, ModelSpec
from regviz.errors import InputError
from regviz.scenes.common.settings import Column, Setting

T = TypeVar("T")
DATES = "Dates count as days since 1 January 1970, so a slope on a date is per day."


@dataclass(frozen=True, eq=False)
class Inputs:
    """``inputs[setting]`` is its value; one that is hidden reads as its default."""

    values: dict[Setting[Any], Any] = field(default_factory=dict)
    source: tuple[Dataset, ModelSpec] | None = None
    edits: Edits = ()

    def __getitem__(self, setting: Setting[T]) -> T:
        value = self.values.get(setting, setting.default)
        if value is None and isinstance(setting, Column):
            raise InputError(setting.lacking)
        return value

    @property
    def data(self) -> Dataset:
        return self._required()[0]

    @property
    def spec(self) -> ModelSpec:
        return self._required()[1]

    def model(self, *predictors: str) -> Model:
        """The user's model, or the same target on just these predictors."""
        spec = self.spec.only(*predictors) if predictors else self.spec
        if not spec.predictors:
            raise InputError("The model has no predictors. Choose at least one in the sidebar.")
        model, frame = self.data.model(spec), self.data.frame
        dates = [c for c in spec.predictors if frame[c].dtype.kind == "M"]
        return (
            replace(model, notes=(*model.notes, DATES)) if {*dates} - {*spec.categorical} else model
        )

    @property
    def key(self) -> Hashable:
        """Equal for inputs that give the same scene."""
        data = self.source and (self.data.key, self.spec)
        return tuple(self.values.items()), data, self.edits

    def _required(self) -> tuple[Dataset, ModelSpec]:
        if self.source is None:
            raise InputError("There is no data yet. Upload a file or choose a data set.")
        return self.source
