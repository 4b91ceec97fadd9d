"""What a room needs of a WebSocket."""

from collections.abc import Sequence
from typing import Protocol


class Socket(Protocol):
    """A member's WebSocket. Nothing here blocks, raises or calls back, even once it is closed."""

    def frame(self, messages: Sequence[bytes]) -> bytes:
        """Return the messages as they go on the wire. The result is the same for every socket."""

    def send(self, frames: bytes) -> None: ...

    def close(self, code: int) -> None: ...

    def mark_alive(self) -> None:
        """The client has answered a ping."""


class HeldSocket:
    """Stands in for a socket whose first message is not ready, and keeps what is to follow it.

    If the socket is closed first, or more than `most_bytes` pile up, it stops waiting and sends the
    `fallback` in place of that message.
    """

    def __init__(self, socket: Socket, fallback: bytes, most_bytes: int) -> None:
        self.socket = socket
        self._fallback = fallback
        self._most_bytes = most_bytes
        self._held: bytearray | None = bytearray()

    def release(self, first: bytes) -> None:
        if self._held is not None:
            self.socket.send(self.socket.frame([first]) + self._held)
        self._held = None

    def frame(self, messages: Sequence[bytes]) -> bytes:
        return self.socket.frame(messages)

    def send(self, frames: bytes) -> None:
        if self._held is None:
            self.socket.send(frames)
            return
        self._held += frames
        if len(self._held) > self._most_bytes:
            self.release(self._fallback)

    def close(self, code: int) -> None:
        self.release(self._fallback)
        self.socket.close(code)

    def mark_alive(self) -> None:
        self.socket.mark_alive()
