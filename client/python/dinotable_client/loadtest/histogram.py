"""A histogram of latencies, which takes bounded memory and can be merged across processes."""

import math
from collections import Counter

_FINEST_MS = 0.01
_LOG_STEP = math.log(1.01)


class Histogram:
    """Counts latencies in buckets, each of which reaches 1% higher than the one before.

    A percentile is therefore never understated, and is at most 1% too high. The maximum is exact.
    """

    def __init__(self) -> None:
        self.count = 0
        self.max_ms = 0.0
        self._buckets = Counter[int]()

    def add(self, ms: float) -> None:
        self.count += 1
        self.max_ms = max(self.max_ms, ms)
        self._buckets[math.ceil(math.log(max(ms / _FINEST_MS, 1)) / _LOG_STEP)] += 1

    def absorb(self, other: "Histogram") -> None:
        self.count += other.count
        self.max_ms = max(self.max_ms, other.max_ms)
        self._buckets.update(other._buckets)

    def percentile(self, percent: int) -> float | None:
        left = math.ceil(self.count * percent / 100)
        for bucket in sorted(self._buckets):
            left -= self._buckets[bucket]
            if left <= 0:
                return min(self.max_ms, _FINEST_MS * math.exp(bucket * _LOG_STEP))
        return None

    def summary(self) -> dict[str, float | None]:
        figures = {f"p{percent}": self.percentile(percent) for percent in (50, 95, 99)}
        figures["max"] = self.max_ms if self.count else None
        rounded = {name: ms and round(ms, 2) for name, ms in figures.items()}
        return {"count": self.count, **rounded}
