"""Keeps the rooms' logs in Redis.

Each room has one key, a stream with an entry for each commit. The script append.lua adds a commit
only if its parent is the stream's last entry, and then publishes it on a channel with the same name
as the key. Redis runs a script atomically, so when two nodes append at once, one succeeds and the
other gets a conflict. A commit that is sent twice is stored once, and both tries get the receipt
STORED.

A node talks to Redis in two ways. Appends and published commits are most of the traffic, and go
through a `Connection`. Reads and heartbeats go through an ordinary redis-py client.

Pub/sub does not keep messages for a subscriber that is disconnected. So whenever Redis confirms a
subscription, the room's follower is called with None, which means that it may have missed commits
and should read the log.

A pub/sub connection can also die without any error, and then looks just like a quiet one. To notice
that, each node subscribes to a channel of its own, and each of its heartbeats publishes an empty
message there. If several heartbeats succeed and none of these echoes arrives, the node reconnects.
"""

import asyncio
import logging
import secrets
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager
from importlib.resources import files
from typing import Any

from redis.asyncio import RedisCluster
from redis.exceptions import ReadOnlyError

from dinotable.store.interface import Answer, Beat, Commit, Follower, Trim
from dinotable.store.redis.address import RedisAddress, client_for
from dinotable.store.redis.client_connection import ClusterConnection, SentinelConnection
from dinotable.store.redis.connection import (
    FAULTS,
    Arguments,
    Connection,
    cancellable,
    reason_of,
    unavailable,
)
from dinotable.store.redis.direct_connection import DirectConnection

logger = logging.getLogger(__name__)

_BEAT = (files("dinotable.store.redis") / "beat.lua").read_text()
_KEEP_BEATS_MS = 60_000
_MOST_BEATS_WITHOUT_ECHO = 3
_READS_AT_ONCE = 24  # A redis-py pool raises, and does not wait, when it has no connection left.
_RECONNECT_S = 0.1


class RedisStore:
    """The `Store` of one node. A node opens a room only once, so each room has one follower."""

    def __init__(self, address: RedisAddress, prefix: str, timeout_ms: int) -> None:
        client = client_for(address, timeout_ms / 1000)
        self._client: Any = client
        self._prefix = prefix
        self._read_slots = asyncio.Semaphore(_READS_AT_ONCE)
        self._connection: Connection
        if isinstance(client, RedisCluster):
            self._connection = ClusterConnection(client, self._on_message)
        elif address.service:
            self._connection = SentinelConnection(client, self._on_message)
        else:
            self._connection = DirectConnection(client, self._on_message)
        self._own_channel = f"{prefix}node:{secrets.token_hex(8)}".encode()
        self._followers: dict[bytes, Follower] = {self._own_channel: lambda _: None}
        self._connected = False
        self._beats_without_echo = 0
        self._met_replica = False
        self._listening: asyncio.Task[None] | None = None

    async def open(self) -> None:
        with _as_store_errors():
            await self._client.ping()
            self._first_try: asyncio.Future[None] = asyncio.get_running_loop().create_future()
            self._listening = asyncio.create_task(self._stay_connected())
            await self._first_try

    async def close(self) -> None:
        await self._stop_listening()
        await self._connection.close()
        await self._client.aclose()

    def append(
        self, code: str, commit: Commit, keep_ms: int, trim: Trim | None, answer: Answer
    ) -> None:
        arguments: Arguments = (self._key(code), *commit, keep_ms)
        if trim:
            arguments += (trim.before, trim.gap[0], trim.gap[-1]) if trim.gap else (trim.before,)
        self._connection.append(arguments, answer)

    async def read(self, code: str, first: int, count: int) -> list[Commit]:
        async with self._limited_read():
            return _commits(await self._client.xrange(self._key(code), first, "+", count))

    async def latest(self, code: str, count: int) -> list[Commit]:
        async with self._limited_read():
            return _commits(await self._client.xrevrange(self._key(code), count=count))[::-1]

    async def heads(self, codes: Sequence[str]) -> list[str | None]:
        async with self._limited_read():
            pipeline = self._client.pipeline(transaction=False)
            for code in codes:
                pipeline.xrevrange(self._key(code), count=1)
            return [found[0][0].decode() if found else None for found in await pipeline.execute()]

    def follow(self, code: str, follower: Follower) -> None:
        self._followers[self._key(code)] = follower
        self._connection.subscribe(self._key(code))

    def unfollow(self, code: str, follower: Follower) -> None:
        del self._followers[self._key(code)]
        self._connection.unsubscribe(self._key(code))

    async def beat(self, node: str) -> Beat:
        # A heartbeat does not queue with reads, or a rush of them would make the node seem dead.
        with _as_store_errors():
            try:
                seconds, micros, nodes = await self._client.eval(
                    _BEAT, 1, f"{self._prefix}nodes", node, self._own_channel, _KEEP_BEATS_MS
                )
            except ReadOnlyError:
                await self._leave_replica()
                raise
        self._beats_without_echo += 1
        if self._met_replica:
            await self._reconnect("the address has a new master")
        elif self._beats_without_echo > _MOST_BEATS_WITHOUT_ECHO:
            await self._reconnect("pub/sub has gone silent")
        beats = {name.decode(): float(at) for name, at in zip(nodes[::2], nodes[1::2], strict=True)}
        return Beat(int(seconds) * 1000 + int(micros) / 1000, beats)

    def _key(self, code: str) -> bytes:
        return f"{self._prefix}room:{{{code}}}".encode()

    @asynccontextmanager
    async def _limited_read(self) -> AsyncIterator[None]:
        async with self._read_slots:
            with _as_store_errors():
                yield

    def _on_message(self, channel: bytes, message: bytes | None) -> None:
        if channel == self._own_channel:
            self._connected, self._beats_without_echo = True, 0
            if not self._first_try.done():
                self._first_try.set_result(None)
            return
        follower = self._followers.get(channel)
        if follower is None:
            return
        if message is None:
            follower(None)
        else:
            id, parent, body = message.split(b" ", 2)
            follower(Commit(id.decode(), parent.decode(), body))

    async def _stay_connected(self) -> None:
        while True:
            try:
                with cancellable():
                    await self._connection.run(self._followers)
            except FAULTS as fault:
                if self._connected:
                    logger.warning("the connection to Redis was lost: %s", reason_of(fault))
                elif not self._first_try.done():
                    self._first_try.set_exception(fault)
                self._connected = False
            await asyncio.sleep(_RECONNECT_S)

    async def _stop_listening(self) -> None:
        if self._listening:
            self._listening.cancel()
            await asyncio.wait([self._listening])

    async def _reconnect(self, why: str) -> None:
        logger.warning("%s, so the node connects again", why)
        await self._stop_listening()
        self._beats_without_echo, self._met_replica = 0, False
        self._listening = asyncio.create_task(self._stay_connected())

    async def _leave_replica(self) -> None:
        """Drop the idle connections, because the Redis that they reach has become a replica.

        A hosted Redis fails over by pointing its host name at the new master, so only new
        connections get there. `beat` reconnects the `Connection` too, once a heartbeat has
        succeeded again.
        """
        if not isinstance(self._client, RedisCluster):
            self._met_replica = True
            await self._client.connection_pool.disconnect(inuse_connections=False)


@contextmanager
def _as_store_errors() -> Iterator[None]:
    """Raise StoreUnavailable in place of any error from redis-py or the network."""
    try:
        with cancellable():
            yield
    except FAULTS as fault:
        raise unavailable(fault) from fault


def _commits(entries: list[tuple[bytes, dict[bytes, bytes]]]) -> list[Commit]:
    return [Commit(id.decode(), entry[b"parent"].decode(), entry[b"body"]) for id, entry in entries]
