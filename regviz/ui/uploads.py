"""Taking in a user's file. One that cannot be read leaves the earlier data as it was."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from regviz.data.reading import AmbiguityError, ReadOptions
from regviz.data.reading.outline import Outline
from regviz.errors import InputError
from regviz.scenes.state.links import follow_link
from regviz.scenes.state.loaded import load_file
from regviz.scenes.state.read_links import options_from_query
from regviz.scenes.state.workspace import Workspace
from regviz.ui.messages import say


@dataclass(frozen=True)
class Refusal:
    """A file that was not taken, kept so that the user can try other options on it."""

    name: str
    content: bytes
    options: ReadOptions
    error: InputError

    @cached_property
    def outline(self) -> Outline:
        return Outline.of_file(self.content, self.options)


def take_file(workspace: Workspace, name: str, content: bytes, options: ReadOptions) -> None:
    try:
        upload = load_file(name, content, options)
    except InputError as error:
        st.session_state["refusal"] = Refusal(name, content, options, error.with_traceback(None))
        return
    st.session_state.pop("refusal", None)
    awaited = workspace.awaited
    workspace.take_upload(upload)
    if awaited:
        follow_link(workspace, awaited[0], awaited[1] | {"file": [name]})


def file_input(
    label: str, place: str, receive: Callable[[str, bytes], None], **options: Any
) -> None:
    """An uploader that hands over the file's name and bytes, and keeps nothing itself."""
    # A new key for each file empties the widget, so that it never shows one that is not in use.
    key = f"upload-{place}-{st.session_state.get('uploads', 0)}"

    def hand_over() -> None:
        file, context = st.session_state[key], get_script_run_ctx()
        if file is None or context is None:
            return
        st.session_state["uploads"] = st.session_state.get("uploads", 0) + 1
        # Streamlit would otherwise hold every file until the tab closes.
        context.uploaded_file_mgr.remove_file(context.session_id, file.file_id)  # type: ignore[attr-defined]
        receive(file.name, file.getvalue())

    st.file_uploader(label, key=key, on_change=hand_over, **options)


def show_uploader(workspace: Workspace, place: str = "sidebar", label: str = "") -> None:
    def receive(name: str, content: bytes) -> None:
        options = options_from_query(workspace.awaited[1] if workspace.awaited else {})
        take_file(workspace, name, content, options)

    visibility = "visible" if label else "collapsed"
    file_input(label or "Upload your own table", place, receive, label_visibility=visibility)


def show_refusal(workspace: Workspace, offer_options: bool = False) -> None:
    """Why the last file was not taken and, where it is ambiguous, a button for each reading."""
    refusal: Refusal | None = st.session_state.get("refusal")
    if refusal is None:
        return
    error = refusal.error
    say(f"“{refusal.name}” was not loaded. {error}", "problem")
    with st.container(horizontal=True, vertical_alignment="center"):
        if isinstance(error, AmbiguityError):
            for label, value in error.choices:
                options = replace(refusal.options, **{error.option: value})
                arguments = workspace, refusal.name, refusal.content, options
                st.button(
                    re.sub(r"[^\w\s]", r"\\\g<0>", label),
                    type="primary",
                    on_click=take_file,
                    args=arguments,
                )
        st.button("Dismiss", on_click=st.session_state.pop, args=("refusal", None))
        if offer_options and "data" in st.session_state["pages"]:
            st.page_link(st.session_state["pages"]["data"], label="Change how it is read →")
