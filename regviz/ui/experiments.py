"""Try this: a question, a button that sets the view, and then the explanation."""

import streamlit as st

from regviz.scenes.common.page import Page
from regviz.scenes.state.links import follow_link
from regviz.scenes.state.workspace import Workspace
from regviz.ui.styles import add_style


def show_menu(workspace: Workspace, page: Page) -> None:
    def start(index: int) -> None:
        flags = f"&try={index + 1}&present={int(workspace.presenting)}"
        follow_link(workspace, page, page.experiments[index].link + flags)
        st.session_state["try"] = st.session_state["explain"] = False

    if not page.experiments:
        return
    with st.popover("Try this", key="try", on_change="rerun"):
        for index, experiment in enumerate(page.experiments if st.session_state["try"] else ()):
            with st.container(horizontal=True, vertical_alignment="center", width=560):
                st.markdown(f"**{index + 1}.** {experiment.question}", width="stretch")
                st.button("Set the view", key=f"try-{index}", on_click=start, args=(index,))


def show_question(workspace: Workspace, page: Page) -> bool:
    """The experiment under way on this view, if there is one."""
    if workspace.experiment is None or workspace.experiment[0] is not workspace.view(page):
        return False
    experiment = page.experiments[workspace.experiment[1]]
    with st.container(key="experiment", gap="xsmall"):
        with st.container(horizontal=True, vertical_alignment="center"):
            st.markdown(f"**{experiment.question}**", width="stretch")
            explain = st.toggle("Explain", key="explain")
            st.button(
                "Close", type="tertiary", on_click=setattr, args=(workspace, "experiment", None)
            )
        if explain:
            add_style("explaining")
            st.markdown(experiment.answer)
    return True
