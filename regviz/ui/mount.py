"""A scene as one browser tab holds it, and the answers to that tab's requests.

The panel's round trips are plain HTTP requests, which cost a fraction of a Streamlit rerun. Each
names its mount by a token that only that tab has been told.
"""

from __future__ import annotations

import secrets
from collections.abc import Callable, Hashable
from dataclasses import replace
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from regviz.data.edits import Edits, as_edits
from regviz.panel.scene import Scene
from regviz.panel.wire import plain_frames, plain_scene, to_json
from regviz.scenes.common.inputs import Inputs
from regviz.scenes.common.page import Page
from regviz.scenes.state.links import drop_bad_sliders, write_link
from regviz.scenes.state.workspace import Workspace
from regviz.ui.cache import ByteCache
from regviz.ui.memory import release_memory

T = TypeVar("T")

SHARED = ByteCache(128_000_000)
PRIVATE_BYTES = 16_000_000
LARGE_CELLS = 2_000_000
MOUNTS: WeakValueDictionary[str, Mount] = WeakValueDictionary()


class Mount:
    def __init__(
        self, workspace: Workspace, page: Page, inputs: Inputs, last: Mount | None
    ) -> None:
        self.workspace, self.page, self.inputs = workspace, page, inputs
        self.view = workspace.view(page)
        self.position = workspace.position(self.view, inputs)
        self.presenting = workspace.presenting
        self.token = secrets.token_urlsafe(24)
        # What comes from an upload is cached for this tab alone, and only while it is the data.
        self._cache = SHARED
        self.shared = not (inputs.source and inputs.data.private)
        if not self.shared:
            same_data = last and last.inputs.source and last.inputs.data is inputs.data
            self._cache = last._cache if last and same_data else ByteCache(PRIVATE_BYTES)
        self._latest: tuple[Edits, Scene] | None = None
        MOUNTS[self.token] = self

    def shows(self, workspace: Workspace, page: Page, inputs: Inputs) -> bool:
        view = workspace.view(page)
        return (
            (view, inputs.key, workspace.presenting)
            == (self.view, self.inputs.key, self.presenting)
        ) and workspace.position(view, inputs) is self.position

    def scene(self, edits: Edits | None = None) -> Scene:
        edits = self.position.edits if edits is None else edits
        latest = self._latest
        if latest is None or latest[0] != edits:
            inputs = replace(self.inputs, edits=edits)
            if not edits and inputs.source and inputs.data.frame.size > LARGE_CELLS:
                release_memory()
            scene = self._cached("scene", edits, lambda: self.view.build(inputs))
            latest = self._latest = edits, scene
        return latest[1]

    def opening(self) -> bytes:
        """What the panel needs to draw the scene where it stands."""
        position = self.position
        drop_bad_sliders(self.workspace, position, self.scene())
        state = {"token": self.token, "chosen": position.sliders, "points": position.edits}
        scene = self._plain_scene(position.edits, position.sliders)
        return to_json(state | {"presenting": self.presenting})[:-1] + b',"scene":' + scene + b"}"

    def answer(self, action: str, request: dict[str, Any]) -> bytes:
        edits = as_edits(request["points"])
        chosen = {str(key): float(value) for key, value in request["values"].items()}
        if action == "scene":
            return self._plain_scene(edits, chosen)
        scene = self.scene(edits)
        values = scene.values(chosen)
        if action == "keep":
            self.position.edits = edits
            self.position.sliders = {k: v for k, v in values.items() if chosen.get(k) == v}
            return to_json({"link": write_link(self.workspace, self.page)})
        key = request.get("sweep")
        if key is None:
            return to_json(plain_frames([scene.frame(values)]))
        del values[key]
        return self._cached(
            ("sweep", *values.items()),
            edits,
            lambda: to_json(plain_frames(scene.sweep(key, values))),
        )

    def _plain_scene(self, edits: Edits, chosen: dict[str, float]) -> bytes:
        return self._cached(
            ("plain", *chosen.items()),
            edits,
            lambda: to_json(plain_scene(self.scene(edits), chosen)),
        )

    def _cached(self, what: Hashable, edits: Edits, make: Callable[[], T]) -> T:
        # No two drags end in the same place, so edited scenes would only crowd out the others.
        return make() if edits else self._cache.get((self.view, self.inputs.key, what), make)
