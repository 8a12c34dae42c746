"""The rest of the model specification: logs, interactions, categories and excluded rows."""

import re
from collections.abc import Callable
from dataclasses import replace
from itertools import combinations
from typing import Any

import streamlit as st

from regviz.data.design import levels_of
from regviz.scenes.common.inputs import Inputs
from regviz.scenes.common.page import View
from regviz.scenes.state.workspace import Workspace
from regviz.ui.widgets import bound

MOST_CROSSED = 40
MOST_BASELINES = 8
MOST_LEVELS_OFFERED = 200


def show_model_editor(workspace: Workspace, view: View, inputs: Inputs) -> None:
    data, spec = inputs.data, inputs.spec
    parts = spec.logged, spec.interactions, spec.categorical, spec.baselines, spec.excluded_rows
    changes = sum(map(len, parts))
    label = "Excluded rows" if data.generated else "Transforms and rows"
    label += f" ({changes})" if changes else ""
    with st.expander(label, key="transforms", on_change="rerun"):
        if st.session_state["transforms"]:
            _show_controls(
                inputs, lambda **new: workspace.specify(view, data, replace(spec, **new))
            )


def toggle_row(workspace: Workspace, view: View, inputs: Inputs, row: int) -> None:
    rows = tuple(sorted(set(inputs.spec.excluded_rows) ^ {row}))
    workspace.specify(view, inputs.data, replace(inputs.spec, excluded_rows=rows))


def _show_controls(inputs: Inputs, change: Callable[..., None]) -> None:
    data, spec = inputs.data, inputs.spec

    def pick(label: str, field: str, options: list[Any], **extra: Any) -> None:
        chosen = list(getattr(spec, field))
        tie = bound(field, chosen, lambda values: change(**{field: tuple(values)}))
        offered = list(dict.fromkeys([*options, *chosen]))
        st.multiselect(label, offered, placeholder="None", select_all=False, **tie, **extra)

    def exclude(text: str) -> None:
        rows = {int(row) for row in re.findall(r"\d{1,9}", text)}
        change(excluded_rows=tuple(sorted(row for row in rows if 1 <= row <= len(data.frame))))

    if not data.generated:
        numbers = data.columns("number")
        pick("Take logs of", "logged", [c for c in numbers if c not in spec.categorical])
        pairs = list(combinations(spec.predictors[:MOST_CROSSED], 2))
        pick("Interactions", "interactions", pairs, format_func=" × ".join)
        plain = [c for c in numbers if c != spec.target and c not in spec.logged]
        pick("Treat as categories", "categorical", plain)
        grouped = {*data.columns("text"), *spec.categorical}
        levels = [
            (column, level)
            for column in [c for c in spec.predictors if c in grouped][:MOST_BASELINES]
            if column not in dict(spec.baselines)
            for level in levels_of(data.frame[column])[1:MOST_LEVELS_OFFERED]
        ]
        explained = (
            "Dummies compare each level with the baseline: the first level, unless set here."
        )
        pick("Baseline levels", "baselines", levels, format_func=": ".join, help=explained)
    tie = bound("excluded", ", ".join(map(str, spec.excluded_rows)), exclude)
    st.text_input("Exclude rows", placeholder="For example 12, 40", **tie)
