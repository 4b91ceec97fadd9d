"""Decides when each of a node's sockets is pinged, and supplies the nonces.

Pings are most of what a seated player costs, and waking the process costs more than a ping does.
So sockets have no timers of their own. They wait in one queue, in the order in which they are due,
and when the first is due, those just behind it are pinged with it.

A batch is small, because no grab and no pong is stamped while one is being sent. The event loop
reads the sockets between two batches, and each ping notes the time at which it was itself sent.
"""

from collections import OrderedDict
from collections.abc import Iterator
from random import Random
from typing import Protocol

from dinotable.clocks import NodeClock, NodeTime
from dinotable.runtime.alarm import Alarm

BATCH = 50  # Sending this many takes about half a millisecond.
COUNTDOWN_PING_MS = 200
_USUAL_SHARE = 0.9  # Pings are due at this share of `ping_ms`, so that a busy node is not late.
_LEEWAY = 0.1  # A ping may go early by this share of its gap, or late if batches are queueing.
_BETWEEN_BATCHES_MS = 1
_NONCE_BYTES = 6
_NONCES_AT_ONCE = 256


class Pinged(Protocol):
    def ping(self) -> None: ...


class PingQueue:
    """Pings each socket once, about `gap_ms` after it was last added."""

    def __init__(self, now: NodeClock, gap_ms: float) -> None:
        self._now = now
        self._gap_ms = gap_ms
        self._due: OrderedDict[Pinged, NodeTime] = OrderedDict()
        self._alarm = Alarm(now, self._ping_batch)

    def add(self, socket: Pinged, now: NodeTime) -> None:
        if not self._due:
            self._alarm.set(now + self._gap_ms)
        self._due[socket] = now + self._gap_ms
        self._due.move_to_end(socket)

    def discard(self, socket: Pinged) -> None:
        self._due.pop(socket, None)

    def _ping_batch(self) -> None:
        batch = self._take_batch()
        if self._due:
            first_at = next(iter(self._due.values()))
            self._alarm.set(max(first_at, self._now() + _BETWEEN_BATCHES_MS))
        for socket in batch:
            socket.ping()

    def _take_batch(self) -> list[Pinged]:
        """A node that has fallen behind sends a larger batch, or its clients would give it up."""
        now, leeway_ms = self._now(), _LEEWAY * self._gap_ms
        early, late = now + leeway_ms, now - leeway_ms
        batch: list[Pinged] = []
        for socket, due in self._due.items():
            if due > (early if len(batch) < BATCH else late):
                break
            batch.append(socket)
        for socket in batch:
            del self._due[socket]
        return batch


class Pings:
    def __init__(self, now: NodeClock, ping_ms: int, rng: Random) -> None:
        self.usual = PingQueue(now, _USUAL_SHARE * ping_ms)
        self.in_countdown = PingQueue(now, COUNTDOWN_PING_MS)
        self.nonces = _nonces(rng)

    def forget(self, socket: Pinged) -> None:
        self.usual.discard(socket)
        self.in_countdown.discard(socket)


def _nonces(rng: Random) -> Iterator[bytes]:
    """Many are drawn at once, since each draw from the system's generator is a system call."""
    while True:
        drawn = rng.randbytes(_NONCE_BYTES * _NONCES_AT_ONCE)
        yield from drawn.hex(" ", _NONCE_BYTES).encode().split()
