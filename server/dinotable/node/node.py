"""One server process: the rooms that it has open, from its start to its orderly end."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable
from functools import partial
from itertools import count
from random import Random

from dinotable.clocks import NodeClock, StoreClock
from dinotable.games import GAMES
from dinotable.journal import history
from dinotable.journal.format import NewerFormat
from dinotable.journal.history import Replica
from dinotable.journal.replay import replay
from dinotable.journal.retrying_store import RetryingStore, no_answer
from dinotable.limits import Limits
from dinotable.node.checks import Checks
from dinotable.node.overload import Overload
from dinotable.room.member import Member
from dinotable.room.room import Room
from dinotable.room.socket import Socket
from dinotable.rules.draft import RulesContext, new_id
from dinotable.rules.state import RoomState, SocketId
from dinotable.runtime.damage import refusing_damage
from dinotable.runtime.heartbeat import Heartbeat
from dinotable.runtime.meter import Meter
from dinotable.runtime.services import Services
from dinotable.store.interface import Store, StoreUnavailable
from dinotable_protocol.deck import Deck
from dinotable_protocol.errors import Refusal
from dinotable_protocol.events import Event
from dinotable_protocol.http import RoomSnapshot
from dinotable_protocol.room_code import new_code
from dinotable_protocol.settings import Settings

logger = logging.getLogger(__name__)


class Node:
    """A room is open on a node while somebody there needs it. The store holds all the others.

    The coroutines here raise a Refusal, or StoreUnavailable.
    """

    def __init__(
        self,
        store: Store,
        deck: Deck,
        limits: Limits,
        now: NodeClock,
        rng: Random,
        meter: Meter,
        *,
        is_sandbox: bool = False,
    ) -> None:
        self.rooms: dict[str, Room] = {}
        self.draining = False
        self._sockets = count(1)
        self._drained = asyncio.Event()
        store_clock = StoreClock(now)
        self._services = Services(
            limits=limits,
            now=now,
            store_clock=store_clock,
            rules=RulesContext(
                GAMES,
                deck,
                rng,
                limits.max_game_events,
                limits.return_ms,
                limits.seat_requests_per_minute,
                is_sandbox,
            ),
            store=store,
            retrying_store=RetryingStore(store, limits.store_timeout_ms),
            heartbeat=Heartbeat(new_id(rng), store, now, store_clock, limits),
            meter=meter,
            commit_rng=Random(rng.getrandbits(128)),
        )
        self.overload = Overload(now, limits, self._services.backlog)
        self._checks = Checks(self._services, self.rooms, self._reopen)

    @property
    def is_sandbox(self) -> bool:
        return self._services.rules.is_sandbox

    @property
    def has_store(self) -> bool:
        return self._services.heartbeat.is_steady

    @property
    def store_fault(self) -> StoreUnavailable | None:
        """Why the last heartbeat failed, if it did."""
        return self._services.heartbeat.fault

    def note_crowd(self) -> None:
        """Sockets are waiting to be let in, so away clocks must wait too."""
        self._services.admission.note_crowd()

    async def start(self) -> None:
        services, timeout_ms = self._services, self._services.limits.store_timeout_ms
        try:
            async with asyncio.timeout(timeout_ms / 1000):
                await services.store.open()
        except TimeoutError:
            raise no_answer(timeout_ms) from None
        await services.heartbeat.beat()
        if services.heartbeat.fault:
            raise services.heartbeat.fault
        self._checks.start()
        services.spawn(services.space.measure())
        services.repeat(services.space.measure, services.limits.check_ms)
        services.repeat(services.packer.pack_rested_rooms, services.packer.look_every_ms)

    async def drain(self) -> None:
        """Decide the commands that have arrived, and then close every socket with 1012."""
        self.draining = True
        for room in list(self.rooms.values()):
            room.drain()
        if self.rooms:
            await self._drained.wait()

    async def stop(self) -> None:
        for room in list(self.rooms.values()):
            room.stop()
        tasks = list(self._services.tasks)
        for task in tasks:
            task.cancel()
        if tasks:
            await asyncio.wait(tasks)
        await self._services.store.close()

    # Rooms

    def connect(self, code: str, socket: Socket) -> Member:
        """Admit a socket to a room, opening it if need be. Raises a Refusal: `node_full`."""
        services = self._services
        if code not in self.rooms:
            most = services.limits.max_rooms
            if len(self.rooms) >= most:
                raise Refusal("node_full", f"this node has {most} rooms in use (--max-rooms)")
            self._open(code)
        id = SocketId(services.heartbeat.node, next(self._sockets), services.store_clock.now())
        return self.rooms[code].admit(socket, id)

    async def create_room(self, settings: Settings, address: str | None = None) -> str:
        self.overload.require_time_for_room()
        services, rng = self._services, self._services.rules.rng
        services.space.admit_room(address)
        stored = services.rules.stored_settings(settings)
        keep_ms = services.limits.keep_unused_room_ms
        while True:  # If the code is already in use, another is drawn.
            state = RoomState(code=new_code(rng), settings=stored, step=new_id(rng))
            commit = history.first_commit(state, services.store_clock.now(), rng)
            if await services.retrying_store.create(state.code, commit, keep_ms):
                logger.debug("room %s was made", state.code)
                return state.code

    async def snapshot(self, code: str) -> RoomSnapshot:
        state = (await self._load(code)).state
        return RoomSnapshot(seq=state.seq, state=self._services.view(state))

    async def replay(
        self, code: str, charge: Callable[[int], None] | None = None
    ) -> AsyncIterator[Event]:
        """Yield the events of the room's last finished game.

        Before that, `charge` is called with the number of the game's commits, and may refuse.
        """
        finished = (await self._load(code)).marks.finished
        if finished is None:
            raise Refusal("wrong_phase", "no game has been finished in this room")
        first, last = finished
        if charge:
            charge(last + 1 - first)
        with refusing_damage(code):
            async for event in replay(self._services.retrying_store, code, first, last):
                yield event

    async def _load(self, code: str) -> Replica:
        try:
            with refusing_damage(code):
                replica = await self._services.retrying_store.load(code)
        except NewerFormat as error:
            raise StoreUnavailable(str(error)) from error
        if replica is None:
            raise Refusal("room_not_found", f"there is no room {code}")
        return replica

    def _open(self, code: str) -> None:
        self.rooms[code] = Room(code, self._services, partial(self._on_room_closed, code))

    def _reopen(self, code: str) -> None:
        if not self.draining:
            self._open(code)

    def _on_room_closed(self, code: str, in_doubt: bool) -> None:
        del self.rooms[code]
        if in_doubt:
            self._checks.note_doubt(code)
        if self.draining and not self.rooms:
            self._drained.set()
