"""Shows any page of views: read the controls, build the scene, mount the panel."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from regviz.errors import InputError
from regviz.export.handout import handout
from regviz.scenes.common.inputs import Inputs
from regviz.scenes.common.page import Page, View
from regviz.scenes.state.links import awaited_message, write_link
from regviz.scenes.state.workspace import Position, Workspace
from regviz.ui import components, experiments
from regviz.ui.data_picker import show_data_details, show_data_picker
from regviz.ui.details import show_details
from regviz.ui.messages import say
from regviz.ui.model_editor import toggle_row
from regviz.ui.mount import Mount
from regviz.ui.session import arrive, finish
from regviz.ui.styles import add_style
from regviz.ui.uploads import show_refusal
from regviz.ui.widgets import bound, show_settings


def show_page(
    page: Page,
    below: Callable[[Mount], None] | None = None,
    intake: Callable[[Workspace, View], None] | None = None,
) -> None:
    """``below`` adds a page's own Streamlit elements under the panel.

    ``intake`` stands above the tabs, with or without a scene, and deals with refused files.
    """
    workspace = arrive(page)
    if workspace.awaited:
        workspace.presenting = False  # the uploader is in the sidebar; the link turns it on again
    view = workspace.view(page)
    inputs = workspace.inputs(view)
    link_place = _show_heading(workspace, page, inputs)
    if intake:
        with st.container(key="intake"):
            intake(workspace, view)
    _show_tabs(workspace, page)
    with st.container(key="idea"):
        if not experiments.show_question(workspace, page):
            st.markdown(view.idea)
    if not workspace.presenting:
        with st.sidebar:
            show_data_picker(workspace, view, inputs)
            generating = inputs.source and inputs.data.generated and view.generator
            shown = generating.settings if generating else ()
            show_settings(workspace, [s for s in view.settings if s not in shown], inputs)
            show_data_details(workspace, view, inputs)
    # Fixed places, so that a message coming or going never remounts the panel.
    message_place, panel_place = st.container(key="messages"), st.container(key="stage")
    with message_place:
        if not intake:
            show_refusal(workspace, offer_options=True)
        mount = _mount(workspace, page, inputs)
        opening = _opening(mount) if mount else None
        for notice in workspace.notices:
            say(notice)
        workspace.notices.clear()
    if opening:
        with panel_place:
            components.live_panel(
                opening,
                exclude=partial(toggle_row, workspace, view, inputs),
                leave=partial(setattr, workspace, "presenting", False),
            )
    with link_place:
        components.copy_link(write_link(workspace, page))
        _show_handout_button(mount if opening else None)
    if mount and opening:
        if below:
            below(mount)
        show_details(mount)
    finish(page)


def _show_heading(
    workspace: Workspace, page: Page, inputs: Inputs
) -> st.delta_generator.DeltaGenerator:
    """The title and its buttons. Returns the place for the link, which is known last."""
    with st.container(horizontal=True, vertical_alignment="center", key="heading"):
        st.title(page.title, anchor=False, width="stretch")
        if workspace.presenting:
            add_style("presenting")
            on_stage = [setting for setting in inputs.values if setting.on_stage]
            show_settings(workspace, on_stage, inputs, in_a_row=True)
            if not on_stage:
                st.caption("← → step · Space plays · Esc leaves", width="content")
        experiments.show_menu(workspace, page)
        link_place = st.container(horizontal=True, width="content", key="sharing")
        store = partial(setattr, workspace, "presenting")
        st.toggle("Present", **bound("present", workspace.presenting, store))
    return link_place


def _show_tabs(workspace: Workspace, page: Page) -> None:
    views = {view.title: view for view in page.views}
    if len(views) > 1:
        # The tabs stay empty: one panel below them serves all, and is not rebuilt on a switch.
        tie = bound(
            f"tabs-{page.address}",
            workspace.view(page).title,
            lambda title: workspace.views.update({page: views[title]}),
        )
        st.tabs(list(views), **tie)


def _mount(workspace: Workspace, page: Page, inputs: Inputs) -> Mount | None:
    if workspace.awaited and workspace.view(page).generator:
        say(awaited_message(workspace.awaited[1]))
        return None
    last: Mount | None = st.session_state.get("mount")
    if last is None or not last.shows(workspace, page, inputs):
        st.session_state["mount"] = Mount(workspace, page, inputs, last)
    return st.session_state["mount"]


def _opening(mount: Mount) -> bytes | None:
    try:
        return mount.opening()
    except InputError as error:
        say(str(error), "problem")
        if mount.position.edits:
            arguments = mount.view, mount.inputs, Position(mount.position.sliders)
            st.button("Reset the moved points", on_click=mount.workspace.place, args=arguments)
        return None


def _show_handout_button(mount: Mount | None) -> None:
    if mount is None or mount.presenting:
        return
    page, view, inputs = mount.page, mount.view, mount.inputs
    private = inputs.source is not None and inputs.data.private
    st.download_button(
        "Offline handout",
        lambda: handout(page, view, inputs, mount.scene(), mount.position.sliders),
        f"regviz-{page.address}-{view.key}.html",
        "text/html",
        key="handout",
        help="The file will embed your uploaded data." if private else None,
        on_click="ignore",
    )
