"""Notices that a node has more to do than it can carry, and that this has passed.

The *lag* is how long work waits for the CPU: how late a timer fires, plus the wait in the backlog.
It is sampled at a steady pace. Each sample over `max_lag_ms` raises a level by one, and each other
sample lowers it. The node is overloaded from when the level is full until it is empty again. A
stall gives one sample however long it lasts, so it is never taken for an overload.
"""

import logging
import math

from dinotable.clocks import AT_ONCE, NEVER, NodeClock
from dinotable.limits import Limits
from dinotable.runtime.backlog import Backlog
from dinotable_protocol.errors import Refusal

logger = logging.getLogger(__name__)

SAMPLE_MS = 100


class Overload:
    def __init__(self, now: NodeClock, limits: Limits, backlog: Backlog) -> None:
        self.is_on = False
        self._now = now
        self._limits = limits
        self._backlog = backlog
        self._level = 0
        self._full = max(2, math.ceil(limits.overload_ms / SAMPLE_MS))
        self._behind_at = AT_ONCE
        self._stalled_at = AT_ONCE
        self._sample_due_at = NEVER

    @property
    def has_just_stalled(self) -> bool:
        """Whether the loop stood still for long enough to explain a heartbeat that is missing."""
        now, heartbeat_ms = self._now(), self._limits.heartbeat_ms
        # After a stall, a request may be served before the sample that will tell of it.
        is_sample_late = now - self._sample_due_at > heartbeat_ms / 2
        return is_sample_late or now - self._stalled_at <= 2 * heartbeat_ms

    def sample(self, late_ms: float) -> float:
        """Take in how late a timer of SAMPLE_MS has fired, and return the lag."""
        limits, now = self._limits, self._now()
        self._sample_due_at = now + SAMPLE_MS
        lag_ms = late_ms + self._backlog.wait_ms
        if late_ms > limits.heartbeat_ms / 2:
            self._stalled_at = now
        if late_ms + self._backlog.urgent_wait_ms > limits.backlog_lag_ms:
            self._behind_at = now
        # One good sample may be luck, so the node counts as behind for a while.
        self._backlog.is_behind = now - self._behind_at < limits.overload_ms
        step = 1 if lag_ms > limits.max_lag_ms else -1
        self._level = min(max(self._level + step, 0), self._full)
        if self._level == self._full and not self.is_on:
            self.is_on = True
            logger.warning("the node is overloaded, and refuses new rooms: it lags %d ms", lag_ms)
        elif self._level == 0 and self.is_on:
            self.is_on = False
            logger.info("the node has caught up, and takes new rooms again")
        return lag_ms

    def require_time_for_room(self) -> None:
        if self.is_on:
            most = self._limits.max_lag_ms
            raise Refusal("node_full", f"this node lags by more than {most} ms (--max-lag-ms)")
