"""What stands below the panel, one click away. Each part is computed only once it is open."""

import re
from functools import partial

import streamlit as st

from regviz.errors import InputError, counted
from regviz.export import scripts
from regviz.export.tables import table_csv
from regviz.panel.scene import Scene, Values
from regviz.ui.messages import say
from regviz.ui.mount import Mount


def show_details(mount: Mount) -> None:
    sections = {"The mathematics": _show_maths, "Show the code": _show_code}
    if mount.scene().recipes is Scene.recipes:  # the default: this view shows no fit of data
        del sections["Show the code"]
    sections["Download"] = _show_downloads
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


def _show_code(mount: Mount, scene: Scene, values: Values) -> None:
    recipes = scene.recipes(values)
    if not recipes:
        say("With these settings there is no fit to repeat.", "caption")
        return
    titles = [scripts.title(recipe) for recipe in recipes]
    if len(set(titles)) < len(titles):
        titles = [f"{title} ({place})" for place, title in enumerate(titles, start=1)]
    name = f"regviz-{mount.page.address}-{mount.view.key}"
    with st.container(horizontal=True, vertical_alignment="center"):
        title = titles[0]
        if len(titles) > 1:
            title = st.segmented_control(
                "Fit", titles, default=title, required=True, label_visibility="collapsed"
            )
        recipe = recipes[titles.index(title)]
        script = scripts.script(recipe, f"{name}.csv")
        data = partial(scripts.data_csv, recipe)
        st.download_button("Script (Python)", script, f"{name}.py", on_click="ignore")
        st.download_button("Its data (CSV)", data, f"{name}.csv", "text/csv", on_click="ignore")
    say(
        "Save both in one folder and run the script to repeat the fit on screen. It does not "
        f"need regviz. The data holds just what was fitted: {counted(len(recipe.data), 'row')}.",
        "caption",
    )
    st.code(script, language="python")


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
