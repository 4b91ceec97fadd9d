"""The two background loops that look over a node's rooms."""

import asyncio
from collections.abc import Callable, Iterator, Mapping

from dinotable.clocks import NodeTime
from dinotable.journal.format import NewerFormat
from dinotable.journal.history import Replica
from dinotable.room.log import READY
from dinotable.room.room import Room
from dinotable.room.timers import has_player_at
from dinotable.runtime.damage import refusing_damage
from dinotable.runtime.services import Services
from dinotable_protocol.errors import Refusal

_ROOMS_AT_ONCE = 100  # No more rooms than this are looked at in one turn of the event loop.
_LOOKS_IN_A_CHECK = 3  # A room is then compared at most a third of `check_ms` late.


class Checks:
    def __init__(
        self, services: Services, rooms: Mapping[str, Room], reopen: Callable[[str], None]
    ) -> None:
        self._services = services
        self._rooms = rooms
        self._reopen = reopen
        self._in_doubt: dict[str, NodeTime] = {}  # When to look at each of these rooms again.

    def start(self) -> None:
        limits = self._services.limits
        self._services.repeat(self._beat, limits.heartbeat_ms)
        self._services.repeat(self._check, limits.check_ms / _LOOKS_IN_A_CHECK)

    def note_doubt(self, code: str) -> None:
        """A room has closed without knowing whether its log seats a player at this node."""
        self._in_doubt[code] = self._services.now() + self._services.limits.store_timeout_ms

    async def _beat(self) -> None:
        heartbeat = self._services.heartbeat
        await heartbeat.beat()
        if heartbeat.has_news:
            await self._wake_rooms()

    async def _wake_rooms(self) -> None:
        for rooms in _in_batches(list(self._rooms.values())):
            for room in rooms:
                room.look_again()
            await asyncio.sleep(0)

    async def _check(self) -> None:
        await self._compare_quiet_rooms()
        await self._resolve_doubts()

    async def _compare_quiet_rooms(self) -> None:
        """Pub/sub can lose a room's last commit, and it never says that a room has expired."""
        services = self._services
        since = services.now() - services.limits.check_ms
        ready = (room for room in self._rooms.values() if room.log.state is READY)
        for rooms in _in_batches([room for room in ready if room.log.current_at <= since]):
            heads = await services.retrying_store.heads([room.code for room in rooms])
            for room, head in zip(rooms, heads, strict=True):
                room.log.compare(head)

    async def _resolve_doubts(self) -> None:
        """Reopen a room whose log seats a player here, so that its timers mark them as away."""
        services = self._services
        for code in [code for code, at in self._in_doubt.items() if at <= services.now()]:
            replica = await self._load_if_readable(code)
            if not replica or not has_player_at(replica.state, services.heartbeat.node):
                del self._in_doubt[code]
            elif code not in self._rooms:
                self._reopen(code)
            elif self._rooms[code].log.is_loaded:
                del self._in_doubt[code]

    async def _load_if_readable(self, code: str) -> Replica | None:
        """Nothing can be done for a room that cannot be read, but it must not end the checks."""
        try:
            with refusing_damage(code):
                return await self._services.retrying_store.load(code)
        except (NewerFormat, Refusal):
            return None


def _in_batches(rooms: list[Room]) -> Iterator[list[Room]]:
    return (rooms[n : n + _ROOMS_AT_ONCE] for n in range(0, len(rooms), _ROOMS_AT_ONCE))
