"""Keeps the nodes half busy with whole games in other rooms."""

import asyncio
import time
from collections.abc import Sequence

import psutil

from bench.generator import Generator
from bench.processes import Server

BUSY_SHARE = 0.5
ROOMS = 100
FIRST_RATE, HIGHEST_RATE = 400.0, 4000.0
LOOK_SECONDS = 2


class CpuShare:
    """The share of one core that the nodes have taken together since this was made."""

    def __init__(self, nodes: Sequence[Server]) -> None:
        self._nodes = nodes
        self._since, self._spent = time.monotonic(), self._cpu_seconds()

    def read(self) -> float:
        return (self._cpu_seconds() - self._spent) / (time.monotonic() - self._since)

    def _cpu_seconds(self) -> float:
        return sum(node.cpu_seconds() for node in self._nodes)


class CoreShare:
    """The share of a core that all programs have taken together since this was made."""

    def __init__(self, core: int) -> None:
        self._core = core
        self._since, self._spent = time.monotonic(), self._cpu_seconds()

    def read(self) -> float:
        return (self._cpu_seconds() - self._spent) / (time.monotonic() - self._since)

    def _cpu_seconds(self) -> float:
        times = psutil.cpu_times(percpu=True)[self._core]
        return float(times.user + times.nice + times.system)


class Load:
    def __init__(self, generator: Generator, nodes: Sequence[Server]) -> None:
        self.rate = FIRST_RATE
        self._generator, self._nodes = generator, nodes
        generator.seat("dinotable", nodes, ROOMS, rounds=7)

    async def adjust(self) -> None:
        """Plays for a moment, and then corrects the rate of grabs by what it cost."""
        await asyncio.to_thread(self._generator.play_on, self.rate)
        share = CpuShare(self._nodes)
        await asyncio.sleep(LOOK_SECONDS)
        self.rate = min(self.rate * min(BUSY_SHARE / share.read(), 2), HIGHEST_RATE)

    async def keep_up(self) -> None:
        while True:
            await self.adjust()
