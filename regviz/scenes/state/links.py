"""Writing the current view as a query string, and restoring a view from one.

Links are a stored format (see docs/links.md). They spell out every setting, so that a later
change of default cannot change what they show.
"""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import replace
from typing import Any
from urllib.parse import parse_qs, urlencode

from regviz.data.edits import as_edits
from regviz.data.shipped import SHIPPED
from regviz.errors import listed
from regviz.panel.scene import Scene
from regviz.panel.text import clipped
from regviz.scenes.common.inputs import Inputs
from regviz.scenes.common.page import GENERATED, Page, View
from regviz.scenes.common.settings import Column, Setting
from regviz.scenes.state.read_links import options_from_query, options_to_query
from regviz.scenes.state.spec_links import spec_from_query, spec_to_query
from regviz.scenes.state.workspace import SERVED, UPLOAD, Position, Query, Workspace

RESERVED = frozenset(
    ("view", "data", "file", "read", "y", "x", "log", "category", "cross", "baseline", "exclude")
) | {"point", "present", "try"}


def write_link(workspace: Workspace, page: Page) -> str:
    view = workspace.view(page)
    if workspace.awaited and workspace.awaited[0] is page:
        return urlencode(workspace.awaited[1] | {"view": [view.key]}, doseq=True, safe=",:")
    inputs = workspace.inputs(view)
    position = workspace.position(view, inputs)
    query: Query = {"view": [view.key]}
    if inputs.source:
        query["data"] = [workspace.source_of(view)]
        if file := workspace.file_of(view):
            query |= {"file": [file.data.name], "read": options_to_query(file.options)}
        query |= spec_to_query(*inputs.source)
    for setting, value in inputs.values.items():
        if value is not None or not isinstance(setting, Column):
            query[setting.key] = [setting.format(value)]
    query |= {key: [_short(value)] for key, value in position.sliders.items()}
    query["point"] = [",".join(map(_short, edit)) for edit in position.edits]
    if workspace.experiment and workspace.experiment[0] is view:
        query["try"] = [str(workspace.experiment[1] + 1)]
    if workspace.presenting:
        query["present"] = ["1"]
    return urlencode(query, doseq=True, safe=",:")


def follow_link(workspace: Workspace, page: Page, link: str | Query) -> None:
    """Set the workspace to the link's view. A bad value gives the default and a notice."""
    query = parse_qs(link, keep_blank_values=True) if isinstance(link, str) else link
    _Follower(workspace, page, query).follow()


def drop_bad_sliders(workspace: Workspace, position: Position, scene: Scene) -> None:
    """Only the scene knows its sliders, so the last of a link's values are checked against it."""
    allowed = {slider.key: slider.allows for slider in scene.sliders}
    for key, value in list(position.sliders.items()):
        if key not in allowed or not allowed[key](value):
            del position.sliders[key]
            if position.from_link and key in allowed:
                workspace.notices.append(_notice(key, _short(value)))
    position.from_link = False


def open_link(page: Page, link: str, workspace: Workspace | None = None) -> tuple[Scene, Position]:
    """The scene that a link shows and where its sliders stand, without a browser."""
    workspace = workspace or Workspace()
    follow_link(workspace, page, link)
    view = workspace.view(page)
    inputs = workspace.inputs(view)
    position = workspace.position(view, inputs)
    scene = view.build(replace(inputs, edits=position.edits))
    drop_bad_sliders(workspace, position, scene)
    return scene, position


def awaited_message(query: Query) -> str:
    names = [name for key in ("y", "x", "x1", "x2", "column") for name in query.get(key, [])]
    columns = list(dict.fromkeys(filter(None, names)))
    file = listed(query.get("file", [])[:1])
    return (
        f"This link needs {f'the file {file}' if file else 'a file'}"
        f"{f', with the columns {listed(columns, most=12)}' if columns else ''}. Links never hold "
        "uploaded data. Upload the file in the sidebar and the link's settings will apply."
    )


class _Follower:
    def __init__(self, workspace: Workspace, page: Page, query: Query) -> None:
        self.workspace, self.page, self.query = workspace, page, query
        self.bad: dict[str, str] = {}

    def follow(self) -> None:
        workspace, page = self.workspace, self.page
        view = self.pick("view", {view.key: view for view in page.views}) or page.views[0]
        workspace.views[page] = view
        workspace.presenting = bool(self.pick("present", {"0": False, "1": True}))
        tried = self.pick("try", {str(i + 1): i for i in range(len(page.experiments))})
        workspace.experiment = None if tried is None else (view, tried)
        if view.generator is None or self.follow_data(view):
            self.follow_settings(view, view.settings)
            workspace.place(view, workspace.inputs(view), self.position(view))
        workspace.notices += [_notice(name, text) for name, text in self.bad.items()]

    def pick(self, name: str, options: dict[str, Any]) -> Any:
        text = self.query.get(name, [None])[-1]
        if text is not None and text not in options:
            self.reject(name, text)
        return options.get(text) if text else None

    def reject(self, name: str, text: str) -> None:
        self.bad.setdefault(name, text)

    def follow_data(self, view: View) -> bool:
        """False while the link's file is not there."""
        workspace = self.workspace
        source = self.pick("data", {key: key for key in (GENERATED, UPLOAD, SERVED, *SHIPPED)})
        if source in (UPLOAD, SERVED):
            name = self.query.get("file", [None])[-1]
            files = {SERVED: workspace.served, UPLOAD: workspace.upload}
            held = [key for key, file in files.items() if file and name in (None, file.data.name)]
            if not held:
                try:
                    options_from_query(self.query)
                except ValueError:
                    self.reject("read", self.query.pop("read")[-1])
                workspace.source, workspace.awaited = UPLOAD, (self.page, self.query)
                return False
            source = source if source in held else held[0]
        if source:
            workspace.choose_source(None if source == workspace.example(view) else source)
        if view.generator and workspace.source_of(view) == GENERATED:
            self.follow_settings(view, view.generator.settings)
        inputs = workspace.inputs(view)
        if inputs.source:
            spec = spec_from_query(inputs.data, self.query, self.reject)
            if spec != inputs.spec:
                workspace.specify(view, inputs.data, spec)
        return inputs.source is not None

    def follow_settings(self, view: View, settings: Iterable[Setting[Any]]) -> None:
        inputs = Inputs()
        for setting in settings:
            if isinstance(setting, Column):  # its candidates depend on the choices before it
                inputs = self.workspace.inputs(view)
            self.workspace.forget(setting, inputs)
            for text in self.query.get(setting.key, [])[-1:]:
                try:
                    if isinstance(setting, Column) and text not in setting.candidates(inputs):
                        raise ValueError(text)
                    self.workspace.choose(setting, setting.parse(text), inputs)
                except ValueError:
                    self.reject(setting.key, text)

    def position(self, view: View) -> Position:
        position = Position(from_link=True)
        settings = [*view.settings, *(view.generator.settings if view.generator else ())]
        taken = RESERVED | {setting.key for setting in settings}
        for key in [key for key in self.query if key not in taken]:
            try:
                position.sliders[key] = float(self.query[key][-1])
            except ValueError:
                position.sliders[key] = math.nan  # reported if the scene has such a slider
        points = self.query.get("point", [])
        try:
            position.edits = as_edits([point.split(",") for point in points])
        except ValueError:
            self.reject("point", " ".join(points))
        return position


def _short(value: float) -> str:
    return repr(float(value)).removesuffix(".0").replace("e+", "e")


def _notice(name: str, text: str) -> str:
    value = "" if text == "nan" else f" “{clipped(text, 40)}”"
    return f"The link's value{value} for “{name}” does not fit this view, so the default is used."
