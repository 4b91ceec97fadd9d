"""What players see of Manimals: neither the pile's order nor a trait that is still to come."""

from dinotable.games.manimals import records
from dinotable.games.manimals.state import RoundResult, game_of
from dinotable.rules.state import RoomState
from dinotable_protocol.state import ManimalsGame, Result


def view(state: RoomState) -> ManimalsGame:
    game = game_of(state)
    finishers = [each.player for each in state.result.standings] if state.result else None
    return ManimalsGame(
        round=game.round,
        rounds=game.rounds,
        deck="v1/deck",
        table=list(game.table),
        pile=len(game.pile),
        starter=game.starter,
        turned=game.turned,
        trait=None if game.revealed_at is None else game.trait,
        hold_ms=game.hold_ms if state.phase == "searching" else 0,
        hands={player: game.hand(player) for player in state.players},
        kept={player: game.kept(player) for player in state.players},
        done=list(game.done),
        ready=list(game.ready),
        results=None if game.results is None else [_result(each) for each in game.results],
        missed=None if game.missed is None else list(game.missed),
        waits_ms=dict(game.waits_ms) if state.phase == "searching" else {},
        goal=game.goal,
        stats=None if finishers is None else records.stats(game, finishers),
    )


def _result(result: RoundResult) -> Result:
    return Result.model_validate(result, from_attributes=True)
