"""The rules that every game shares: seats, the host, pauses and steps.

They do no I/O, read no clock and use no global randomness. They also name no game: each game
implements `game.Game`, and the list of games is passed in.

`decide.decide` turns a command into events, or refuses it. `events.evolve` applies an event to a
state. Whatever is random is drawn while deciding and written into the events, so replaying a log
always gives the same room. `view` builds what players may see.

The states and events here and in `games/` are also the stored format. Read `journal.format` before
you change one.
"""
