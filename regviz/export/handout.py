"""One view as a single HTML file whose sliders work with no server, Python or network."""

import base64
from collections.abc import Mapping, Sequence
from dataclasses import replace
from html import escape
from math import isqrt
from pathlib import Path
from string import Template

import numpy as np

from regviz.panel.assets import PLOTLY, assets
from regviz.panel.scene import Scene, Slider, Values
from regviz.panel.wire import plain_frames, plain_scene, to_json
from regviz.scenes.common.inputs import Inputs
from regviz.scenes.common.page import Page, View
from regviz.scenes.common.settings import Choice, Column, Switch

MOST_JOINT_FRAMES = 900
PRIVATE = "This file embeds uploaded data. Share it only with people who may see that data."


def handout(page: Page, view: View, inputs: Inputs, scene: Scene, chosen: Values) -> bytes:
    scene = replace(scene, sliders=joint_sliders(scene.sliders, scene.values(chosen)))
    axes = np.meshgrid(*(slider.positions for slider in scene.sliders), indexing="ij")
    every = {slider.key: axis.ravel() for slider, axis in zip(scene.sliders, axes, strict=True)}
    data = {"scene": plain_scene(scene, {}), "frames": plain_frames(list(scene.frames(every)))}
    own_file = inputs.source is not None and not (inputs.data.generated or inputs.data.credit)
    modules = {f"regviz/{name}": _module(name) for name in assets() if name.endswith(".js")}
    page_text = Template(Path(__file__).with_name("handout.html").read_text(encoding="utf-8"))
    return page_text.substitute(
        title=escape(f"{page.title}: {view.title}"),
        idea=escape(view.idea),
        private=f'<p class="private">{PRIVATE}</p>' if own_file else "",
        locked="".join(
            f"<li>{escape(name)}: <b>{escape(value)}</b></li>"
            for name, value in _set_up(inputs).items()
        ),
        credit=escape(inputs.data.credit if inputs.source else ""),
        style=assets()["panel.css"].read_text(encoding="utf-8"),
        plotly=modules.pop(f"regviz/{PLOTLY}"),
        imports=to_json({"imports": modules}).decode(),
        # "</script>" in a column's name must not end the element that holds it.
        data=to_json(data).decode().replace("<", "\\u003c"),
    ).encode()


def joint_sliders(sliders: Sequence[Slider], values: Values) -> list[Slider]:
    """The sliders opening at ``values``: the first two thinned to a joint grid, the rest locked."""
    sizes = [len(slider.positions) for slider in sliders[:2]]
    each = MOST_JOINT_FRAMES // min(*sizes, isqrt(MOST_JOINT_FRAMES)) if len(sizes) == 2 else None

    def thinned(slider: Slider) -> Slider:
        last = len(slider.positions) - 1
        kept = np.linspace(0, last, each or last + 1).round().astype(int)
        return replace(slider, default=values[slider.key], stops=slider.positions[np.unique(kept)])

    locked = [
        replace(s, default=values[s.key], stops=[values[s.key]], jumps={}) for s in sliders[2:]
    ]
    return [*map(thinned, sliders[:2]), *locked]


def _module(name: str) -> str:
    source = assets()[name].read_bytes()
    if name != PLOTLY:
        source = source.replace(b'from "./', b'from "regviz/')
    return f"data:text/javascript;charset=utf-8;base64,{base64.b64encode(source).decode()}"


def _set_up(inputs: Inputs) -> Mapping[str, str]:
    shown = {"Data": inputs.data.name if inputs.source else "Simulated"}
    for setting, value in inputs.values.items():
        if isinstance(setting, Choice):
            shown[setting.label] = setting.options[value]
        elif isinstance(setting, Switch):
            shown[setting.label] = "on" if value else "off"
        elif isinstance(setting, Column):
            shown[setting.label] = value or setting.blank
        else:
            shown[setting.label] = setting.format(value)
    return shown
