"""Welcomes a socket to a room, with the events that it has missed if it asks for them.

Finding those can take a read of the store, and the room must not wait for that. So the member is
welcomed as far as the room is concerned, while all that it is sent is held back. When the read is
done, the `welcome` goes out, and behind it what was held.
"""

import logging
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import msgspec

from dinotable.journal.history import Change, Replica
from dinotable.journal.missed import events_after, is_on_the_way, read_events_since
from dinotable.room.member import Member
from dinotable.room.request import Request
from dinotable.rules.plain import encode, plain
from dinotable.rules.seats import seat_with_token
from dinotable.rules.state import RoomState
from dinotable.rules.view import plain_view
from dinotable.runtime.services import Services
from dinotable.store.interface import StoreUnavailable
from dinotable_protocol.commands import Resume, Since, Watch
from dinotable_protocol.messages import Welcome

logger = logging.getLogger(__name__)

_REMEMBERED_CHANGES = 32
# A returning crowd is mostly welcomes, so they are built of stand-ins, as events are.
_Welcome: Any = plain(Welcome)

Missed = list[bytes] | None


class _Remembered(NamedTuple):
    before: RoomState
    change: Change
    events: list[bytes]  # These are the change's public events, as they were sent.


class Welcomes:
    def __init__(self, code: str, services: Services) -> None:
        self._code = code
        self._services = services
        # When a node dies, its players come back one by one, and each has missed what the others
        # have done since. So a room remembers its first changes, to spare them the read.
        self._first_changes: list[_Remembered] = []
        self._is_remembering = True
        self._opened_at = services.now()

    def on_commit(self, before: RoomState, change: Change, events: list[bytes]) -> None:
        if self._is_remembering:
            self._first_changes.append(_Remembered(before, change, events))
            del self._first_changes[:-_REMEMBERED_CHANGES]
            self._forget_unless_needed(before)

    def _forget_unless_needed(self, state: RoomState) -> None:
        """They are needed while the room is new here, and some of its players are not here yet."""
        services, node = self._services, self._services.heartbeat.node
        is_new = services.now() - self._opened_at <= services.limits.crowd_grace_ms
        if not (is_new and any(seat.socket and seat.socket.node != node for seat in state.seats)):
            self._first_changes.clear()
            self._is_remembering = False

    def welcome(self, request: Request, member: Member, replica: Replica) -> None:
        state, command = replica.state, request.command
        seat = seat_with_token(state, request.token_hash)
        welcome = partial(self._encode, request, state, seat.player if seat else None)
        since = command.since if isinstance(command, Resume | Watch) else None
        oldest = self._first_changes[0].before if self._first_changes else state
        if not since or not 0 <= state.seq - since.seq <= self._services.limits.max_missed_events:
            member.send_encoded(welcome(None))
        elif since.seq >= oldest.seq:
            member.send_encoded(welcome(self._recall(since, oldest, state)))
        else:
            member.hold_output(welcome(None))
            self._services.spawn(self._welcome_after_read(member, welcome, since, replica))
        member.on_welcomed(seat)
        self._forget_unless_needed(state)

    def _recall(self, since: Since, oldest: RoomState, state: RoomState) -> Missed:
        if not is_on_the_way(since, oldest, [each.change for each in self._first_changes]):
            return None
        events = [event for each in self._first_changes for event in each.events]
        return events_after(since, events, state.seq)

    async def _welcome_after_read(
        self, member: Member, welcome: Callable[[Missed], bytes], since: Since, replica: Replica
    ) -> None:
        services, missed = self._services, None
        try:
            missed = await read_events_since(services.retrying_store, self._code, since, replica)
        except StoreUnavailable as fault:
            logger.debug("room %s: missed events could not be read: %s", self._code, fault.detail)
        except Exception:
            logger.exception("room %s: missed events could not be replayed", self._code)
        member.release_output(welcome(missed))

    def _encode(
        self, request: Request, state: RoomState, player: str | None, missed: Missed
    ) -> bytes:
        """Missed events are left out if they could fill the socket's buffer and get it cut off."""
        services = self._services
        events = b"null" if missed is None else b"[%b]" % b",".join(missed)
        fits = len(events) <= services.limits.max_unsent_bytes // 2
        welcome = _Welcome(
            id=request.command.id,
            seq=state.seq,
            player=player,
            token=request.token,
            state=plain_view(state, services.store_clock.now(), services.rules.games),
            missed=msgspec.Raw(events) if fits else None,
        )
        return encode(welcome)
