"""Dinos' moves and clocks. A turn is any number of trades, then flipping, then showing."""

from collections.abc import Iterable
from random import Random
from typing import TypeVar

from dinotable.games.dinos.events import (
    CardFlipped,
    CardsTraded,
    PileRefilled,
    RowCovered,
    SearchCardDrawn,
    TurnEnded,
)
from dinotable.games.dinos.state import (
    BLANK,
    DINOS,
    SEARCH_CARDS,
    TRADE,
    Dinos,
    game_of,
    options_of,
)
from dinotable.rules.draft import Draft
from dinotable.rules.events import TurnStarted
from dinotable.rules.state import RoomState
from dinotable_protocol.commands import Flip, Move, Trade
from dinotable_protocol.errors import Refusal

T = TypeVar("T")


def deal(draft: Draft, first: str) -> Dinos:
    cards = (*DINOS, BLANK) if draft.state.settings.variant == "expert" else DINOS
    rng = draft.context.rng
    return Dinos(row=_shuffled(cards, rng), pile=_shuffled(SEARCH_CARDS, rng))


def _shuffled(cards: tuple[T, ...], rng: Random) -> tuple[T, ...]:
    return tuple(rng.sample(cards, len(cards)))


def begin(draft: Draft, first: str) -> None:
    _give_turn(draft, [first, *_players_after(draft.state, first)])


# Moves


def move(draft: Draft, player: str, move: Move) -> None:
    match move:
        case Trade(places=[a, b]):
            _trade(draft, player, a, b)
        case Flip():
            _flip(draft, player, move.place)
        case _:
            raise Refusal("wrong_phase", "that move is not part of dinos")


def _trade(draft: Draft, player: str, a: int, b: int) -> None:
    draft.require_phase("trade", "trading")
    draft.require_turn(player)
    _require_places(game_of(draft.state), a, b)
    if a == b:
        raise Refusal("bad_move", f"a trade needs two different places, not {a} twice")
    draft.add(CardsTraded(player, (a, b)))
    _draw_search_card(draft, player)


def _flip(draft: Draft, player: str, place: int) -> None:
    game = game_of(draft.state)
    draft.require_phase("flip", "flipping")
    draft.require_turn(player)
    _require_places(game, place)
    if place in game.face_up:
        raise Refusal("bad_move", f"the card at place {place} is already face up")
    draft.add(CardFlipped(player, place, game.row[place]))
    found, wanted = {game.row[n] for n in (*game.face_up, place)}, set(game.search or ())
    if BLANK in found or len(found) == len(wanted):
        _end_turn(draft, player, hit=found == wanted)


def _require_places(game: Dinos, *places: int) -> None:
    for place in places:
        if not 0 <= place < len(game.row):
            raise Refusal("bad_move", f"there is no place {place}, only 0-{len(game.row) - 1}")


# Turns


def _give_turn(draft: Draft, players: list[str]) -> None:
    """Begin a turn for the first of these players who can play.

    The turn is set up before it is announced, so that it already shows in the state of the event
    that led here, which is `game_started` or `player_left`.
    """
    player = _first_to_play(draft.state, players)
    _begin_turn(draft, player)
    draft.add(TurnStarted(player))


def _begin_turn(draft: Draft, player: str) -> None:
    draft.add(RowCovered())
    _draw_search_card(draft, player)


def _draw_search_card(draft: Draft, player: str) -> None:
    game = game_of(draft.state)
    if not game.pile:
        draft.add(PileRefilled(_shuffled(game.used_cards, draft.context.rng)))
    draft.add(SearchCardDrawn())
    is_trade = game_of(draft.state).search == TRADE
    turn_ms = draft.state.settings.turn_ms
    draft.begin_step("trading" if is_trade else "flipping", turn=player, clock_ms=turn_ms)


def _end_turn(draft: Draft, player: str, hit: bool) -> None:
    options = options_of(draft.state)
    draft.add(TurnEnded(player, hit))
    draft.begin_step("showing", turn=player, clock_ms=options.show_ms)
    if game_of(draft.state).score(player) == options.footprints - 1:
        draft.end_game(winners=[player])


def _players_after(state: RoomState, player: str) -> list[str]:
    return [seat.player for seat in state.seats_after(player)]


def _first_to_play(state: RoomState, players: Iterable[str]) -> str:
    """Somebody who is away is skipped, unless the game is waiting for them."""
    waiting = state.paused and state.break_by is None
    return next((p for p in players if waiting or not state.is_away(p)), state.players[0])


# Clocks and absence


def on_time_out(draft: Draft) -> None:
    state = draft.state
    assert state.turn is not None
    if state.phase == "showing":
        player = _first_to_play(state, _players_after(state, state.turn))
        draft.add(TurnStarted(player))
        _begin_turn(draft, player)
    else:
        _end_turn(draft, state.turn, hit=False)


def on_unpause(draft: Draft) -> None:
    draft.repeat_step()


def on_leave_in_turn(draft: Draft, others: list[str]) -> None:
    _give_turn(draft, others)


def on_presence_change(draft: Draft) -> None:
    if draft.state.phase != "showing" and draft.state.is_away(draft.state.turn):
        on_time_out(draft)
