"""The top of the data page: where a file goes in, how it was read, and where to go next."""

from html import escape

import streamlit as st

from regviz.data.reading.outline import Outline
from regviz.scenes.common.page import View
from regviz.scenes.data.account import account
from regviz.scenes.state.loaded import LoadedFile
from regviz.scenes.state.read_links import options_from_query
from regviz.scenes.state.workspace import Workspace
from regviz.ui.messages import say
from regviz.ui.reading_options import show_reading_options
from regviz.ui.uploads import Refusal, show_refusal, show_uploader, take_file

PASTED = "Pasted table"
NOTES_STYLE = "max-height: 22em; margin: 0; overflow: auto; font-size: 0.9rem"
NEXT = {"linear": "Fit a line →", "compare": "Compare methods and predict →"}


def show_intake(workspace: Workspace, view: View) -> None:
    refusal: Refusal | None = st.session_state.get("refusal")
    file = workspace.file_of(view)
    if workspace.presenting:
        return
    if refusal:
        _show_refused(workspace, refusal)
    elif file:
        _show_loaded(workspace, file)
    else:
        _show_ways_in(workspace)


def _show_ways_in(workspace: Workspace) -> None:
    def take_pasted() -> None:
        options = options_from_query(workspace.awaited[1] if workspace.awaited else {})
        take_file(workspace, PASTED, st.session_state["pasted"].encode(), options)

    drop, paste = st.columns(2)
    with drop, st.container(key="drop"):
        show_uploader(workspace, "page", "**Drop a file here:** CSV, TSV, text, xlsx or Parquet")
    with (
        paste,
        st.form("paste", border=False),
        st.container(horizontal=True, vertical_alignment="bottom"),
    ):
        st.text_area(
            "**Or paste cells** from a spreadsheet",
            key="pasted",
            height=68,
            placeholder="area\tprice\n62\t215000",
        )
        st.form_submit_button("Read it", type="primary", on_click=take_pasted)


def _show_loaded(workspace: Workspace, file: LoadedFile) -> None:
    table = file.table
    with st.container(border=True, gap="xsmall", key="account"):
        name, how = escape(file.data.name), escape(account(table))
        st.html(f'<p class="rv-say" role="status"><b>{name}</b>: {how}</p>')
        if notes := "".join(f"<li>{escape(note)}</li>" for note in table.notes):
            st.html(f'<ul class="rv-say" style="{NOTES_STYLE}" tabindex="0">{notes}</ul>')
        with st.container(horizontal=True, vertical_alignment="center"):
            editing = st.toggle("Change how it is read", key="rereading")
            # Keyed by the file, so that it closes once another has been loaded.
            another = st.toggle("Load another", key=f"another-{id(file.content)}", width="stretch")
            for address, label in NEXT.items():
                if address in st.session_state["pages"]:
                    st.page_link(st.session_state["pages"][address], label=f"**{label}**")
        if another:
            _show_ways_in(workspace)
        if editing:
            outline = Outline.of_table(table)
            show_reading_options(workspace, file.data.name, file.content, file.options, outline)


def _show_refused(workspace: Workspace, refusal: Refusal) -> None:
    show_refusal(workspace)
    if refusal.outline.format:
        with st.container(border=True, gap="xsmall"):
            say(
                "If the file is sound, a guess about it may be wrong. Say how to read it:",
                "caption",
            )
            show_reading_options(
                workspace, refusal.name, refusal.content, refusal.options, refusal.outline
            )
    _show_ways_in(workspace)
    say("The earlier data is still loaded.", "caption")
