"""Two ways to limit how often something happens."""

from bisect import bisect_right

from dinotable.clocks import NodeTime


class Bucket:
    """A token bucket. It allows a burst, and after that a steady rate."""

    __slots__ = ("_at", "_burst", "_left", "_per_ms")

    def __init__(self, per_second: float, burst: float, now: NodeTime) -> None:
        self._per_ms = per_second / 1000
        self._burst = self._left = burst
        self._at = now

    def take(self, now: NodeTime) -> bool:
        left = min(self._burst, self._left + (now - self._at) * self._per_ms)
        if left < 1:
            return False
        self._left, self._at = left - 1, now
        return True


class Window:
    """A sliding window. It allows `most` things in any stretch of `length_ms`."""

    __slots__ = ("_length_ms", "_most", "_times")

    def __init__(self, most: int, length_ms: float) -> None:
        self._most = most
        self._length_ms = length_ms
        self._times: list[NodeTime] = []

    def take(self, now: NodeTime) -> bool:
        del self._times[: bisect_right(self._times, now - self._length_ms)]
        if len(self._times) >= self._most:
            return False
        self._times.append(now)
        return True
