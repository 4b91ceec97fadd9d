"""Everybody who is connected to a room on this node, and the messages that they are sent."""

from collections.abc import Sequence

from dinotable.journal.history import Replica
from dinotable.room.member import Member
from dinotable.room.request import ENTRIES, Request
from dinotable.room.welcomes import Welcomes
from dinotable.rules.plain import encode
from dinotable.rules.state import RoomState, SocketId
from dinotable.runtime.services import Services
from dinotable_protocol.commands import Leave, Sync
from dinotable_protocol.errors import Close, Refusal
from dinotable_protocol.messages import Error, Snapshot


class Audience:
    def __init__(self, services: Services, welcomes: Welcomes) -> None:
        self.members: dict[SocketId | None, Member] = {}
        self._services = services
        self._welcomes = welcomes

    def add(self, member: Member) -> Member:
        self.members[member.sender.socket] = member
        return member

    def remove(self, member: Member) -> None:
        del self.members[member.sender.socket]

    def players(self) -> list[Member]:
        return [member for member in self.members.values() if member.sender.player]

    def require_space_to_watch(self) -> None:
        most = self._services.limits.max_watchers
        if sum(member.sender.watching for member in self.members.values()) >= most:
            raise Refusal("room_full", f"the room has {most} watchers (--max-watchers)")

    def broadcast(self, events: Sequence[bytes], replica: Replica, request: Request | None) -> None:
        """Send events to every member, and answer the request that caused them, if there is one.

        Its sender gets the events and the answer in one write, which saves a system call.
        """
        asker, frames = request.asker if request else None, b""
        if events:
            for member in self.members.values():
                frames = frames or member.socket.frame(events)
                if member.welcomed and member is not asker:
                    member.socket.send(frames)
        if request is None or type(asker) is not Member:
            return
        if request.refusal:
            if frames:
                asker.socket.send(frames)
            self.refuse(request, request.refusal)
        else:
            self._count_answer(request, asker)
            self._services.meter.answered("ok")
            self._answer(request, asker, frames if asker.welcomed else b"", replica)

    def refuse(self, request: Request, refusal: Refusal) -> None:
        member = request.asker
        if isinstance(member, Member):
            self._count_answer(request, member)
            member.refuse(refusal, request.command.id)

    def close_unseated(self, state: RoomState) -> None:
        """Close the sockets whose seats were removed, or were taken by a newer socket."""
        for member in self.players():
            seat = state.seat(member.sender.player)
            if seat is None:
                member.close(Close.REMOVED)
            elif seat.socket != member.sender.socket:
                member.close(Close.TAKEN_OVER)

    def close_all(self, close: Close, refusal: Refusal | None) -> None:
        for member in list(self.members.values()):
            if refusal:
                member.send(Error.of(refusal))
            member.close(close)

    def _count_answer(self, request: Request, member: Member) -> None:
        member.on_answered(request.command)
        if request.timing:
            self._services.meter.grab_decided(self._services.now() - request.arrived_at)

    def _answer(self, request: Request, member: Member, events: bytes, replica: Replica) -> None:
        kind, id, state = type(request.command), request.command.id, replica.state
        if kind in ENTRIES:
            if events:  # The socket was watching, and has now taken a seat.
                member.socket.send(events)
            self._welcomes.welcome(request, member, replica)
        elif kind is Sync:
            seen = self._services.view(state)
            member.send(Snapshot(id=id, seq=state.seq, state=seen))
        elif id is not None:
            # This is the model `Ok`. Every grab gets one, so its validation is skipped.
            ok = encode({"type": "ok", "id": id, "seq": state.seq})
            member.socket.send(events + member.socket.frame((ok,)))
        elif events:
            member.socket.send(events)
        if kind is Leave:
            member.close(Close.LEFT)
