"""Folding is working out the state after an event from the state before it.

Most events carry the whole new state. `card_taken` and `credit_changed` carry only the change,
which the client applies itself.
"""

from dinotable_protocol.events import CardTaken, CreditChanged, Numbered
from dinotable_protocol.state import ManimalsGame, State


def fold(state: State, event: Numbered) -> State:
    """Return the state after `event`, leaving `state` unchanged.

    An event of an unknown type either carries the new state or changes nothing.
    """
    if isinstance(event, CardTaken):
        return _take_card(state, event)
    if isinstance(event, CreditChanged):
        return _change_credit(state, event)
    carried: State | None = getattr(event, "state", None)
    return carried if isinstance(carried, State) else state


def _take_card(state: State, event: CardTaken) -> State:
    game = state.game
    if not isinstance(game, ManimalsGame):
        return state
    player, card = event.player, event.card
    game = game.model_copy(
        update={
            "table": [None if lying == card else lying for lying in game.table],
            "hands": {**game.hands, player: [*game.hands.get(player, ()), card]},
            "done": [other for other in game.done if other != player],
        }
    )
    timeout_ms = state.settings.idle_ms if state.settings.is_race else state.timeout_ms
    return state.model_copy(update={"game": game, "timeout_ms": timeout_ms})


def _change_credit(state: State, event: CreditChanged) -> State:
    players = [
        player.model_copy(update={"credit_ms": event.credit_ms})
        if player.id == event.player
        else player
        for player in state.players
    ]
    return state.model_copy(update={"players": players})
