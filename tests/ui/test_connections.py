import pytest

from regviz.ui.connections import same_origin_only


@pytest.mark.parametrize(
    ("origin", "outcome"),
    [(b"http://localhost:8501", "served"), (b"http://localhost:9000", "websocket.close"),
     (b"null", "websocket.close")],
)  # fmt: skip
def test_only_the_apps_own_pages_get_a_websocket(origin, outcome, run_async):
    sent = []

    async def send(message):
        sent.append(message["type"])

    async def app(scope, receive, send):
        await send({"type": "served"})

    scope = {"type": "websocket", "headers": [(b"host", b"localhost:8501"), (b"origin", origin)]}
    run_async(same_origin_only(app)(scope, None, send))
    assert sent == [outcome]
