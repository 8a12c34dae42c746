"""What stands below the panel, one click away. Each part is computed only once it is open."""

import re
from functools import partial

import streamlit as st

from regviz.errors import InputError
from regviz.export.tables import table_csv
from regviz.panel.scene import Scene, Values
from regviz.ui.messages import say
from regviz.ui.mount import Mount


def show_details(mount: Mount) -> None:
    sections = {"The mathematics": _show_maths, "Download": _show_downloads}
    with st.container(key="details"):
        for title, show in sections.items():
            with st.expander(title, key=title, on_change="rerun"):
                if st.session_state[title]:
                    scene = mount.scene()
                    try:
                        show(mount, scene, scene.values(mount.position.sliders))
                    except InputError as error:
                        say(str(error), "problem")


def _show_maths(mount: Mount, scene: Scene, values: Values) -> None:
    st.markdown(mount.view.maths)
    st.markdown(scene.workings(values))


def _show_downloads(mount: Mount, scene: Scene, values: Values) -> None:
    with st.container(horizontal=True):
        for name, table in scene.tables(values).items():
            file = re.sub(r"\W+", "-", f"{mount.page.address} {name}").lower()
            st.download_button(
                f"{name} (CSV)",
                partial(table_csv, table),
                f"{file}.csv",
                "text/csv",
                on_click="ignore",
            )
    say(
        "Each chart has PNG and SVG buttons beside its title: point at it, or tab to them.",
        "caption",
    )
