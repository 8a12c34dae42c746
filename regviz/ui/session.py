"""This browser tab's workspace."""

import streamlit as st

from regviz.scenes.common.page import Page
from regviz.scenes.state.links import follow_link
from regviz.scenes.state.loaded import served_file
from regviz.scenes.state.workspace import Workspace


def arrive(page: Page | None) -> Workspace:
    """The workspace, set to the address's link if the user has just come to this page."""
    state = st.session_state
    if "workspace" not in state:
        state["workspace"] = Workspace(served_file())
    workspace: Workspace = state["workspace"]
    state["in step"] = state.pop("finished", None) is page
    if state.get("page") is not page:
        state["page"] = page
        workspace.notices.clear()
        if page and st.query_params:
            follow_link(workspace, page, {k: st.query_params.get_all(k) for k in st.query_params})
    return workspace


def finish(page: Page) -> None:
    st.session_state["finished"] = page
