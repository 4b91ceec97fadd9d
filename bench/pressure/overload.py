"""More play than a node can carry, with a few tables that look on and are measured."""

import asyncio
import time
from collections import Counter
from contextlib import AsyncExitStack
from dataclasses import dataclass, field
from itertools import cycle
from statistics import median

import httpx

from bench.generator import Generator, generating
from bench.machine import Cores
from bench.pressure.row import Result, Row
from bench.processes import dinotable_command, redis_server, serving
from bench.tools import install_node
from dinotable_client import Refusal, Room, Site
from dinotable_protocol.games.manimals.state import ManimalsGame

BUSY_ROOMS = 500
OFFERED_RATE, CALM_RATE = 10_000, 100
ONSET_S, WINDOW_S, RECOVERY_S = 3, 15, 10
CONTEST_ROOMS = 6
CONTESTS_A_ROUND = 6
QUICKER_MS = 30
# The clients share their core with the load. A second hand that is later than this is not counted.
MOST_QUICKER_MS = 35
LOOK_S = 0.25
TARGET_SHARE = 0.95


@dataclass
class Seen:
    """What the onlookers have seen since the last `Onlookers.begin`."""

    quicker_won: list[bool] = field(default_factory=list)
    verdicts_s: list[float] = field(default_factory=list)
    resumes_s: list[float] = field(default_factory=list)
    new_rooms: Counter[str] = field(default_factory=Counter)
    health: Counter[int] = field(default_factory=Counter)


class Onlookers:
    def __init__(self, url: str, http: httpx.AsyncClient) -> None:
        self.seen = Seen()
        self._site = Site(url)
        self._http = http

    def begin(self) -> Seen:
        self.seen = Seen()
        return self.seen

    async def seat(self, opened: AsyncExitStack) -> list[Room]:
        code = await self._site.create_room(
            rounds=50, countdown_ms=1000, results_ms=0, grab_gap_ms=0
        )
        joins = (self._site.join(code, name, backlog=0) for name in ("Ada", "Ben"))
        return [await opened.enter_async_context(join) for join in joins]

    async def race(self, pair: list[Room]) -> None:
        """Plays for ever. Both grab the same cards, and they take turns to be the quicker."""
        first, orders = pair[0], cycle([pair, pair[::-1]])
        while True:
            state = first.state
            if state.phase in ("lobby", "over"):
                await first.start()
            elif state.phase == "choosing":
                starter = next(room for room in pair if room.player == state.turn)
                await starter.turn_card(_free_cards(first)[0], step=state.step)
            elif state.phase == "searching":
                for card in _free_cards(first)[1:][:CONTESTS_A_ROUND]:
                    await self._contest(next(orders), card, state.step)
                await asyncio.gather(*(room.done(step=state.step) for room in pair))
            await first.wait_for(lambda now, step=state.step: now.step != step)  # type: ignore[misc]

    async def _contest(self, hands: list[Room], card: str, step: str) -> None:
        quicker = asyncio.create_task(_takes(hands[0], card, step))
        await asyncio.sleep(0)
        began_at = time.monotonic()
        await asyncio.sleep(QUICKER_MS / 1000)
        gap_ms = (time.monotonic() - began_at) * 1000
        await _takes(hands[1], card, step)
        won = await quicker
        self.seen.verdicts_s.append(time.monotonic() - began_at - gap_ms / 1000)
        if gap_ms <= MOST_QUICKER_MS:
            self.seen.quicker_won.append(won)

    async def keep_resuming(self, guest: Room) -> None:
        """The guest is alone in a room, so the node may have to load it each time."""
        code, token = guest.code, guest.token or ""
        await guest.close()
        while True:
            began_at = time.monotonic()
            async with self._site.resume(code, token):
                self.seen.resumes_s.append(time.monotonic() - began_at)
            await asyncio.sleep(LOOK_S)

    async def keep_asking(self) -> None:
        while True:
            self.seen.new_rooms[await self.ask_for_room()] += 1
            self.seen.health[(await self._http.get("/healthz")).status_code] += 1
            await asyncio.sleep(LOOK_S)

    async def ask_for_room(self) -> str:
        answer = await self._http.post("/v1/rooms", json={})
        return "made" if answer.is_success else str(answer.json()["code"])

    async def grabs_decided(self) -> float:
        lines = (await self._http.get("/metrics")).text.splitlines()
        name = "dinotable_verdict_seconds_count "
        return next(float(line.removeprefix(name)) for line in lines if line.startswith(name))


def _free_cards(room: Room) -> list[str]:
    game = room.state.game
    assert isinstance(game, ManimalsGame)
    return [card for card in game.table if card and card != game.turned]


async def _takes(room: Room, card: str, step: str) -> bool:
    try:
        await room.grab(card, step=step)
    except Refusal as refusal:
        if refusal.code != "card_taken":
            raise
        return False
    return True


async def _overload(url: str, generator: Generator) -> Result:
    async with AsyncExitStack() as opened:
        http = httpx.AsyncClient(base_url=url, trust_env=False, timeout=30)
        onlookers = Onlookers(url, await opened.enter_async_context(http))
        pairs = [await onlookers.seat(opened) for _ in range(CONTEST_ROOMS)]
        guest, neighbour = await onlookers.seat(opened)
        await neighbour.leave()
        async with asyncio.TaskGroup() as group:
            works = [
                *map(onlookers.race, pairs),
                onlookers.keep_resuming(guest),
                onlookers.keep_asking(),
            ]
            tasks = [group.create_task(work) for work in works]
            await asyncio.to_thread(generator.play_on, OFFERED_RATE)
            onset = onlookers.begin()
            await asyncio.sleep(ONSET_S)
            grabs, seen = await onlookers.grabs_decided(), onlookers.begin()
            await asyncio.sleep(WINDOW_S)
            rate = (await onlookers.grabs_decided() - grabs) / WINDOW_S
            await asyncio.to_thread(generator.play_on, CALM_RATE)
            after, calm_at = onlookers.begin(), time.monotonic()
            while not after.new_rooms["made"] and time.monotonic() - calm_at < RECOVERY_S:  # noqa: ASYNC110
                await asyncio.sleep(LOOK_S / 5)
            recovery_s = time.monotonic() - calm_at
            for task in tasks:
                task.cancel()
    return _result(onset, seen, rate, recovery_s)


def _result(onset: Seen, seen: Seen, rate: float, recovery_s: float) -> Result:
    won, health = onset.quicker_won + seen.quicker_won, onset.health + seen.health
    refused, asked = seen.new_rooms["node_full"], seen.new_rooms.total()
    if not (won and seen.verdicts_s and seen.resumes_s and asked):
        return Result("the onlookers got no answers", met=False)
    figures = (
        f"{rate:,.0f} grabs a second are decided, after {median(seen.verdicts_s):.2f} s (median); "
        f"a hand {QUICKER_MS} ms quicker wins {sum(won)} of {len(won)}; "
        f"{refused} of {asked} new rooms get `node_full`; "
        f"{len(seen.resumes_s)} resumes take at most {max(seen.resumes_s):.1f} s; "
        f"`/healthz` is 200 in {health[200]} of {health.total()}; "
        f"rooms are made again {recovery_s:.1f} s after the load ends"
    )
    is_fair = sum(won) >= TARGET_SHARE * len(won)
    is_healthy = health[200] == health.total()
    return Result(figures, is_fair and refused == asked and is_healthy and recovery_s < RECOVERY_S)


def measure(cores: Cores) -> Result:
    with (
        generating(install_node()) as generator,
        redis_server(cores.redis) as store,
        serving("overload", dinotable_command(store), cores.server) as node,
    ):
        generator.seat("dinotable", [node], BUSY_ROOMS, rounds=7, at_once=8)
        return asyncio.run(_overload(f"http://127.0.0.1:{node.port}", generator))


OVERLOAD = Row(
    "overload",
    f"{BUSY_ROOMS} rooms play whole games at up to {OFFERED_RATE:,} grabs a second",
    f"new rooms are refused, resumes get in, the quicker hand wins {TARGET_SHARE:.0%}, it recovers",
    measure,
)
