"""A head start in Manimals. It gives a small child more of the game, and never a point for free.

For each level, one wrong card in a round is forgiven. The child also gets to the cards first: by a
few seconds in a race, and by one more card at their first turn where players take turns.
"""

from dinotable.games.manimals.state import game_of, options_of
from dinotable.rules.state import RoomState

WAIT_FOR_A_LEVEL_MS = 4000  # That is about the time that a small child takes for one grab.


def waits_ms(state: RoomState) -> tuple[tuple[str, int], ...]:
    """Return who must wait after the reveal of a race, and for how long."""
    if game_of(state).takes:
        return ()  # The race goes on after a pause, and the head start has been used.
    most = max(seat.head_start for seat in state.present)
    # A search ends after `idle_ms` with no grab, and those who wait must get their chance.
    longest_ms = options_of(state).idle_ms * 4 // 5
    behind = [seat for seat in state.seats if seat.head_start < most]
    return tuple(
        (seat.player, min((most - seat.head_start) * WAIT_FOR_A_LEVEL_MS, longest_ms))
        for seat in behind
    )


def goes_again(state: RoomState, player: str) -> bool:
    """Whether a player who has just taken a card in their turn may take another."""
    seat = state.seat(player)
    return seat is not None and len(game_of(state).hand(player)) <= seat.head_start
