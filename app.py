"""The regviz app. Start it with ``regviz``, ``make run`` or ``streamlit run app.py``."""

from pathlib import Path

import streamlit as st

from regviz.ui import navigation, routes, upkeep


def main() -> None:
    navigation.run(Path(__file__).with_name("pages"))


app = st.App(
    main,
    routes=routes.routes(),
    lifespan=upkeep.lifespan,
    on_script_error=navigation.explain_failure,
)
