"""One folder for each game, with its moves, its events and its public state.

The modules `commands`, `events`, `state` and `settings` of the package list the games, and offer
all of these names. Import them from there.
"""
