"""The app's own HTTP routes: the panel's scripts, and its round trips."""

import gzip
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
_ANSWERING = CapacityLimiter(40)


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
        # Frames that nobody is waiting for are computed only while nothing else is.
        if asked.get("ahead") and _ANSWERING.borrowed_tokens:
            return _json(b'{"busy":true}')
        action = request.path_params["action"]
        return _json(await to_thread.run_sync(mount.answer, action, asked, limiter=_ANSWERING))
    except InputError as error:
        return _json(orjson.dumps({"error": str(error)}))


def _json(body: bytes) -> Response:
    # Naming an encoding keeps Streamlit's gzip, which runs on the event loop, off these replies.
    return Response(body, headers={"Content-Encoding": "identity"}, media_type="application/json")
