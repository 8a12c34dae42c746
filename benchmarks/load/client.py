"""What a browser tab sends and receives, without the browser."""

import asyncio
from typing import Any
from urllib.parse import urlsplit

import orjson
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.asyncio.client import ClientConnection, connect
from websockets.typing import Subprotocol


class Client:
    """``widgets`` holds the last run's widgets by label, and ``panel`` the live panel's data."""

    socket: ClientConnection

    def __init__(self, url: str, page: str = "", query: str = "") -> None:
        self.address, self.page, self.query = urlsplit(url), page, query
        self.widgets: dict[str, Any] = {}
        self.states: dict[str, WidgetState] = {}
        self.panel: dict[str, Any] = {}
        self.page_hash = ""

    async def open(self) -> None:
        self.socket = await connect(
            f"ws://{self.address.netloc}/_stcore/stream",
            subprotocols=[Subprotocol("streamlit")],
            max_size=None,
            compression=None,
            proxy=None,
            open_timeout=60,
            ping_interval=None,
        )
        await self.run()

    async def set(self, label: str, **value: Any) -> None:
        widget = self.widgets[label].id
        self.states[widget] = WidgetState(id=widget, **value)
        await self.run()

    async def run(self) -> None:
        """Asks for a rerun and reads it to its end. Raises if the page shows an error."""
        request = BackMsg()
        rerun = request.rerun_script
        rerun.page_name, rerun.query_string = self.page, self.query
        rerun.page_script_hash = self.page_hash
        rerun.widget_states.widgets.extend(self.states.values())
        await self.socket.send(request.SerializeToString())
        self.widgets = {}
        while True:
            message = ForwardMsg.FromString(await self.socket.recv(decode=False))
            match message.WhichOneof("type"):
                case "script_finished":
                    return
                case "navigation":
                    self.page_hash = message.navigation.page_script_hash
                case "delta" if kind := message.delta.new_element.WhichOneof("type"):
                    self._note(kind, getattr(message.delta.new_element, kind))

    def _note(self, kind: str, element: Any) -> None:
        if kind in ("exception", "alert") or (kind == "html" and 'role="alert"' in element.body):
            raise RuntimeError(f"The page shows an error: {element}")
        if kind == "bidi_component" and element.bytes:
            self.panel = orjson.loads(element.bytes)
        elif hasattr(element, "id") and hasattr(element, "label"):
            self.widgets[element.label] = element

    async def ask(self, action: str, body: dict[str, Any]) -> bool:
        """One of the panel's round trips. False if the server was too busy for it."""
        content = orjson.dumps(body | {"points": []})
        head = (
            f"POST /regviz/panel/{self.panel['token']}/{action} HTTP/1.1\r\n"
            f"Host: {self.address.netloc}\r\nContent-Length: {len(content)}\r\n"
            "Connection: close\r\n\r\n"
        )
        reader, writer = await asyncio.open_connection(self.address.hostname, self.address.port)
        writer.write(head.encode() + content)
        reply = await reader.read()
        writer.close()
        if not reply.startswith(b"HTTP/1.1 200") or b'\r\n\r\n{"error"' in reply[:1000]:
            raise RuntimeError(f"The round trip failed: {reply[:300]!r}")
        return not reply.endswith(b'{"busy":true}')
