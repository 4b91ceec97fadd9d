"""Lets a crowd in a few rooms at a time, in the order in which they came.

When a node dies, thousands of its rooms are asked for at once. If all their loads began together,
they would share the CPU until all of them timed out, and their players would try again. So a load
waits for its turn here, and its timeout begins only then.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager

from dinotable.clocks import AT_ONCE, NodeClock, NodeTime
from dinotable.limits import Limits
from dinotable.runtime.backlog import Backlog


class Admission:
    def __init__(self, now: NodeClock, limits: Limits) -> None:
        self._crowded_at = AT_ONCE  # When a socket or a room last had to wait its turn.
        self._now = now
        self._limits = limits
        self._places = asyncio.Semaphore(limits.loads_at_once)

    @property
    def is_crowded(self) -> bool:
        return self._now() - self._crowded_at < self._limits.heartbeat_ms

    def note_crowd(self) -> None:
        """Somebody who has had to wait for their turn is being let in."""
        self._crowded_at = self._now()

    def crowded_until(self, missed_since: NodeTime) -> NodeTime:
        """Return until when a crowd may have kept out a player who is missed since that time.

        There is an end to that excuse, so that no rush keeps a table waiting for ever.
        """
        return min(self._crowded_at, missed_since + self._limits.crowd_grace_ms)

    @asynccontextmanager
    async def turn(self, backlog: Backlog) -> AsyncIterator[None]:
        """Wait for a turn to load a room. A caller that is cancelled leaves the queue."""
        came_at = self._now()
        await self._places.acquire()
        has_place = True

        def make_way() -> None:
            nonlocal has_place
            if has_place:
                has_place = False
                self._places.release()

        with ExitStack() as ending:
            ending.callback(make_way)
            # Rooms that are already loaded go first, or loads would outrun their welcomes.
            await backlog.wait_in_line()
            if self._now() - came_at > self._limits.max_lag_ms:
                self.note_crowd()
            # A load that hangs, as on a Cluster shard that is down, must not hold up other rooms.
            turn_s = self._limits.load_turn_ms / 1000
            ending.callback(asyncio.get_running_loop().call_later(turn_s, make_way).cancel)
            yield
