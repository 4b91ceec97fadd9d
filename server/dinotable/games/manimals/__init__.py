"""Manimals: find the animals that have a trait, before the others do."""

from dinotable.games.manimals import events, play, race, state, view
from dinotable.rules.game import Game
from dinotable_protocol.games.manimals import INFO

GAME = Game(
    info=INFO,
    play=play,
    view=view.view,
    state=state.Manimals,
    options=state.ManimalsOptions,
    events=events.EVENTS,
    race=race,
)
