"""The regviz app. Start it with ``regviz``, ``make run`` or ``streamlit run app.py``."""

from pathlib import Path

import streamlit as st
from starlette.middleware import Middleware

from regviz.ui import connections, navigation, routes, upkeep


def main() -> None:
    navigation.run(Path(__file__).with_name("pages"))


app = st.App(
    main,
    routes=routes.routes(),
    middleware=[Middleware(connections.without_delay), Middleware(connections.same_origin_only)],
    lifespan=upkeep.lifespan,
    on_script_error=navigation.explain_failure,
)
