"""On the Hunt for Dinos: remember where each dino hides, while the cards trade places."""

from dinotable.games.dinos import events, play, state, view
from dinotable.rules.game import Game
from dinotable_protocol.games.dinos import INFO

GAME = Game(
    info=INFO,
    play=play,
    view=view.view,
    state=state.Dinos,
    options=state.DinosOptions,
    events=events.EVENTS,
)
