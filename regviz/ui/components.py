"""The app's two custom components: the live panel and the link in the address bar."""

from collections.abc import Callable
from string import Template

import streamlit as st

from regviz.panel.assets import assets_version
from regviz.ui.styles import static_text


def _script(name: str) -> str:
    return Template(static_text(name)).safe_substitute(version=assets_version())


_PANEL = st.components.v2.component(
    "regviz_panel", js=_script("panel_component.js"), isolate_styles=False
)
_LINK = st.components.v2.component(
    "regviz_link",
    html='<button type="button" class="rv-copy" aria-live="polite">Copy link</button>',
    js=_script("link_component.js"),
    isolate_styles=False,
)


def live_panel(opening: bytes, exclude: Callable[[int], None], leave: Callable[[], None]) -> None:
    _PANEL(
        key="panel",
        data=opening,
        on_exclude_change=lambda: exclude(int(st.session_state["panel"]["exclude"])),
        on_leave_change=leave,
        on_moved_change=lambda: None,
    )


def copy_link(link: str) -> None:
    # The count makes every run rewrite the address, which the panel may have changed meanwhile.
    runs = st.session_state["runs"] = st.session_state.get("runs", 0) + 1
    _LINK(key="link", data={"link": link, "run": runs}, width="content")
