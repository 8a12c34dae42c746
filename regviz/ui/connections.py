"""Two things that Streamlit's server leaves undone for each connection."""

import socket
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Receive, Scope, Send


def same_origin_only(app: ASGIApp) -> ASGIApp:
    """Refuses WebSockets opened by other sites' pages.

    Streamlit refuses them too, but only after asking a server on the internet for this machine's
    public address, in case that is the origin.
    """

    async def checked(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "websocket":
            headers = Headers(scope=scope)
            if "origin" in headers and urlsplit(headers["origin"]).netloc != headers.get("host"):
                return await send({"type": "websocket.close"})
        return await app(scope, receive, send)

    return checked


def without_delay(app: ASGIApp) -> ASGIApp:
    """Turns off Nagle's algorithm, which holds back every small reply for 40 ms.

    asyncio would, but does not recognise the socket that Streamlit binds as TCP.
    """

    async def prompt(scope: Scope, receive: Receive, send: Send) -> None:
        # ASGI does not expose the socket; uvicorn's ``receive`` is a method of its holder.
        transport = getattr(getattr(receive, "__self__", None), "transport", None)
        if transport and not transport.is_closing():
            transport.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        await app(scope, receive, send)

    return prompt
