"""One of the load test's rooms: it seats its robots, and plays one game after another."""

import asyncio
import time
from collections.abc import Sequence
from contextlib import AsyncExitStack
from functools import partial
from itertools import count
from random import Random
from typing import NoReturn

from dinotable_client.checker import Checker
from dinotable_client.errors import ClientError, Closed, Refusal, Unanswered
from dinotable_client.loadtest.meter import Measurements, Meter, SeatRecorder
from dinotable_client.loadtest.plan import Plan
from dinotable_client.playing import play
from dinotable_client.room import Room
from dinotable_client.site import Site
from dinotable_protocol.deck import Deck
from dinotable_protocol.state import State

_PROBE_EVERY_S = 1.0
_RESTART_S = 0.25
_REOPEN_S = 2.0
# At the end, each room waits for a random time in this range before its players leave. If all left
# at once, that rush would inflate the latency of the last moves.
_LEAVE_AFTER_S = 0.1, 0.6


class Table:
    """Keeps one room playing for the whole run.

    Each of `sites` lists the same nodes, starting from a different one. The seats take the sites in
    turn, which spreads a room's players over the nodes.
    """

    def __init__(
        self, number: int, plan: Plan, sites: Sequence[Site], deck: Deck, measurements: Measurements
    ) -> None:
        self.rooms: list[Room] = []
        self._number = number
        self._plan = plan
        self._sites = sites
        self._deck = deck
        self._measurements = measurements
        self._rng = Random(f"{plan.seed} {number}")
        self._played = False

    async def run(self, checker: Checker, stop: asyncio.Event) -> None:
        """Play until `stop` is set. If the room fails, report that and open a new one."""
        delay_s = self._plan.ramp_s * self._number / self._plan.rooms
        while not await _stops_within(stop, delay_s):
            try:
                await self._open_and_play(checker, stop)
            except* (Refusal, ClientError) as failures:
                self._report(failures.exceptions[0])
            self.rooms = []
            delay_s = _REOPEN_S * self._rng.uniform(1, 2)

    async def _open_and_play(self, checker: Checker, stop: asyncio.Event) -> None:
        try:
            code = await self._site(0).create_room(**self._plan.settings)
        except Refusal as refusal:
            self._measurements.tally.failed(refusal)
            raise
        async with AsyncExitStack() as stack:
            stack.callback(checker.forget, code)
            recorders = [
                SeatRecorder(self._measurements, checker.witness(code, _name(seat)))
                for seat in range(self._plan.players)
            ]
            rooms = [
                await stack.enter_async_context(self._join(code, seat, recorder))
                for seat, recorder in enumerate(recorders)
            ]
            meter = Meter(self._measurements)
            for room in rooms:
                stack.enter_context(room.listening(meter.listener(room)))
            self.rooms = rooms
            self._measurements.tally.counts["rooms_played"] += not (self._played or stop.is_set())
            self._played = True
            await self._play(meter, recorders, stop)
            await self._sync_and_leave(meter)

    def _join(self, code: str, seat: int, recorder: SeatRecorder) -> Room:
        lag_ms = self._plan.lag_ms[seat % len(self._plan.lag_ms)]
        return self._site(seat).join(code, _name(seat), recorder=recorder, lag_ms=lag_ms, backlog=0)

    def _site(self, seat: int) -> Site:
        return self._sites[(self._number + seat) % len(self._sites)]

    async def _play(self, meter: Meter, recorders: list[SeatRecorder], stop: asyncio.Event) -> None:
        async with asyncio.TaskGroup() as group:
            tasks = [group.create_task(self._start_games()), group.create_task(self._probe(meter))]
            for room, recorder in zip(self.rooms, recorders, strict=True):
                tasks.append(group.create_task(self._play_seat(room, meter)))
                if self._plan.reconnects:
                    tasks.append(group.create_task(self._cut_at_random(room, recorder)))
            await stop.wait()
            for task in tasks:
                task.cancel()

    async def _play_seat(self, room: Room, meter: Meter) -> None:
        await play(
            room,
            self._deck,
            "hard",
            speed=self._plan.pace,
            rng=Random(self._rng.random()),
            until=lambda state: False,
            on_move=partial(meter.moved, room),
        )

    async def _start_games(self) -> None:
        counted = None
        while True:
            state = await self.rooms[0].wait_for(_is_between_games)
            if state.phase == "over" and state.step != counted:
                counted = state.step
                self._measurements.tally.counts["games"] += 1
            host = next((room for room in self.rooms if room.player == state.host), self.rooms[0])
            try:
                await host.start()
            except Unanswered as error:
                self._measurements.tally.failed(error)
            except Refusal:  # The seat's recorder has already counted it.
                await asyncio.sleep(_RESTART_S)
            else:
                await self.rooms[0].wait_for(partial(_has_moved_on, state.step))

    async def _probe(self, meter: Meter) -> None:
        first_s = time.monotonic() + self._rng.uniform(0, _PROBE_EVERY_S)
        for probe in count():
            due_s = first_s + probe * _PROBE_EVERY_S
            await asyncio.sleep(due_s - time.monotonic())
            meter.probe(self.rooms[(self._number + probe) % len(self.rooms)], due_s)

    async def _cut_at_random(self, room: Room, recorder: SeatRecorder) -> NoReturn:
        while True:
            await asyncio.sleep(self._rng.expovariate(self._plan.reconnects / 60))
            if room.connected:
                recorder.cut_on_purpose = True
                room.cut()

    async def _sync_and_leave(self, meter: Meter) -> None:
        """Fetch a last snapshot for the checker at each seat, then leave so the room expires."""
        async with asyncio.TaskGroup() as group:
            group.create_task(meter.drain())
            await asyncio.sleep(self._rng.uniform(*_LEAVE_AFTER_S))
            for room in self.rooms:
                group.create_task(room.sync())
        try:
            for room in self.rooms:
                await room.leave()
        except (Refusal, ClientError) as error:
            self._measurements.tally.note(
                "troubles", f"A player could not leave at the end: {error}"
            )

    def _report(self, failure: BaseException) -> None:
        tally = self._measurements.tally
        tally.counts["rooms_broken"] += bool(self.rooms)
        tally.note("troubles", f"A room {'broke off' if self.rooms else 'did not open'}: {failure}")
        if not isinstance(failure, Refusal | Closed):
            tally.failed(failure)


def _name(seat: int) -> str:
    return f"Load {seat + 1}"


def _is_between_games(state: State) -> bool:
    return state.phase in ("lobby", "over")


def _has_moved_on(step: str, state: State) -> bool:
    return state.step != step


async def _stops_within(stop: asyncio.Event, seconds: float) -> bool:
    try:
        async with asyncio.timeout(seconds):
            return await stop.wait()
    except TimeoutError:
        return stop.is_set()
