"""A socket's round trips, as the server timed them, and the credit that they earn."""

from statistics import median

from dinotable.clocks import NodeTime

RECENT = 15
FEWEST = 3
LEAST_WINDOW_MS = 120_000
ABOVE_LEAST_MS = 40


class RoundTrips:
    __slots__ = ("_lows", "_recent")

    def __init__(self) -> None:
        self._recent: list[float] = []
        # These are the time and the length of each sample that no later one has undercut.
        # The first is therefore the least of the window.
        self._lows: list[tuple[NodeTime, float]] = []

    def __len__(self) -> int:
        return len(self._recent)

    def add(self, round_trip_ms: float, now: NodeTime) -> None:
        self._recent.append(round_trip_ms)
        del self._recent[:-RECENT]
        while self._lows and self._lows[-1][1] >= round_trip_ms:
            self._lows.pop()
        self._lows.append((now, round_trip_ms))
        while self._lows[0][0] < now - LEAST_WINDOW_MS:
            del self._lows[0]

    def credit_ms(self, most: int) -> int | None:
        """Return the credit, or None until there are enough samples.

        The credit is the median of the recent round trips, but never far above the least of the
        window. So a player gains little by answering pings late just before a race.
        """
        if len(self._recent) < FEWEST:
            return None
        return round(min(median(self._recent), self._lows[0][1] + ABOVE_LEAST_MS, most))
