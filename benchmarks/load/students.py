"""Students who change something every 3 seconds.

One change in five is a seed that nobody has used, one in five is another set-up control, and the
rest are a slider moved and released.
"""

import asyncio
import random
import time
from dataclasses import dataclass, field
from typing import Any

from benchmarks.load.client import Client

PAUSE = 3.0


@dataclass
class Record:
    """Seconds from each change to its chart, and what went wrong."""

    responses: list[float] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)


class Student:
    """On the stock baseline, where every change is a rerun."""

    def __init__(self, client: Client, rng: random.Random) -> None:
        self.client, self.rng = client, rng

    async def attend(self, arrival: float, start: float, end: float, record: Record) -> None:
        """Joins at ``arrival``, and works from ``start`` to ``end`` on the monotonic clock."""
        try:
            await asyncio.sleep(arrival - time.monotonic())
            await self.client.open()
            await self.catch_up()
            due, turn = start + PAUSE * self.rng.random(), self.rng.randrange(5)
            while due < end:
                await asyncio.sleep(due - time.monotonic())
                await {0: self.reseed, 2: self.change_set_up}.get(turn % 5, self.slide)()
                # Timed from when it was due, so that waiting for a slow server counts.
                record.responses.append(time.monotonic() - due)
                await self.catch_up()
                due, turn = due + PAUSE, turn + 1
            await self.client.socket.close()
        except Exception as error:
            record.errors.append(repr(error))

    async def reseed(self) -> None:
        await self.client.set("Seed", double_value=self.rng.randrange(1, 999_999))

    async def change_set_up(self) -> None:
        groups = [w for w in self.client.widgets.values() if w.DESCRIPTOR.name == "ButtonGroup"]
        if not groups:
            return await self.reseed()
        group = self.rng.choice(groups)
        chosen = {"data": [self.rng.choice(group.options[:2]).content]}
        return await self.client.set(group.label, string_array_value=chosen)

    async def slide(self) -> None:
        value = self.rng.randrange(-40, 120) / 20
        await self.client.set("log λ", double_array_value={"data": [value]})

    async def catch_up(self) -> None:
        """Whatever the browser fetches once the chart is up."""


class PanelStudent(Student):
    """On regviz, making the requests that the live panel makes."""

    def __init__(self, client: Client, rng: random.Random) -> None:
        super().__init__(client, rng)
        self.held: dict[str, Any] = {}

    async def slide(self) -> None:
        panel = self.client.panel
        slider = self.rng.choice(panel["scene"]["sliders"])
        await self.fetch_frames(slider["key"], ahead=False)
        moved = {slider["key"]: self.rng.choice(slider["stops"])}
        panel["chosen"] |= moved
        panel["scene"]["values"] |= moved
        await self.client.ask("keep", {"values": panel["chosen"]})

    async def catch_up(self) -> None:
        for key in self.client.panel["scene"]["values"]:
            await self.fetch_frames(key, ahead=True)

    async def fetch_frames(self, key: str, ahead: bool) -> None:
        values = self.client.panel["scene"]["values"]
        held = self.client.panel["token"], values | {key: None}
        request = {"values": values, "sweep": key, "ahead": ahead}
        if self.held.get(key) != held and await self.client.ask("frames", request):
            self.held[key] = held
