import asyncio

import pytest

from benchmarks.driver import APP, serving
from benchmarks.load.client import Client


def test_a_closed_tab_is_forgotten_without_another_visitor(run_async):
    async def visit(url):
        client = Client(url, "ridge-lasso")
        await client.open()
        assert await client.ask("keep", {"values": {}})
        await client.socket.close()
        with pytest.raises(RuntimeError, match="out of date"):
            for _ in range(20):  # seldom, since each request holds on to the view for a while
                await asyncio.sleep(3)
                await client.ask("keep", {"values": {}})

    with serving((*APP, "--server.disconnectedSessionTTL=1")) as server:
        run_async(visit(server.url))
