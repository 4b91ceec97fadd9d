"""How any game starts, pauses and goes on as people come and go.

A game is paused during a break, and while fewer players than it needs, or no human, are present.
When somebody goes, the game is paused first. So a player for whom everybody waits keeps their turn.
"""

from dinotable.rules.draft import Draft
from dinotable.rules.events import (
    BreakEnded,
    BreakStarted,
    Configured,
    GameStarted,
    Paused,
    PlayerLeft,
    Unpaused,
)
from dinotable_protocol.errors import Refusal
from dinotable_protocol.settings import Settings


def configure(draft: Draft, settings: Settings) -> None:
    draft.require_phase("configure", "lobby", "over")
    seated, most = len(draft.state.seats), draft.context.games[settings.game].info.max_players
    if seated > most:
        raise Refusal("too_many_players", f"{settings.game} has {most} seats; {seated} are taken")
    draft.add(Configured(draft.context.stored_settings(settings)))
    if draft.state.phase == "over":
        draft.begin_step("lobby")


def start(draft: Draft, first: str | None) -> None:
    state, play = draft.state, draft.game.play
    draft.require_phase("start", "lobby", "over")
    fewest = draft.game.info.min_players
    if len(state.seats) < fewest:
        raise Refusal("too_few_players", f"{state.settings.game} needs {fewest} players")
    first = state.players[0] if first is None else first
    if first not in state.players:
        raise Refusal("bad_move", f"first: there is no player {first!r} in this room")
    draft.add(GameStarted(play.deal(draft, first)))
    _pause_if_needed(draft)
    play.begin(draft, first)
    follow_presence(draft)


def start_break(draft: Draft, player: str) -> None:
    _require_game(draft, "pause")
    if draft.state.break_by is None:
        draft.add(BreakStarted(player))
        follow_presence(draft)


def end_break(draft: Draft, player: str) -> None:
    _require_game(draft, "unpause")
    if draft.state.break_by is not None:
        draft.add(BreakEnded(player))
        follow_presence(draft)


def end_early(draft: Draft) -> None:
    _require_game(draft, "end_game")
    draft.end_game()


def leave(draft: Draft, player: str) -> None:
    before = draft.state
    draft.add(PlayerLeft(player))
    if not before.playing:
        return
    _pause_if_needed(draft)
    if not draft.state.has_humans:
        draft.end_game()
    elif len(draft.state.seats) < draft.game.info.min_players:
        draft.end_game(winners=draft.state.players)
    else:
        _pause_or_unpause(draft)
        if before.turn == player:
            others = [seat.player for seat in before.seats_after(player)[:-1]]
            draft.game.play.on_leave_in_turn(draft, others)
        follow_presence(draft)


def follow_presence(draft: Draft) -> None:
    """Pause, unpause or move the game on, according to who is present now."""
    if draft.state.playing:
        _pause_or_unpause(draft)
        if not draft.state.paused:
            draft.game.play.on_presence_change(draft)


def _pause_or_unpause(draft: Draft) -> None:
    if draft.state.paused and not _must_pause(draft):
        draft.add(Unpaused())
        draft.game.play.on_unpause(draft)
    _pause_if_needed(draft)


def _pause_if_needed(draft: Draft) -> None:
    if not draft.state.paused and _must_pause(draft):
        draft.add(Paused())


def _must_pause(draft: Draft) -> bool:
    state = draft.state
    too_few = len(state.present) < draft.game.info.min_players
    return state.break_by is not None or too_few or state.host is None


def _require_game(draft: Draft, command: str) -> None:
    if not draft.state.playing:
        raise Refusal("wrong_phase", f"{command} needs a game, not phase {draft.state.phase}")
