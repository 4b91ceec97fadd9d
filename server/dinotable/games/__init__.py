"""The list of games. Each has a folder here, and `docs/architecture.md` says how to add one."""

from dinotable.games import dinos, manimals
from dinotable.rules.game import Games

GAMES: Games = {"manimals": manimals.GAME, "dinos": dinos.GAME}
