"""Work that the server does beside its users: warming up, and freeing what closed tabs held."""

import asyncio
import contextlib
import gc
import importlib
import threading
from collections.abc import AsyncIterator

import streamlit as st
from streamlit import runtime
from threadpoolctl import threadpool_limits

from regviz.panel.assets import PLOTLY
from regviz.ui.routes import compressed

SWEEP_SECONDS = 15


@contextlib.asynccontextmanager
async def lifespan(_: st.App) -> AsyncIterator[None]:
    WARM_UP.start()
    sweeper = asyncio.create_task(_free_closed_tabs())
    yield
    sweeper.cancel()


def _warm_up() -> None:
    """Runs while the first browser is still loading Streamlit itself."""
    importlib.import_module("regviz.ui.method_page")
    # BLAS threads spin after each call, on cores that the browser or other users need.
    threadpool_limits(1, "blas")
    compressed(PLOTLY)
    gc.freeze()  # spares every later collection a walk through the libraries


WARM_UP = threading.Thread(target=_warm_up, daemon=True)


async def _free_closed_tabs() -> None:
    """Streamlit drops an expired session only when it next looks at its sessions, so look."""
    sessions: set[str] = set()
    while True:
        await asyncio.sleep(SWEEP_SECONDS)
        manager = runtime.get_instance()._session_mgr
        before, sessions = sessions, {info.session.id for info in manager.list_sessions()}
        if before - sessions:
            gc.collect()
