"""What makes a race fair: round trips, the credit that they earn, and the arbiter.

Nothing here knows a game. A game says which of its moves race in its `rules.game.Race`.
"""
