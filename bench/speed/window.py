"""One measurement: what the players saw in a stretch of time, and what it cost the servers."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Self

from bench.figures import percentile
from bench.generator import Tally
from bench.speed.contenders import Stage

# The generator fell behind if it sent more than 1 grab in 100 later than this.
LATE_MS = 5


@dataclass(frozen=True)
class Cost:
    """Seconds: of the wall clock, of the nodes' CPU, of the kernel's part of that, of Redis."""

    wall: float
    server: float
    kernel: float
    redis: float

    @classmethod
    def so_far(cls, stage: Stage) -> Self:
        return cls(
            time.monotonic(),
            sum(node.cpu_seconds() for node in stage.nodes),
            sum(node.kernel_seconds() for node in stage.nodes),
            stage.store.cpu_seconds() if stage.store else 0,
        )

    def __sub__(self, earlier: "Cost") -> "Cost":
        return Cost(
            self.wall - earlier.wall,
            self.server - earlier.server,
            self.kernel - earlier.kernel,
            self.redis - earlier.redis,
        )


@dataclass(frozen=True)
class Window:
    rate: float
    cost: Cost
    grabs: int
    lost: int
    p50_ms: float
    p99_ms: float
    late_p99_ms: float
    bytes_in: int
    bytes_out: int
    faults: list[str]
    games_ended: int = 0
    held: float = 0  # the share of rooms with a `hold_ms`, which on loopback comes of hiccups

    @classmethod
    def of(cls, rate: float, cost: Cost, tally: Tally) -> Self:
        """A lost grab counts as one that took for ever."""
        grabs = len(tally.late_ms)
        lost = grabs - len(tally.took_ms)
        took = tally.took_ms + [math.inf] * lost or [0]
        return cls(
            rate=rate,
            cost=cost,
            grabs=grabs,
            lost=lost,
            p50_ms=percentile(took, 50),
            p99_ms=percentile(took, 99),
            late_p99_ms=percentile(tally.late_ms or [0], 99),
            bytes_in=tally.bytes_in,
            bytes_out=tally.bytes_out,
            faults=tally.faults,
            games_ended=tally.games_ended,
        )

    @property
    def cpu_us(self) -> float:
        return self.cost.server / self.grabs * 1e6

    @property
    def redis_us(self) -> float:
        return self.cost.redis / self.grabs * 1e6

    @property
    def share(self) -> float:
        """The share of a core that the nodes took."""
        return self.cost.server / self.cost.wall

    @property
    def fell_behind(self) -> bool:
        return self.late_p99_ms > LATE_MS

    @property
    def trouble(self) -> str | None:
        if not self.lost and not self.faults:
            return None
        return "; ".join([f"{self.lost} grabs lost, {len(self.faults)} faults", *self.faults[:1]])

    def __str__(self) -> str:
        return (
            f"{self.rate:6.0f}/s {self.cpu_us:5.0f} µs (Redis {self.redis_us:3.0f}), "
            f"p50 {self.p50_ms:5.1f} ms, p99 {self.p99_ms:6.1f} ms, "
            f"sent {self.late_p99_ms:.1f} ms late{', fell behind' if self.fell_behind else ''}"
            + (f", a hold in {self.held:.0%} of rooms" if self.held else "")
        )


def measure(stage: Stage, rate: float, work: Callable[[], Tally]) -> Window:
    before = Cost.so_far(stage)
    tally = work()
    return Window.of(rate, Cost.so_far(stage) - before, tally)


def search(stage: Stage, rate: float, grabs: int) -> Window:
    """Changes rounds where that is needed, and then measures while all rooms search."""
    holds = stage.generator.deal(grabs)
    window = measure(stage, rate, lambda: stage.generator.search(grabs, rate))
    return replace(window, held=sum(hold_ms > 0 for hold_ms in holds) / len(holds))
