"""The rooms that an upgrade finds. Each scene plays a room into one situation, and stops there."""

import asyncio
from random import Random

from pydantic import TypeAdapter

from bench.stalls.player import Player
from dinotable_client import Unanswered, play
from dinotable_protocol.commands import Command
from tests.web.playing import next_move
from tests.web.tables import STILL

SETTINGS = STILL | {"rounds": 2, "footprints": 4, "show_ms": 0}
CHECKPOINT_EVERY = 100  # commits, in the released format

_COMMAND = TypeAdapter(Command)


class Client(Player):
    """A player or watcher on the SDK. It records only the fields that both releases know."""

    def __init__(self, witness, release):
        super().__init__(witness)
        self.witness, self.events = witness, []
        self._release = release

    def received(self, message):
        message = self._release.known_part(message)
        super().received(message)
        if "seq" in message and "id" not in message:
            self.events.append(message)

    # What `next_move` asks of a player.

    @property
    def player(self):
        return self.room.player

    @property
    def state(self):
        return self.witness.state

    @property
    def game(self):
        return self.state["game"]

    def free_cards(self):
        return [card for card in self.game["table"] if card and card != self.game["turned"]]


class Party:
    """The clients of one room. Ada is its host."""

    def __init__(self, name, code, deck, ada, ben):
        self.name, self.code, self.ada, self.ben = name, code, ada, ben
        self.players = [ada, ben]
        self.watcher = None
        self._deck = deck
        self._traits = {card.id: card.traits for card in deck.cards}

    @property
    def clients(self):
        return [client for client in (*self.players, self.watcher) if client]

    @property
    def phase(self):
        return self.ada.state["phase"]

    async def in_step(self):
        seq = max(client.room.seq for client in self.clients)
        for client in self.clients:
            await client.room.wait_for(lambda _, room=client.room: room.seq >= seq)

    async def play_until(self, condition):
        """Plays one move at a time, so that it can stop at a chosen moment."""
        await self.in_step()
        while not condition():
            if self.phase in ("lobby", "over"):
                await self.ada.room.start()
            else:
                await self._move()
            await self.in_step()

    async def play_to(self, phase):
        await self.play_until(lambda: self.phase == phase)

    async def _move(self):
        for player, wants in (self.ben, 1), (self.ada, 2):
            move = next_move(player, self._traits, wants)
            if move:
                step = player.state["step"]
                await player.room.send(_COMMAND.validate_python(move | {"step": step}))
                return
        seq = self.ada.room.seq
        await self.ada.room.wait_for(lambda _: self.ada.room.seq > seq)  # a clock is running

    async def play_to_the_end(self):
        """Robots take the seats, and finish the game under way, or else a new one."""
        async with asyncio.TaskGroup() as robots:
            for seed, player in enumerate(self.players):
                robots.create_task(
                    play(player.room, self._deck, "hard", speed=50, rng=Random(seed))
                )
            await asyncio.sleep(0)  # the robots must see the room before its next game starts
            await self._get_going()
        await self.in_step()

    async def _get_going(self):
        host = self.ada.room
        step = host.state.step
        is_between_games = self.phase in ("lobby", "over")
        while host.state.step == step and (is_between_games or host.state.paused):
            try:
                await (host.start() if is_between_games else host.unpause())
            except Unanswered:  # the socket was closed meanwhile, so see whether it worked
                await host.sync()


async def lobby(party):
    await party.ben.room.react("roar")


def in_phase(phase):
    async def scene(party):
        await party.play_to(phase)

    return scene


def paused_in(phase):
    async def scene(party):
        """A short clock may end the phase before the pause arrives. Then it tries again."""
        while not (party.phase == phase and party.ada.state["paused"]):
            if party.ada.state["paused"]:
                await party.ada.room.unpause()
            await party.play_to(phase)
            await party.ada.room.pause()

    return scene


async def mid_turn(party):
    """A search in which cards are taken, or a turn in which some of the cards are flipped."""

    def has_begun():
        game = party.ada.game
        if party.phase == "searching":
            return any(game["hands"].values())
        return party.phase == "flipping" and any(game["row"])

    await party.play_until(has_begun)


async def past_a_checkpoint(party):
    """Every command is a commit, so these breaks make the game longer than a checkpoint's reach."""
    await mid_turn(party)
    for _ in range(CHECKPOINT_EVERY // 2 + 5):
        await party.ada.room.pause()
        await party.ben.room.unpause()
    await party.in_step()
    await mid_turn(party)


async def second_game(party):
    await party.play_to("over")
    await mid_turn(party)


async def long_second_game(party):
    """Both games have passed a checkpoint, and the store has begun to forget old commits."""
    await past_a_checkpoint(party)
    await party.play_to("over")
    await past_a_checkpoint(party)


# For each game: the room's name, its scene, and its own settings.
SCENES = {
    "manimals": [
        ("lobby", lobby, {}),
        ("choosing", in_phase("choosing"), {"variant": "kangaroo"}),
        ("paused countdown", paused_in("countdown"), {"countdown_ms": 300}),
        ("race", mid_turn, {}),
        ("paused race", paused_in("searching"), {}),
        ("turtle", mid_turn, {"variant": "turtle"}),
        ("results", in_phase("results"), {"variant": "cheetah"}),
        ("finished", in_phase("over"), {}),
        ("second game", second_game, {}),
        ("long game", past_a_checkpoint, {}),
        ("long second game", long_second_game, {}),
    ],
    "dinos": [
        ("lobby", lobby, {}),
        ("trading", in_phase("trading"), {}),
        ("flipping", mid_turn, {"variant": "expert"}),
        ("paused flipping", paused_in("flipping"), {}),
        ("paused showing", paused_in("showing"), {"show_ms": 300, "footprints": 2}),
        ("finished", in_phase("over"), {}),
        ("second game", second_game, {}),
        ("long game", past_a_checkpoint, {}),
        ("long second game", long_second_game, {}),
    ],
}
WITH_A_REPLAY = {"finished", "second game", "long second game"}
