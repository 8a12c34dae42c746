"""The one data picker: where the data comes from, and the target and predictors."""

from dataclasses import replace

import streamlit as st

from regviz.data.shipped import SHIPPED
from regviz.errors import counted
from regviz.scenes.common.inputs import Inputs
from regviz.scenes.common.page import GENERATED, View
from regviz.scenes.state.workspace import SERVED, UPLOAD, Workspace
from regviz.ui.messages import say
from regviz.ui.model_editor import show_model_editor
from regviz.ui.uploads import show_uploader
from regviz.ui.widgets import bound, show_settings

MOST_LEFT_OUT_NAMED = 8
MOST_PREDICTORS_SHOWN = 60


def show_data_picker(workspace: Workspace, view: View, inputs: Inputs) -> None:
    if view.generator is None:
        say("This view simulates from a known truth, so it uses generated data.", "caption")
        return
    _show_source(workspace, view)
    show_uploader(workspace)
    if inputs.source is None:
        return
    if inputs.data.generated:
        show_settings(workspace, view.generator.settings, inputs)
    elif view.picks != "nothing":
        _show_columns(workspace, view, inputs)


def show_data_details(workspace: Workspace, view: View, inputs: Inputs) -> None:
    """What is wanted less often, and so stands below the view's own controls."""
    if inputs.source is None:
        return
    if view.picks != "nothing":
        show_model_editor(workspace, view, inputs)
    data, file = inputs.data, workspace.file_of(view)
    about = f"{counted(len(data.frame), 'row')} × {counted(len(data.profiles), 'column')}."
    say(" ".join([about, data.credit, *(file.table.notes[:3] if file else ())]), "caption")


def _show_source(workspace: Workspace, view: View) -> None:
    names = {}
    if workspace.awaited:
        names[UPLOAD] = "Waiting for a file"
    elif workspace.upload:
        names[UPLOAD] = f"Your file: {workspace.upload.data.name}"
    if workspace.served:
        names[SERVED] = f"Class file: {workspace.served.data.name}"
    names |= {GENERATED: "Generated"} | {key: about.name for key, about in SHIPPED.items()}
    tie = bound(
        f"data-{hash(tuple(names.values()))}", workspace.source_of(view), workspace.choose_source
    )
    st.selectbox("Data", list(names), format_func=names.__getitem__, **tie)


def _show_columns(workspace: Workspace, view: View, inputs: Inputs) -> None:
    data, spec = inputs.data, inputs.spec

    def set_predictors(predictors: list[str]) -> None:
        kept = tuple(pair for pair in spec.interactions if set(pair) <= set(predictors))
        workspace.specify(
            view, data, replace(spec, predictors=tuple(predictors), interactions=kept)
        )

    def set_target(target: str) -> None:
        untouched = spec.predictors == data.spec_for(spec.target).predictors
        predictors = data.spec_for(target).predictors if untouched else spec.predictors
        changed = replace(
            spec,
            target=target,
            predictors=tuple(column for column in predictors if column != target),
            interactions=tuple(pair for pair in spec.interactions if target not in pair),
            categorical=tuple(column for column in spec.categorical if column != target),
        )
        workspace.specify(view, data, changed)

    st.selectbox("Target", data.columns("number"), **bound("target", spec.target, set_target))
    if view.picks != "model":
        return
    others = [column for column in data.profiles if column != spec.target]
    # A thousand chips take seconds to draw, so a long list waits until it is asked for.
    if len(spec.predictors) <= MOST_PREDICTORS_SHOWN or st.toggle(
        f"Edit the {len(spec.predictors):,} predictors"
    ):
        st.multiselect(
            "Predictors", others, **bound("predictors", list(spec.predictors), set_predictors)
        )
    chosen = set(spec.predictors)
    left_out = [
        f"{c} ({data.profiles[c].flaw})"
        for c in others
        if data.profiles[c].flaw and c not in chosen
    ]
    if left_out:
        more = len(left_out) - MOST_LEFT_OUT_NAMED
        rest = f" and {more:,} more" if more > 0 else ""
        say(f"Left out: {', '.join(left_out[:MOST_LEFT_OUT_NAMED])}{rest}.", "caption")
