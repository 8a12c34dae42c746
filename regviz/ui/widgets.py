"""Streamlit widgets that show a value from the workspace and write changes back to it.

Labels are read as Markdown, so they must never hold users' text. Options of a select box are not.
"""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

import streamlit as st

from regviz.scenes.common.inputs import Inputs
from regviz.scenes.common.settings import Choice, Column, Number, Setting
from regviz.scenes.state.workspace import Workspace

SEGMENT_CHARACTERS = 36


def bound(key: str, value: Any, store: Callable[[Any], object]) -> dict[str, Any]:
    """The arguments that tie a widget to ``value``, which a link or another page may have set."""
    # Setting it on every run would undo what the user is typing. But the browser may lack what
    # Streamlit remembers, unless the last run was of this page and came to its end.
    if not st.session_state["in step"] or st.session_state.get(key, ...) != value:
        st.session_state[key] = value
    return {"key": key, "on_change": lambda: store(st.session_state[key])}


def show_settings(
    workspace: Workspace, settings: Iterable[Setting[Any]], inputs: Inputs, in_a_row: bool = False
) -> None:
    """The controls that act on the view, with neighbouring numbers side by side."""
    row = None
    for setting in settings:
        if setting not in inputs.values:
            continue
        store = partial(workspace.choose, setting, inputs=inputs)
        tie = bound(f"{setting.key}-{id(setting)}", inputs.values[setting], store)
        tie["help"] = setting.help or None
        if in_a_row:
            tie["help"] = None
        if in_a_row and isinstance(setting, Choice):
            tie |= {"label_visibility": "collapsed", "width": 250}
        if isinstance(setting, Number):
            row = row or st.container(horizontal=True, key=f"numbers-{setting.key}")
            with row:
                _number(setting, tie)
            continue
        row = None
        if isinstance(setting, Column):
            _column(setting, inputs, tie)
        elif isinstance(setting, Choice):
            _choice(setting, tie)
        else:
            st.toggle(setting.label, **tie)


def _number(setting: Number[Any], tie: dict[str, Any]) -> None:
    kind: Any = int if setting.whole else float
    limits = {"min_value": kind(setting.low), "max_value": kind(setting.high), "step": setting.step}
    blank: dict[str, Any] = (
        {"value": None, "placeholder": "auto"} if setting.default is None else {}
    )
    st.number_input(setting.label, format="%d" if setting.whole else "%g", **limits, **blank, **tie)


def _choice(setting: Choice, tie: dict[str, Any]) -> None:
    labels = setting.options
    if sum(len(label) + 5 for label in labels.values()) <= SEGMENT_CHARACTERS:
        tie.setdefault("width", "stretch")
        st.segmented_control(
            setting.label,
            list(labels),
            format_func=labels.__getitem__,
            required=True,
            **tie,
        )
    else:
        st.selectbox(setting.label, list(labels), format_func=labels.__getitem__, **tie)


def _column(setting: Column, inputs: Inputs, tie: dict[str, Any]) -> None:
    candidates = set(setting.candidates(inputs))
    if len(candidates) > 1:
        options = [name for name in ("", *inputs.data.profiles) if name in candidates]
        st.selectbox(setting.label, options, format_func=lambda name: name or setting.blank, **tie)
