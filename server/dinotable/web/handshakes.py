"""Lets only so many sockets be on their way in at once, and of those that wait, the newest first.

When a node dies, its whole crowd connects to another at once. If all were let in together, each
answer would wait behind thousands of others. Clients would take that silence for a dead line and
connect again, and the node would spend its CPU on sockets that are about to be given up.

So a socket needs a place before its handshake is read, and keeps it until it has been welcomed and
has answered a ping. Waiting costs the node next to nothing. The newest goes first, because the
oldest is the likeliest to give up while it is being served. Its client then connects again, and is
the newest.

The queue is as long as the node has TCP connections: `max_sockets` and `spare_connections`.
"""

import asyncio
from collections.abc import Callable, Hashable

from dinotable.clocks import NodeClock, NodeTime
from dinotable.limits import Limits
from dinotable.runtime.alarm import Alarm


class HandshakeQueue:
    def __init__(self, now: NodeClock, limits: Limits, on_crowd: Callable[[], None]) -> None:
        """`on_crowd` is called whenever a socket that had to wait gets its place."""
        self._now = now
        self._limits = limits
        self._on_crowd = on_crowd
        self._waiting: dict[Hashable, Callable[[], None]] = {}
        self._places: dict[Hashable, NodeTime] = {}  # When each place is taken back, oldest first.
        self._alarm = Alarm(now, self._fill_places)

    def add(self, socket: Hashable, shake_hands: Callable[[], None]) -> None:
        """Call `shake_hands` as soon as the socket has a place, which is usually at once."""
        if not self._waiting and self._has_place():
            self._give_place(socket)
            shake_hands()
        else:
            self._waiting[socket] = shake_hands
            self._alarm.set(self._now())

    def remove(self, socket: Hashable) -> None:
        """The socket is in, or has gone."""
        self._waiting.pop(socket, None)
        if self._places.pop(socket, None) is not None and self._waiting:
            self._alarm.set(self._now())

    def _has_place(self) -> bool:
        """A client that stays silent must not keep others out, so its place is taken back."""
        places = self._places
        while places and next(iter(places.values())) <= self._now():
            del places[next(iter(places))]
        return len(places) < self._limits.entries_at_once

    def _give_place(self, socket: Hashable) -> None:
        self._places[socket] = self._now() + self._limits.entry_turn_ms

    def _fill_places(self) -> None:
        while self._waiting and self._has_place():
            socket, shake_hands = self._waiting.popitem()
            self._give_place(socket)
            self._on_crowd()
            asyncio.get_running_loop().call_soon(shake_hands)
        if self._waiting:
            self._alarm.set(next(iter(self._places.values())))
