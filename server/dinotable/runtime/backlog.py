"""Keeps the turns of the event loop short when a node has more work than CPU.

A race is fair only if each grab and each pong is stamped as it arrives. The loop reads its sockets
once in a turn, so grabs that arrive within one turn cannot be told apart. It also accepts new
connections, and sends the heartbeat, only between one turn's work and the next.

Reading a message is cheap. Deciding, storing and broadcasting it is not. So a node that has fallen
behind goes on reading at once, and puts the rest into this queue, of which each turn does only a
slice. Verdicts then come late, but they are the same, since a room decides by the stamps.

The queue needs no limit of its own: a room has one commit under way at a time, and each socket's
commands are limited before they get here.
"""

import asyncio
from collections import deque
from collections.abc import Callable
from typing import TypeVarTuple

from dinotable.clocks import NodeClock, NodeTime

Arguments = TypeVarTuple("Arguments")

_LONGEST_SLICES = 10  # A slice may grow to this many times its usual length.


class Backlog:
    def __init__(self, now: NodeClock, slice_ms: int) -> None:
        self.is_behind = False  # Whoever measures the loop's lag sets this.
        self._now = now
        self._slice_ms = slice_ms
        self._paused_at = now()  # Since when the queue has been waiting for its next slice.
        self._waiting = deque[tuple[NodeTime, Callable[..., None], tuple[object, ...]]]()

    @property
    def wait_ms(self) -> float:
        """For how long the oldest work has waited."""
        return self._now() - self._waiting[0][0] if self._waiting else 0.0

    def run(self, work: Callable[[*Arguments], None], *arguments: *Arguments) -> None:
        """Do the work now if the node keeps up. Otherwise do it after all that came before."""
        if not self._waiting:
            if not self.is_behind:
                work(*arguments)
                return
            self._ask_for_slice()
        self._waiting.append((self._now(), work, arguments))

    async def wait_in_line(self) -> None:
        """Return when the work that is waiting now has been done."""
        reached = asyncio.Event()
        self.run(reached.set)
        await reached.wait()

    def _ask_for_slice(self) -> None:
        self._paused_at = self._now()
        asyncio.get_running_loop().call_soon(self._do_slice)

    def _do_slice(self) -> None:
        # A slice lasts as long as the rest of the turn did, or a flood of handshakes would starve
        # the games that are under way.
        waiting, now = self._waiting, self._now()
        most_ms = _LONGEST_SLICES * self._slice_ms
        until = now + min(max(self._slice_ms, now - self._paused_at), most_ms)
        try:
            while waiting and self._now() < until:
                # Work leaves the queue only when it is done, so that `run` sees a slice under way.
                _, work, arguments = waiting[0]
                try:
                    work(*arguments)
                finally:
                    waiting.popleft()
        finally:
            # If some work raises, the event loop logs that, and the rest is still done.
            if waiting:
                self._ask_for_slice()
