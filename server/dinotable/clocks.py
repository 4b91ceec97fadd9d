"""The server's two clocks, each with a type of its own. Both count milliseconds.

`NodeTime` is this process's monotonic clock. It stamps the arrival of messages and drives every
alarm. It means nothing to another process, so it is never stored.

`StoreTime` is the store's clock, which all nodes share. Every time in a room's state and in its log
is on this clock, so that any node can carry on with a deadline that another node set. It may jump
forward, which counts as an outage, but the store keeps it from going back.

`StoreClock` is the only way from one to the other. To mypy the two are unrelated classes, so it
refuses to compare or subtract them, or to take a duration for either. At run time they are a plain
`float` and a plain `int`, and cost nothing.
"""

import math
import time
from collections.abc import Callable
from typing import TYPE_CHECKING, Generic, Self, TypeVar, overload

if TYPE_CHECKING:
    Duration = TypeVar("Duration", int, float)

    class _Instant(Generic[Duration]):
        def __init__(self, ms: float) -> None: ...
        def __float__(self) -> float: ...
        def __lt__(self, other: Self) -> bool: ...
        def __le__(self, other: Self) -> bool: ...
        def __gt__(self, other: Self) -> bool: ...
        def __ge__(self, other: Self) -> bool: ...
        def __add__(self, ms: Duration) -> Self: ...
        @overload
        def __sub__(self, other: Self) -> Duration: ...
        @overload
        def __sub__(self, other: Duration) -> Self: ...
        def __sub__(self, other: object) -> object: ...

    class NodeTime(_Instant[float]): ...

    class StoreTime(_Instant[int]): ...

else:
    NodeTime, StoreTime = float, int

NodeClock = Callable[[], NodeTime]  # Tests put a clock of their own in place of `monotonic_ms`.
NEVER = NodeTime(math.inf)
AT_ONCE = NodeTime(-math.inf)


def monotonic_ms() -> NodeTime:
    # On Windows before Python 3.13, `time.monotonic` ticks only every 15.6 ms, which is too coarse
    # for a race. The event loop still uses it, so there a timer can fire early by this clock.
    return NodeTime(time.perf_counter() * 1000)


class StoreClock:
    """This node's estimate of the store's clock. Each heartbeat corrects it."""

    def __init__(self, node_clock: NodeClock) -> None:
        self._node_clock = node_clock
        self._offset_ms = 0.0

    def now(self) -> StoreTime:
        return self.from_node(self._node_clock())

    def from_node(self, at: NodeTime) -> StoreTime:
        return StoreTime(float(at) + self._offset_ms)

    def to_node(self, at: StoreTime) -> NodeTime:
        return NodeTime(float(at) - self._offset_ms)

    def correct(self, reading_ms: float, asked_at: NodeTime, answered_at: NodeTime) -> float:
        """Take in a reading of the store's clock, and return by how far the estimate moved.

        The store read its clock at some moment between the question and the answer. The estimate
        moves only as far as it must to agree with that, so a slow answer does not make time jump.
        """
        least, most = reading_ms - float(answered_at), reading_ms - float(asked_at)
        before, self._offset_ms = self._offset_ms, min(max(self._offset_ms, least), most)
        return abs(self._offset_ms - before)
