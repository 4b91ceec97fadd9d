"""Adds up the workers' ticks, in total and over time, in bounded memory."""

import math
from collections import defaultdict
from dataclasses import dataclass, field
from datetime import UTC, datetime

from dinotable_client.loadtest.plan import Plan
from dinotable_client.loadtest.tally import Tally
from dinotable_client.loadtest.worker import Tick
from dinotable_protocol.http import ServerInfo

_MOST_POINTS = 300


@dataclass(slots=True)
class Interval:
    """The ticks behind one point of the plots. In a long run it covers several seconds."""

    tally: Tally = field(default_factory=Tally)
    ticks: int = 0
    players: int = 0
    """The sum of the ticks' player counts."""

    def add(self, tick: Tick) -> None:
        self.tally.absorb(tick.tally)
        self.ticks += 1
        self.players += tick.players


class Record:
    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.started = datetime.now(UTC)
        self.server: ServerInfo | None = None
        self.failures: list[str] = []
        self.interrupted = False
        self.played_s = 0.0
        self.total = Tally()
        self.interval_s = math.ceil(plan.seconds / _MOST_POINTS)
        self.intervals = defaultdict[int, Interval](Interval)
        self._cpu_s = defaultdict[int, float](float)
        self._wall_s = defaultdict[int, float](float)

    def add(self, share: int, tick: Tick) -> None:
        self.total.absorb(tick.tally)
        whole_seconds = max(1, int(self.played_s))
        if tick.second < whole_seconds:
            self.intervals[tick.second // self.interval_s].add(tick)
            self._cpu_s[share] += tick.tally.cpu_s
            self._wall_s[share] += tick.tally.wall_s
        else:
            # Answers that come after the end are added to the last point of the plots.
            last = self.intervals[(whole_seconds - 1) // self.interval_s]
            last.tally.absorb_latencies(tick.tally)

    def busiest_cpu(self) -> float:
        """Return the share of a core that the busiest process used."""
        shares = (self._cpu_s[share] / wall_s for share, wall_s in self._wall_s.items() if wall_s)
        return max(shares, default=0)
