"""The start page: a picture card for each method, and the way in for your own data."""

from base64 import b64encode

import streamlit as st

from regviz.scenes.pictures import PICTURES, picture
from regviz.ui.messages import say
from regviz.ui.navigation import ENTRIES, Entry
from regviz.ui.session import arrive


def show_start() -> None:
    workspace = arrive(None)
    with st.container(key="start"):
        st.title("Explore regression by hand", anchor=False)
        st.markdown("Drag λ, k, h or the share of outliers, and every chart follows at once.")
        if workspace.served:
            say(f"Every page opens on “{workspace.served.data.name}”.")
        with st.container(horizontal=True, key="cards"):
            for entry in ENTRIES:
                if entry.address in PICTURES:
                    with st.container(border=True, key=f"card-{entry.address}", height="stretch"):
                        image = b64encode(picture(entry.address).encode()).decode()
                        st.html(f'<img alt="" src="data:image/svg+xml;base64,{image}">')
                        _show_link(entry)
            with st.container(border=True, key="own-data", height="stretch"):
                for entry in ENTRIES:
                    if entry.address and entry.address not in PICTURES:
                        _show_link(entry)


def _show_link(entry: Entry) -> None:
    with st.container(gap=None):
        st.page_link(st.session_state["pages"][entry.address], label=f"**{entry.title}** →")
        st.markdown(entry.blurb)
