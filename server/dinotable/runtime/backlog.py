"""Keeps the turns of the event loop short, and lets races go before a node's other work.

A race is fair only if each grab and each pong is stamped as it arrives. The loop reads its sockets
once in a turn, so grabs that arrive within one turn cannot be told apart. It also accepts new
connections, and sends the heartbeat, only between one turn's work and the next.

Reading a message is cheap. Deciding, storing and broadcasting it is not. So that work waits in the
backlog, of which each turn does only a slice. An answer may then come late, but it is the same,
since a room decides by the stamps.

Each room has a `WorkQueue`, and the backlog has two lines of those:

    urgent    Rooms in which a race is on. While the node keeps up, their work does not wait at all.
    others    Rooms that are scoring, dealing, or letting people in. When many do so at once, as in
              a class, they make way for the races, but for no longer than `yield_ms`.

The backlog needs no limit of its own: a room has one commit under way at a time, and each socket's
commands are limited before they get here.
"""

import asyncio
from collections import OrderedDict
from collections.abc import Callable
from functools import partial
from typing import TypeVarTuple

from dinotable.clocks import NEVER, NodeClock, NodeTime

Arguments = TypeVarTuple("Arguments")
Line = OrderedDict["WorkQueue", NodeTime]  # Since when each has been waiting, oldest first.

_LONGEST_SLICES = 10  # A slice may grow to this many times its usual length.


class WorkQueue:
    """One room's work. It is done in the order in which it came, even if `is_urgent` changes."""

    __slots__ = ("_backlog", "_waiting", "is_urgent")

    def __init__(self, backlog: "Backlog") -> None:
        self.is_urgent = False
        self._backlog = backlog
        self._waiting: list[tuple[Callable[..., None], tuple[object, ...]]] = []

    def run(self, work: Callable[[*Arguments], None], *arguments: *Arguments) -> None:
        if self.is_urgent and not self._waiting and not self._backlog.is_behind:
            work(*arguments)
        else:
            self._waiting.append((work, arguments))
            self._backlog.add(self)

    def in_turn(self, work: Callable[[*Arguments], None]) -> Callable[[*Arguments], None]:
        """Return a function that runs this work through the queue."""
        return partial(self.run, work)  # type: ignore[return-value]

    def do_all(self) -> None:
        while self._waiting:
            # Work leaves the queue only when it is done, so that `run` cannot overtake it.
            work, arguments = self._waiting[0]
            try:
                work(*arguments)
            except Exception as error:
                report = {"message": "a room's work has failed", "exception": error}
                asyncio.get_running_loop().call_exception_handler(report)
            del self._waiting[0]


class Backlog:
    def __init__(self, now: NodeClock, slice_ms: int, yield_ms: int) -> None:
        self.is_behind = False  # Whoever measures the loop's lag sets this.
        self._now = now
        self._slice_ms = slice_ms
        self._yield_ms = yield_ms
        self._is_working = False  # A slice is under way, or has been asked for.
        self._urgent: Line = OrderedDict()
        self._others: Line = OrderedDict()

    @property
    def wait_ms(self) -> float:
        """For how long the oldest work has waited."""
        return max(self.urgent_wait_ms, self._now() - _oldest(self._others))

    @property
    def urgent_wait_ms(self) -> float:
        return max(0.0, self._now() - _oldest(self._urgent))

    def add(self, queue: WorkQueue) -> None:
        """Put the queue in line, or move it to the urgent line if it has become urgent."""
        if queue.is_urgent:
            self._others.pop(queue, None)
            self._urgent.setdefault(queue, self._now())
        elif queue not in self._urgent:
            self._others.setdefault(queue, self._now())
        if not self._is_working:
            self._ask_for_slice()

    async def wait_in_line(self) -> None:
        """Return when the work that is waiting now has been done."""
        if self._is_working:
            reached = asyncio.Event()
            WorkQueue(self).run(reached.set)
            await reached.wait()

    def _ask_for_slice(self) -> None:
        self._is_working = True
        asyncio.get_running_loop().call_soon(self._do_slice, self._now())

    def _do_slice(self, paused_at: NodeTime) -> None:
        # A slice lasts as long as the rest of the turn did, or a flood of handshakes would starve
        # the games that are under way.
        urgent, others, now = self._urgent, self._others, self._now()
        until = now + min(max(self._slice_ms, now - paused_at), _LONGEST_SLICES * self._slice_ms)
        while urgent or others:
            if self._now() >= until:
                self._ask_for_slice()
                return
            is_urgent_next = urgent and _oldest(urgent) <= _oldest(others) + self._yield_ms
            queue, _ = (urgent if is_urgent_next else others).popitem(last=False)
            queue.do_all()
        self._is_working = False


def _oldest(line: Line) -> NodeTime:
    return next(iter(line.values()), NEVER)
