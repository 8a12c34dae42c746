"""Work that the server does beside its users: warming up, and freeing what closed tabs held."""

import asyncio
import contextlib
import gc
import os
import threading
from collections.abc import AsyncIterator
from importlib import import_module
from typing import Any

import streamlit as st
from streamlit import runtime
from threadpoolctl import threadpool_limits

from regviz.panel.assets import PLOTLY
from regviz.ui.memory import release_memory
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
    # Arrow's own allocator keeps what a finished thread had, and each run is a new thread.
    os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")
    import_module("regviz.ui.method_page")
    # BLAS threads spin after each call, on cores that the browser or other users need.
    threadpool_limits(1, "blas")
    compressed(PLOTLY)
    # Frames are thousands of short-lived containers, and every collection would walk the libraries.
    gc.freeze()
    gc.set_threshold(50_000)


WARM_UP = threading.Thread(target=_warm_up, daemon=True)


async def _free_closed_tabs() -> None:
    """Streamlit drops an expired session only when another tab closes, and has no call for it."""
    manager: Any = runtime.get_instance()._session_mgr
    while True:
        await asyncio.sleep(min(SWEEP_SECONDS, st.get_option("server.disconnectedSessionTTL") or 1))
        with manager._storage_lock:
            expired = manager._session_storage._cache.expire()
        for _, closed in expired:  # Streamlit's main loop may still hold the last of them
            closed.session.shutdown()
            closed.session.session_state.clear()
            # The widgets' callbacks hold the workspace too, and clear() leaves them.
            closed.session.session_state._new_widget_state.widget_metadata.clear()
        if expired:
            release_memory()
