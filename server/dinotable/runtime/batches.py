"""Has the rooms of a busy node decide in batches. This is a trick for speed.

A process that has just woken up runs several times slower than usual, since the CPU's caches are
cold. So a node does little each time that a message wakes it: it stamps and checks the message. The
rooms' loops then run together, once in `batch_ms`, and their commits go to the store in one write.
That saves the store as many wake-ups.

A quiet node does not wait: the first room to have work after a pause does it at once, for as long
as no other room has any. No verdict depends on when a loop runs, since a room goes by the stamps.
"""

import asyncio
from collections.abc import Callable

from dinotable.runtime.backlog import WorkQueue


class Batches:
    def __init__(self, batch_ms: int) -> None:
        self._batch_s = batch_ms / 1000
        self._next: list[tuple[WorkQueue, Callable[[], None]]] = []
        self._is_collecting = False
        self._lone_queue: WorkQueue | None = None

    def add(self, queue: WorkQueue, work: Callable[[], None]) -> None:
        """Give the work to its room's queue with the next batch."""
        if not self._is_collecting:
            self._lone_queue = queue
            self._collect()
        if queue is self._lone_queue:
            queue.run(work)
        else:
            self._lone_queue = None
            self._next.append((queue, work))

    def _collect(self) -> None:
        self._is_collecting = True
        asyncio.get_running_loop().call_later(self._batch_s, self._run_batch)

    def _run_batch(self) -> None:
        batch, self._next = self._next, []
        self._is_collecting, self._lone_queue = False, None
        if batch:
            self._collect()
        for queue, work in batch:
            queue.run(work)
