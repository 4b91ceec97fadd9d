"""A timer on the node's clock that is cheap to move."""

import asyncio
import math
from collections.abc import Callable

from dinotable.clocks import NEVER, NodeClock, NodeTime


class Alarm:
    """Rings once, at the earliest time that it has been set to since it last rang.

    Setting a later time does nothing, and so costs nothing, which matters where every grab moves a
    deadline. The alarm may therefore ring before its owner wants it to. The owner must then look at
    the clock, and set the alarm again.
    """

    __slots__ = ("_at", "_now", "_ring", "_timer")

    def __init__(self, now: NodeClock, ring: Callable[[], None]) -> None:
        self._now = now
        self._ring: Callable[[], None] | None = ring
        self._at = NEVER
        self._timer: asyncio.TimerHandle | None = None

    def set(self, at: NodeTime) -> None:
        if at < self._at and self._ring:
            self.cancel()
            self._at = at
            # uvloop counts in whole milliseconds, and would spin on less than one.
            delay_ms = math.ceil(max(0.0, at - self._now()))
            self._timer = asyncio.get_running_loop().call_later(delay_ms / 1000, self._fire)

    def cancel(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer, self._at = None, NEVER

    def close(self) -> None:
        """Never ring again, and drop the callback, which would form a cycle with its owner."""
        self.cancel()
        self._ring = None

    def _fire(self) -> None:
        self._timer, self._at = None, NEVER
        if self._ring:
            self._ring()
