"""The app's own HTTP routes: the panel's scripts, and its round trips."""

import gzip
import time
from collections import deque
from functools import cache
from pathlib import Path

import orjson
import streamlit as st
from anyio import CapacityLimiter, to_thread
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from regviz.errors import InputError
from regviz.panel.assets import assets

MAX_REQUEST_BYTES = 100_000
MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css"}
CLASS_SIZE = 10
_SWEEPS = CapacityLimiter(1)
_readings = deque([(time.monotonic(), time.process_time())], maxlen=50)


def routes() -> list[Route]:
    base = f"/{st.get_option('server.baseUrlPath').strip('/')}".rstrip("/")
    return [
        Route(base + "/regviz/assets/{version}/{name}", _asset),
        Route(base + "/regviz/panel/{token}/{action}", _round_trip, methods=["POST"]),
    ]


@cache
def compressed(name: str) -> bytes:
    return gzip.compress(assets()[name].read_bytes(), compresslevel=5)


def _asset(request: Request) -> Response:
    name = request.path_params["name"]
    if name not in assets():
        return Response(status_code=404)
    headers = {"Content-Encoding": "gzip", "Cache-Control": "public, max-age=31536000, immutable"}
    return Response(compressed(name), headers=headers, media_type=MEDIA_TYPES[Path(name).suffix])


async def _round_trip(request: Request) -> Response:
    from regviz.ui.mount import MOUNTS  # brings in NumPy and pandas, which start-up need not await

    mount = MOUNTS.get(request.path_params["token"])
    if mount is None:
        # Usual for a moment after a change of view, so not an error for the browser to log.
        return _json(orjson.dumps({"error": "This view is out of date. Reload the page."}))
    if not 0 < int(request.headers.get("content-length", 0)) <= MAX_REQUEST_BYTES:
        return Response(status_code=413)
    try:
        asked = orjson.loads(await request.body())
        # In a busy class, frames are computed only for the slider that a student reaches for.
        if asked.get("ahead") and len(MOUNTS) > CLASS_SIZE and _processor_share() > 0.3:
            return _json(b'{"busy":true}')
        action = request.path_params["action"]
        # Sweeps side by side only fight over the GIL. An upload's may be slow, so it goes apart.
        lane = _SWEEPS if "sweep" in asked and mount.shared else None
        return _json(await to_thread.run_sync(mount.answer, action, asked, limiter=lane))
    except InputError as error:
        return _json(orjson.dumps({"error": str(error)}))


def _processor_share() -> float:
    """The share of one core that the server has used over its last few dozen such questions."""
    (then, used_then), now, used = _readings[0], time.monotonic(), time.process_time()
    _readings.append((now, used))
    return (used - used_then) / max(now - then, 1e-3)


def _json(body: bytes) -> Response:
    # Naming an encoding keeps Streamlit's gzip, which runs on the event loop, off these replies.
    return Response(body, headers={"Content-Encoding": "identity"}, media_type="application/json")
