"""The arbiter holds the moves of a race, and releases them in the order in which they were made.

A far player sees the start of the race late, and their grab travels long. Together that costs them
one round trip, which is their *credit*. So a grab counts as made at `arrival - credit`.

A grab that was made earlier may thus still be on its way, for as long as the largest credit at the
table, which is the *hold*. Each grab therefore waits until `arrival - credit + hold`, and is then
*due*. For example, with a hold of 150 ms:

    player   credit   arrives at   counts as made at   is due at
    near         10          510                 500         650
    far         150          630                 480         630   and gets the card

A player has one hand. Their grabs come due at least `grab_gap_ms` apart, and a move that ends their
search comes due after all of their grabs.
"""

from collections.abc import Callable
from heapq import heappop, heappush
from itertools import count
from typing import Generic, TypeVar

from dinotable.clocks import AT_ONCE, NEVER, NodeTime

T = TypeVar("T")


class Arbiter(Generic[T]):
    def __init__(self) -> None:
        self.next_at = NEVER  # When the first of the held moves is due.
        self._held: list[tuple[NodeTime, int, T]] = []
        self._arrivals = count()
        self._last_grab: dict[str | None, NodeTime] = {}

    def end_race(self) -> None:
        """A new step has begun, so the moves that are still held have nothing left to wait for."""
        self._last_grab.clear()
        for move in self.release_all():
            self.hold(move, AT_ONCE)

    def free_hand(self, player: str | None) -> None:
        """Forget the player's grabs, so that their next one need not wait behind them."""
        self._last_grab.pop(player, None)

    def queue_grab(self, player: str, earliest: NodeTime, gap_ms: int) -> NodeTime:
        """Put a grab behind the player's earlier ones, and return when it is due."""
        due = max(earliest, self._last_grab.get(player, AT_ONCE) + gap_ms)
        self._last_grab[player] = due
        return due

    def after_grabs(self, player: str, earliest: NodeTime) -> NodeTime:
        """Return when a move is due that must not overtake the player's grabs."""
        return max(earliest, self._last_grab.get(player, AT_ONCE))

    def hold(self, move: T, due: NodeTime) -> None:
        heappush(self._held, (due, next(self._arrivals), move))
        self.next_at = self._held[0][0]

    def release(self) -> T:
        """Return the move that is due first. Of two that are due together, the first to arrive."""
        move = heappop(self._held)[2]
        self.next_at = self._held[0][0] if self._held else NEVER
        return move

    def release_all(self, wanted: Callable[[T], bool] = lambda _: True) -> list[T]:
        held = sorted(self._held)
        self._held = [entry for entry in held if not wanted(entry[2])]
        self.next_at = self._held[0][0] if self._held else NEVER
        return [move for _, _, move in held if wanted(move)]
