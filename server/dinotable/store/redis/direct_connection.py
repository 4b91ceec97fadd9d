"""The connection to a single Redis, which bypasses redis-py for speed.

Through redis-py, an append and the message that it publishes cost more than all the rest of a grab.
So this module writes commands straight to an asyncio transport, and parses the replies with
hiredis. It speaks RESP3, the version of Redis's protocol in which one connection can both run
commands and receive pub/sub messages. An append's reply and its published commit therefore arrive
in one read, and no task has to wake up for either.

Replies carry no ids. Redis answers commands in order, so each reply belongs to the oldest callback
in a queue. Pub/sub messages, and the confirmations of SUBSCRIBE and UNSUBSCRIBE, arrive as
"pushes", which are not replies and take nothing from that queue.

This is the only file that depends on redis-py's connection objects. It makes one, never connects
it, and reads the address, the password and the TLS context from it.
"""

import asyncio
import hashlib
from collections import deque
from collections.abc import Collection
from typing import Any, cast

import hiredis
from hiredis.hiredis import PushNotification
from redis.asyncio import Redis
from redis.asyncio.connection import SSLConnection, UnixDomainSocketConnection

from dinotable.store.interface import Answer, Receipt, StoreUnavailable
from dinotable.store.redis.connection import (
    APPEND,
    Arguments,
    Listener,
    answer_to_failed_append,
    call_room,
    reason_of,
)

_APPEND_SHA = hashlib.sha1(APPEND.encode()).hexdigest()
_RUN_APPEND = (b"EVALSHA", _APPEND_SHA.encode(), b"1")
_RECEIPTS = tuple(Receipt)
# Only a write gets these errors, so they belong to the oldest append that awaits its reply. So does
# an error that names the script. Any other could be for a SUBSCRIBE, which is not in the queue, and
# so ends the connection.
_REFUSED_WRITES = ("OOM", "READONLY", "MISCONF", "NOREPLICAS")


class DirectConnection:
    def __init__(self, client: Redis, listener: Listener) -> None:
        self._settings: Any = client.connection_pool.make_connection()  # type: ignore[no-untyped-call]
        self._listener = listener
        self._protocol: _RespProtocol | None = None

    async def run(self, channels: Collection[bytes]) -> None:
        settings, protocol = self._settings, _RespProtocol(self._listener)
        transport = await self._connect(protocol)
        try:
            login = ("AUTH", settings.username or "default", settings.password or "")
            logs_in = settings.username or settings.password
            protocol.send(("HELLO", 3, *(login if logs_in else ())), None)
            if settings.db:
                protocol.send(("SELECT", settings.db), None)
            protocol.send(("SCRIPT", "LOAD", APPEND), None)
            self._protocol = protocol
            for channel in channels:
                self.subscribe(channel)
            raise ConnectionError(await protocol.lost)
        finally:
            self._protocol = None
            transport.abort()

    async def close(self) -> None:
        """Do nothing, because `run` cleans up after itself."""

    async def _connect(self, protocol: "_RespProtocol") -> asyncio.Transport:
        loop, settings = asyncio.get_running_loop(), self._settings
        async with asyncio.timeout(settings.socket_connect_timeout):
            if isinstance(settings, UnixDomainSocketConnection):
                await loop.create_unix_connection(lambda: protocol, settings.path)
            else:
                tls = settings.ssl_context.get() if isinstance(settings, SSLConnection) else None
                host, port = settings.host, settings.port
                await loop.create_connection(lambda: protocol, host, port, ssl=tls)
        return protocol.transport

    def append(self, arguments: Arguments, answer: Answer) -> None:
        if self._protocol:
            self._protocol.send(_RUN_APPEND + arguments, answer)
        else:
            asyncio.get_running_loop().call_soon(answer, StoreUnavailable("Redis: not connected"))

    def subscribe(self, channel: bytes) -> None:
        if self._protocol:
            self._protocol.write(("SUBSCRIBE", channel))

    def unsubscribe(self, channel: bytes) -> None:
        if self._protocol:
            self._protocol.write(("UNSUBSCRIBE", channel))


class _RespProtocol(asyncio.Protocol):
    """One open connection. When it fails, the future `lost` gets the reason as its result."""

    transport: asyncio.Transport

    def __init__(self, listener: Listener) -> None:
        self._loop = asyncio.get_running_loop()
        self.lost: asyncio.Future[str] = self._loop.create_future()
        self._unsent = bytearray()
        self._listener = listener
        self._reader = hiredis.Reader(notEnoughData=...)
        # There is one entry for each reply still to come. Setup commands such as HELLO have None.
        self._answers: deque[Answer | None] = deque()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)

    def connection_lost(self, exc: Exception | None) -> None:
        self._fail(str(exc or "the connection was closed"))

    def write(self, command: Arguments) -> None:
        """Write a command without queueing a callback. Only (UN)SUBSCRIBE needs none."""
        if not self._unsent:
            self._loop.call_soon(self._flush)
        self._unsent += hiredis.pack_command(command)  # type: ignore[arg-type]

    def _flush(self) -> None:
        """All the commands of one turn of the event loop go to Redis in one write."""
        unsent, self._unsent = self._unsent, bytearray()
        if not self.transport.is_closing():
            self.transport.write(unsent)

    def send(self, command: Arguments, answer: Answer | None) -> None:
        """Write a command, and queue `answer` for its reply."""
        if answer and self.lost.done():
            asyncio.get_running_loop().call_soon(answer, StoreUnavailable("Redis: not connected"))
        else:
            self._answers.append(answer)
            self.write(command)

    def data_received(self, data: bytes) -> None:
        self._reader.feed(data)
        while not self.lost.done():
            reply = self._reader.gets()
            if reply is ...:
                return  # The reader has no complete reply left.
            if type(reply) is PushNotification:
                if reply[0] == b"message":
                    self._listener(reply[1], reply[2])
                elif reply[0] == b"subscribe":
                    self._listener(reply[1], None)
            elif isinstance(reply, hiredis.ReplyError):
                self._on_error_reply(reply)
            else:
                self._on_reply(reply)

    def _on_reply(self, reply: Any) -> None:
        answer = self._answers.popleft()
        if answer:
            call_room(answer, _RECEIPTS[reply])
        elif isinstance(reply, dict) and reply.get(b"mode") in (b"cluster", b"sentinel"):
            # The reply to HELLO shows that the operator gave the wrong kind of URL.
            mode = reply[b"mode"].decode()
            self._fail(f"it runs in {mode} mode, so its URL begins with redis+{mode}://")

    def _on_error_reply(self, error: Exception) -> None:
        answer = self._answers[0] if self._answers else None
        if answer and (str(error).startswith(_REFUSED_WRITES) or _APPEND_SHA in str(error)):
            self._answers.popleft()
            call_room(answer, answer_to_failed_append(error))
        else:
            # This also mends NOSCRIPT, because the next connection loads the script again.
            self._fail(reason_of(error))

    def _fail(self, reason: str) -> None:
        if not self.lost.done():
            self.lost.set_result(reason)
        while self._answers:
            answer = self._answers.popleft()
            if answer:
                call_room(answer, StoreUnavailable(f"Redis: {reason}"))
