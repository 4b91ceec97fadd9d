"""The robots' ladder: how often each level beats the one below.

    python -m bench.robots [--games 200]

Two robots play on the server's rules, in virtual time, so the rates are the same on any machine.
"""

import argparse
from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from math import inf
from random import Random
from typing import NamedTuple

from dinotable.clocks import StoreTime
from dinotable.deck import load_deck
from dinotable.games import GAMES
from dinotable.rules.commands import Sender, TimeOut
from dinotable.rules.decide import decide, decide_server_command
from dinotable.rules.draft import Outcome, RulesContext, new_id
from dinotable.rules.state import RoomState, SocketId
from dinotable.rules.view import public_events, view
from dinotable_client.bots import LEVELS, Bot
from dinotable_client.folding import fold
from dinotable_protocol import commands
from dinotable_protocol.errors import Refusal
from dinotable_protocol.settings import Settings

VARIANTS = [(game, variant) for game in GAMES for variant in GAMES[game].info.variants]
RUNGS = [(upper, lower) for lower, upper in pairwise(LEVELS)]

_deck = cache(load_deck)


class VirtualRoom:
    """A game between robots, who see what players see. `seed` also picks who starts."""

    def __init__(self, settings: Settings, levels: Sequence[str], seed: int) -> None:
        self.now = 0.0
        self.refusals = Counter[str]()
        self.timeouts = Counter[str]()
        """By the phase whose clock ran out."""
        self.bots: list[Bot] = []
        self._context = RulesContext(GAMES, _deck(), Random(seed))
        self.state = RoomState(
            "KT7MQ4", self._context.stored_settings(settings), new_id(self._context.rng)
        )
        self._seen = view(self.state, self._at, GAMES)
        self._last_grab: dict[str, float] = {}
        for seat, level in enumerate(levels):
            sender = Sender(socket=SocketId("node", seat, self._at), token_hash=str(seat))
            join = commands.Join(name=f"Robot {seat}")
            self._show(decide(self.state, join, sender, self._at, self._context))
            self.bots.append(Bot(self.state.players[-1], level, _deck(), Random(f"{seed} {seat}")))
        players = self.state.players
        self.send(players[0], commands.Start(first=players[seed % len(players)]))

    def play(self) -> list[int]:
        """Plays to the end, and gives the winners' seats."""
        while self.state.playing:
            self.advance()
        return [self.state.players.index(winner) for winner in self.state.winners]

    def advance(self) -> None:
        """On to the next move or timeout."""
        bot = min(self.bots, key=self._acts_at)
        deadline = inf if self.state.deadline is None else float(self.state.deadline)
        self.now = min(deadline, self._acts_at(bot))
        if self.now == deadline:
            self.timeouts[self.state.phase] += 1
            self._show(decide_server_command(self.state, TimeOut(), self._at, self._context))
        elif isinstance(command := bot.act(self.now), commands.Answered):
            self.send(bot.player, command)

    def send(self, player: str, command: commands.Answered) -> None:
        seat = self.state.seat(player)
        if isinstance(command, commands.Grab):
            self._last_grab[player] = self.now
        try:
            sender = Sender(player, socket=seat.socket if seat else None)
            self._show(decide(self.state, command, sender, self._at, self._context))
        except Refusal as refusal:
            self.refusals[refusal.code] += 1

    @property
    def _at(self) -> StoreTime:
        return StoreTime(self.now)

    def _acts_at(self, bot: Bot) -> float:
        due_ms = inf if bot.due_ms is None else bot.due_ms
        if self._seen.settings.is_race and self.state.phase == "searching":
            gap_ms = self.state.settings.grab_gap_ms
            return max(due_ms, self._last_grab.get(bot.player, -inf) + gap_ms)
        return due_ms

    def _show(self, outcomes: Sequence[Outcome]) -> None:
        for event in public_events(outcomes, self._at, GAMES):
            self._seen = fold(self._seen, event)
            for bot in self.bots:
                bot.see(self._seen, event, self.now)
        if outcomes:
            self.state = outcomes[-1].state


class Rates(NamedTuple):
    won: float
    """Alone: a shared win is not counted."""
    tied: float


def rates(game: str, variant: str, upper: str, lower: str, games: int = 200) -> Rates:
    """`upper`'s results against `lower`, with default settings. They take turns to start."""
    settings = Settings(game=game, variant=variant)
    winners = [VirtualRoom(settings, [upper, lower], seed).play() for seed in range(games)]
    return Rates(winners.count([0]) / games, winners.count([0, 1]) / games)


def row(game: str, variant: str, results: Sequence[Rates]) -> str:
    cells = [f"{each.won:.1%} ({each.tied:.1%} tied)" for each in results]
    return f"| {' | '.join([game.title(), variant, *cells])} |"


def main() -> None:
    parser = argparse.ArgumentParser(description="Prints the robots' ladder.")
    parser.add_argument("--games", type=int, default=200, help="for each pair (default: 200)")
    games = parser.parse_args().games
    if games < 1:
        parser.error("--games must be at least 1")
    print("| game | variant |", *(f"{upper} beats {lower} |" for upper, lower in RUNGS))
    print("| --- " * (2 + len(RUNGS)) + "|")
    for game, variant in VARIANTS:
        results = [rates(game, variant, *rung, games) for rung in RUNGS]
        print(row(game, variant, results), flush=True)


if __name__ == "__main__":
    main()
