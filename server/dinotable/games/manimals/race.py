"""The search as a race. `rules.game.Race` explains what the arbiter asks of this module."""

from dinotable.clocks import StoreTime
from dinotable.games.manimals.state import Manimals, Take, game_of, is_race
from dinotable.rules.commands import Timing
from dinotable.rules.state import RoomState
from dinotable_protocol.commands import Done, Grab, Move
from dinotable_protocol.errors import Refusal

GRABS = (Grab,)
AFTER_GRABS = (Done,)


def is_coming(state: RoomState) -> bool:
    return state.phase in ("choosing", "countdown") and is_race(state) and not state.paused


def is_counting_down(state: RoomState) -> bool:
    return state.phase == "countdown" and bool(state.clock_ms) and not state.paused


def hold_ms(state: RoomState) -> int | None:
    if state.phase != "searching" or state.paused or not is_race(state):
        return None
    return game_of(state).hold_ms


def last_grab_at(state: RoomState, player: str) -> StoreTime | None:
    takes = game_of(state).takes
    own = (take.made_at for take in takes if take.player == player and take.step == state.step)
    return max(own, default=None)


def refuse_if_beaten(state: RoomState, move: Move, timing: Timing) -> None:
    """If a grab arrived during its search, say who was first, even once the search has ended."""
    game = state.game
    if isinstance(move, Grab) and timing.timely and isinstance(game, Manimals):
        for takes in game.takes, game.earlier_takes:
            if any(take.step == move.step for take in takes):
                refuse_if_taken(takes, move, timing)


def refuse_if_taken(takes: tuple[Take, ...], grab: Grab, timing: Timing) -> None:
    for take in takes:
        if take.card == grab.card:
            behind_ms = max(0, timing.made_at - take.made_at)
            message = f"player {take.player} took {take.card} first"
            raise Refusal("card_taken", message, by=take.player, behind_ms=behind_ms)
