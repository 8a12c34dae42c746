"""Scenes and frames as the JSON that the browser reads."""

import base64
from collections.abc import Sequence
from typing import Any

import numpy as np
import orjson

from regviz.panel.colors import PALETTE
from regviz.panel.scene import Frame, Scene, Slider, Values

_EMPTY = np.empty(0)


def to_json(value: Any) -> bytes:
    return orjson.dumps(value, default=np.ndarray.tolist, option=orjson.OPT_SERIALIZE_NUMPY)


def plain_scene(scene: Scene, chosen: Values) -> dict[str, Any]:
    """The scene with the one frame that it opens on."""
    return {
        "tiles": [tile.plain() for tile in scene.tiles],
        "sliders": [_plain_slider(slider) for slider in scene.sliders],
        "values": scene.values(chosen),
        "frames": plain_frames([scene.frame(chosen)]),
        "layout": scene.layout or [" ".join(tile.key for tile in scene.tiles)],
        "widths": scene.widths,
        "heights": scene.heights,
        "readouts": scene.readouts,
        "notes": list(dict.fromkeys(scene.notes)),
        "palette": PALETTE,
    }


def plain_frames(frames: Sequence[Frame]) -> dict[str, Any]:
    """Frames by column, so that what they share is sent once. ``frames.js`` undoes this."""
    marks: dict[str, dict[str, Any]] = {}
    for key in dict.fromkeys(key for frame in frames for key in frame.marks):
        shapes = [frame.marks.get(key, {}) for frame in frames]
        marks[key] = {
            part: _column([shape.get(part, ()) for shape in shapes])
            if part == "text"
            else _packed([shape.get(part, _EMPTY) for shape in shapes])
            for part in dict.fromkeys(part for shape in shapes for part in shape)
        }
    texts = {
        part: _column([getattr(frame, part) for frame in frames])
        for part in ("sheets", "readings", "message")
    }
    # Pairs, because JavaScript would move a label such as "2010" to the front of an object.
    return {"marks": marks, "readouts": [list(f.readouts.items()) for f in frames], **texts}


def _column(values: list[Any]) -> list[Any]:
    return values[:1] if all(value == values[0] for value in values) else values


def _packed(arrays: list[np.ndarray]) -> dict[str, Any]:
    """The arrays end to end in base 64, in single precision where no pixel could show it."""
    first = arrays[0].tobytes()
    if all(array.tobytes() == first for array in arrays):
        arrays = arrays[:1]
    values = np.concatenate(arrays)
    finite = values[np.isfinite(values)]
    size, spread = (abs(finite).max(), np.ptp(finite)) if len(finite) else (0, 0)
    single = len(arrays) > 1 and 1e-20 < size < min(1e20, 100 * spread)
    return {
        "bytes": base64.b64encode(values.astype("<f4" if single else "<f8").tobytes()).decode(),
        "single": bool(single),
        "ends": np.cumsum([len(array) for array in arrays]),
    }


def _plain_slider(slider: Slider) -> dict[str, Any]:
    stops = slider.positions
    # Enough digits to tell typical neighbours apart, as a slider over timestamps needs.
    steps = abs(np.diff(stops)) / np.maximum(abs(stops[1:]), abs(stops[:-1]))
    digits = np.clip(np.ceil(-np.log10(np.median(steps))) + 1, 4, 16) if len(steps) else 4
    about = {name: getattr(slider, name) for name in ("key", "label", "unit", "whole", "play")}
    return about | {"stops": stops, "jumps": list(slider.jumps.items()), "digits": int(digits)}
