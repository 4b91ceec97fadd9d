"""Our own connection classes for uvicorn. This is the only file that leans on uvicorn's insides.

Starlette routes and accepts a socket, and then takes the `Connection` out of its scope. From there
each message goes straight to a callback, stamped as it is read, with no queue or task between.
Sending never blocks, and a client that does not read is cut off, which ASGI has no way to do.
"""

import asyncio
import logging
import socket
from collections.abc import Callable
from functools import partial
from typing import Any, Protocol, cast
from urllib.parse import unquote

import h11
from starlette.types import Message, Scope
from uvicorn import Config
from uvicorn.protocols.http.h11_impl import H11Protocol
from uvicorn.protocols.utils import get_local_addr, get_remote_addr
from uvicorn.server import ServerState
from websockets.http11 import Request, Response
from websockets.server import ServerProtocol

from dinotable.clocks import NodeTime, monotonic_ms
from dinotable.limits import Limits
from dinotable.web.frames import FrameReader, text_frames
from dinotable_protocol.errors import Close

logger = logging.getLogger(__name__)

EXTENSION = "dinotable.connection"

_KERNEL_BUFFER = 64 * 1024  # or the kernel would hold megabytes for a client that does not read
_BURST_IN_GRACE = 4  # times max_unsent_bytes
_MOST_DISCARDED = 32 * 1024 * 1024
_ROUNDS_TO_PING, _ROUNDS_TO_DEAD = 3, 6

Closed = Callable[[str | None], None]  # with the reason, if it was the connection that gave up


class Receiver(Protocol):
    def receive(self, data: bytes, arrived_at: NodeTime, *, binary: bool = False) -> None: ...

    def disconnected(self) -> None: ...


def connection_classes(limits: Limits) -> tuple[Any, Any]:
    """For uvicorn's `http` and `ws`."""
    return partial(HttpConnection, limits), partial(Connection, limits)


async def keep_alive(state: ServerState, limits: Limits) -> None:
    """Silence is counted in rounds, so that a node that was frozen blames nobody for it."""
    while True:
        await asyncio.sleep(limits.dead_ms / 1000 / (_ROUNDS_TO_DEAD + 0.5))
        for connection in list(cast("set[object]", state.connections)):
            if isinstance(connection, Connection):
                connection.count_silence()


class HttpConnection(H11Protocol):
    """Ends a connection that neither finishes its request nor reads its answer."""

    def __init__(self, limits: Limits, **uvicorns: Any) -> None:
        super().__init__(**uvicorns)
        self._patience_s = limits.handshake_ms / 1000
        self._timer = self.loop.call_later(self._patience_s, self._lose_patience)
        self._most_connections = limits.max_sockets + limits.spare_connections

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        if len(self.connections) > self._most_connections:
            transport.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        self._timer.cancel()
        super().connection_lost(exc)

    def handle_websocket_upgrade(self, event: h11.Request) -> None:
        self._timer.cancel()
        super().handle_websocket_upgrade(event)

    def on_response_complete(self) -> None:
        self._wait_anew()
        super().on_response_complete()

    def resume_writing(self) -> None:
        self._wait_anew()
        super().resume_writing()

    def _wait_anew(self) -> None:
        self._timer.cancel()
        self._timer = self.loop.call_later(self._patience_s, self._lose_patience)

    def _lose_patience(self) -> None:
        if self.transport.get_write_buffer_size():
            self.transport.abort()
        elif self.conn.their_state in (h11.IDLE, h11.SEND_BODY) or self.transport.is_closing():
            self.transport.close()
        else:
            self._wait_anew()


class Connection(asyncio.Protocol):
    """One WebSocket."""

    _transport: asyncio.Transport

    def __init__(
        self, limits: Limits, config: Config, server_state: ServerState, app_state: object
    ) -> None:
        self._limits = limits
        self._app = config.loaded_app
        self._server = server_state
        self._protocol = ServerProtocol(max_size=limits.max_message_bytes)
        self._response: Response | None = None
        self._frames: FrameReader | None = None
        self._receiver: Receiver | None = None
        self._closed: Closed | None = None
        self._ended: Callable[[], None] | None = None
        self._drop_reason: str | None = None
        self._closing: asyncio.TimerHandle | None = None
        self._too_slow: asyncio.TimerHandle | None = None
        self._most_in_grace = _BURST_IN_GRACE * limits.max_unsent_bytes
        self._open = False
        self._silent_rounds = 0
        self._discarded = 0

    def attach(self, receiver: Receiver, closed: Closed, ended: Callable[[], None]) -> None:
        """`closed` is called when the talk is over, and `ended` when the client has hung up too."""
        self._receiver, self._closed, self._ended = receiver, closed, ended
        self._frames = FrameReader(self._protocol, self._limits, receiver.receive, self.mark_alive)
        if not self._open:
            self.connection_lost(None)

    # What a room calls

    frame = staticmethod(text_frames)

    def send(self, frames: bytes) -> None:
        if self._open and not self._transport.is_closing():
            self._transport.write(frames)
            if self._too_slow and self._transport.get_write_buffer_size() > self._most_in_grace:
                self._cut_off()

    def close(self, code: int) -> None:
        if self._open:
            self._protocol.fail(code)
            self._flush()

    def mark_alive(self) -> None:
        self._silent_rounds = 0

    # What uvicorn and the event loop call

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._server.connections.add(self)  # type: ignore[arg-type]
        raw = transport.get_extra_info("socket")
        raw.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _KERNEL_BUFFER)
        most = self._limits.max_unsent_bytes
        self._transport.set_write_buffer_limits(high=most, low=most)

    def pause_writing(self) -> None:
        """Others at the table can cause a burst, so a client gets a moment to catch up."""
        grace_s = self._limits.unsent_grace_ms / 1000
        self._too_slow = asyncio.get_running_loop().call_later(grace_s, self._cut_off)

    def resume_writing(self) -> None:
        if self._too_slow:
            self._too_slow.cancel()
        self._too_slow = None

    def data_received(self, data: bytes) -> None:
        if self._open and self._frames:
            if self._frames.feed(data, monotonic_ms()):
                self._flush()
        elif self._response is None and self._closing is None:
            self._handshake(data)
        else:
            # Closing with data unread would reset the connection before our close is seen.
            self._discarded += len(data)
            if self._discarded > _MOST_DISCARDED:
                self._transport.pause_reading()

    def eof_received(self) -> None:
        self._finish()  # the transport would wait for ever to write to a client that does not read

    def connection_lost(self, exc: Exception | None) -> None:
        self._open = False
        self._server.connections.discard(self)
        if self._closing:
            self._closing.cancel()
        self.resume_writing()
        self._detach()
        self._protocol.parser.close()  # the generator and its protocol hold each other
        if ended := self._ended:
            self._ended = None
            ended()

    def shutdown(self) -> None:
        self.close(Close.RESTARTING)
        self._transport.close()

    def count_silence(self) -> None:
        self._silent_rounds += 1
        if self._open and self._silent_rounds >= _ROUNDS_TO_DEAD:
            self._drop_reason = "dead"
            self._protocol.fail(1011, "no answer to pings")
            self._flush()
            self._transport.close()
        elif self._open and self._silent_rounds >= _ROUNDS_TO_PING:
            self._protocol.send_ping(b"")
            self._flush()

    # The handshake

    def _handshake(self, request_head: bytes) -> None:
        self._protocol.receive_data(request_head)
        request = next(iter(self._protocol.events_received()), None)
        if not isinstance(request, Request):
            self._answer(self._protocol.reject(400, "This is not a WebSocket request.\n"))
            return
        self._response = self._protocol.accept(request)
        if self._response.status_code != 101:
            self._answer(self._response)
            return
        task = asyncio.create_task(self._route(self._scope(request)))
        self._server.tasks.add(task)
        task.add_done_callback(self._server.tasks.discard)

    def _scope(self, request: Request) -> Scope:
        path, _, query = request.path.partition("?")
        headers = request.headers.raw_items()
        return {
            "type": "websocket",
            "asgi": {"version": "3.0", "spec_version": "2.4"},
            "scheme": "ws",
            "server": get_local_addr(self._transport),
            "client": get_remote_addr(self._transport),
            "root_path": "",
            "path": unquote(path),
            "query_string": query.encode("latin-1"),
            "headers": [(k.lower().encode("latin-1"), v.encode("latin-1")) for k, v in headers],
            "extensions": {EXTENSION: self},
        }

    async def _route(self, scope: Scope) -> None:
        async def receive() -> Message:
            return {"type": "websocket.connect"}

        async def send(message: Message) -> None:
            accepted = self._response if message["type"] == "websocket.accept" else None
            self._answer(
                accepted or self._protocol.reject(403, "No socket for this path or origin.\n")
            )

        try:
            await self._app(scope, receive, send)
        except Exception:
            logger.exception("a socket could not be routed")
            self._transport.abort()

    def _answer(self, response: Response) -> None:
        if response.status_code == 101:
            self._protocol.send_response(response)
            self._open, self._response = not self._transport.is_closing(), None
            self._flush()
        else:
            self._write(response.serialize())
            self._finish()

    # Writing and ending

    def _write(self, data: bytes) -> None:
        if not self._transport.is_closing():
            self._transport.write(data)

    def _cut_off(self) -> None:
        self._open, self._drop_reason = False, Close.TOO_SLOW.name.lower()
        self._transport.abort()

    def _flush(self) -> None:
        """Send what the library has to say: pongs, a close, and the end of the stream."""
        for data in self._protocol.data_to_send():
            if data:
                self._write(data)
            else:
                self._finish()

    def _finish(self) -> None:
        self._open = False
        if self._closing is None and not self._transport.is_closing():
            loop = asyncio.get_running_loop()
            self._drop_reason = self._drop_reason or (self._frames.fault if self._frames else None)
            self._closing = loop.call_later(self._limits.handshake_ms / 1000, self._transport.abort)
            self._transport.write_eof()
            loop.call_soon(self._detach)

    def _detach(self) -> None:
        receiver, self._receiver, self._frames = self._receiver, None, None
        if receiver:
            receiver.disconnected()
        if closed := self._closed:
            self._closed = None
            closed(self._drop_reason)
