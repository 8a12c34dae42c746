"""Everything that one browser tab has chosen: data, model, settings, sliders and moved points."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field, replace
from typing import Any

from regviz.data.dataset import Dataset
from regviz.data.edits import Edits
from regviz.data.shipped import load_shipped
from regviz.data.spec import ModelSpec
from regviz.scenes.common.inputs import Inputs
from regviz.scenes.common.page import GENERATED, Page, View
from regviz.scenes.common.settings import Column, Setting
from regviz.scenes.state.loaded import LoadedFile

UPLOAD, SERVED = "upload", "served"
Query = dict[str, list[str]]


@dataclass(eq=False)
class Position:
    """What the hand has changed in the live panel. Sliders not listed follow their defaults."""

    sliders: dict[str, float] = field(default_factory=dict)
    edits: Edits = ()
    from_link: bool = False


@dataclass(eq=False)
class Workspace:
    """``source`` is None until the user chooses data; until then each view shows its example.

    ``awaited`` is a link that needs a file which has not been uploaded yet.
    """

    served: LoadedFile | None = None
    upload: LoadedFile | None = None
    source: str | None = None
    awaited: tuple[Page, Query] | None = None
    presenting: bool = False
    experiment: tuple[View, int] | None = None
    notices: list[str] = field(default_factory=list)
    views: dict[Page, View] = field(default_factory=dict)
    specs: dict[str, ModelSpec] = field(default_factory=dict)
    choices: dict[Hashable, Any] = field(default_factory=dict)
    _positions: dict[View, tuple[Hashable, Hashable, Position]] = field(default_factory=dict)
    _generated: Dataset | None = None

    def view(self, page: Page) -> View:
        return self.views.get(page, page.views[0])

    def example(self, view: View) -> str:
        return SERVED if self.served else view.example

    def source_of(self, view: View) -> str:
        return self.source or self.example(view)

    def file_of(self, view: View) -> LoadedFile | None:
        files = {UPLOAD: None if self.awaited else self.upload, SERVED: self.served}
        return files.get(self.source_of(view))

    def choose_source(self, source: str | None) -> None:
        self.source, self.awaited = source, None

    def take_upload(self, upload: LoadedFile) -> None:
        """Make ``upload`` the data. The model carries over where it still fits the columns."""
        earlier = self.upload and self.specs.pop(self.upload.data.key, None)
        if self.upload and earlier and _kinds(self.upload.data) == _kinds(upload.data):
            same_rows = self.upload.content is upload.content
            spec = earlier if same_rows else replace(earlier, excluded_rows=())
            self.specs[upload.data.key] = spec
        self.upload = upload
        self.choose_source(UPLOAD)

    def choose(self, setting: Setting[Any], value: Any, inputs: Inputs) -> None:
        self.choices[_slot(setting, inputs)] = value

    def forget(self, setting: Setting[Any], inputs: Inputs) -> None:
        self.choices.pop(_slot(setting, inputs), None)

    def specify(self, view: View, data: Dataset, spec: ModelSpec) -> None:
        """Set the model, which also makes this data the user's choice on every page."""
        self.specs[data.key] = spec
        if not data.generated:
            self.source = self.source_of(view)

    def inputs(self, view: View) -> Inputs:
        """The view's inputs as they stand, without hand edits: ``position`` holds those."""
        inputs = Inputs()
        data = self._data(view, inputs)
        if data is not None:
            inputs = replace(inputs, source=(data, self.specs.get(data.key, data.default_spec)))
        if data is not None or view.generator is None:
            self._resolve(view.settings, inputs)
        return inputs

    def position(self, view: View, inputs: Inputs) -> Position:
        """Sliders keep their places until the columns change, and edits until the points do."""
        columns: Hashable = None
        points: Hashable = None
        if inputs.source:
            data, spec = inputs.source
            chosen = tuple(v for s, v in inputs.values.items() if isinstance(s, Column))
            columns = data.generated or data.key, spec.target, spec.logged, chosen
            points = columns, data.key
        old_columns, old_points, position = self._positions.get(view, (columns, points, Position()))
        if old_points != points:
            position = Position(position.sliders if old_columns == columns else {})
        self._positions[view] = columns, points, position
        return position

    def place(self, view: View, inputs: Inputs, position: Position) -> None:
        self.position(view, inputs)
        self._positions[view] = *self._positions[view][:2], position

    def _data(self, view: View, inputs: Inputs) -> Dataset | None:
        source = self.source_of(view)
        if view.generator is None:
            return None
        if source in (UPLOAD, SERVED):
            file = self.file_of(view)
            return file.data if file else None
        if source != GENERATED:
            return load_shipped(source)
        self._resolve(view.generator.settings, inputs)
        key = f"{GENERATED} {id(view.generator)} {list(inputs.values.values())}"
        if self._generated is None or self._generated.key != key:
            self._generated = replace(view.generator.make(inputs), key=key)
        return self._generated

    def _resolve(self, settings: Iterable[Setting[Any]], inputs: Inputs) -> None:
        for setting in settings:
            if not setting.when(inputs):
                continue
            value = self.choices.get(_slot(setting, inputs), setting.default)
            if isinstance(setting, Column):
                candidates = setting.candidates(inputs)
                if _slot(setting, inputs) not in self.choices or value not in candidates:
                    value = next(iter(candidates), None)
            inputs.values[setting] = value


def _slot(setting: Setting[Any], inputs: Inputs) -> Hashable:
    """A choice of column belongs to one data set; any other choice holds for all."""
    if isinstance(setting, Column) and not inputs.data.generated:
        return setting, inputs.data.key
    return setting


def _kinds(data: Dataset) -> dict[str, str]:
    return {name: profile.kind for name, profile in data.profiles.items()}
