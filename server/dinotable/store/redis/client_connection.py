"""The connections to Cluster and Sentinel. They use redis-py, which finds the masters."""

import asyncio
import logging
from collections.abc import Collection
from typing import Any

from redis.asyncio import Redis, RedisCluster

from dinotable.store.interface import Answer, Receipt
from dinotable.store.redis.connection import (
    APPEND,
    FAULTS,
    Arguments,
    Listener,
    answer_to_failed_append,
    call_room,
    cancellable,
    reason_of,
)

logger = logging.getLogger(__name__)

_ASK_SENTINELS_S = 0.25


class _ClientConnection:
    """Sends appends and listens to pub/sub through a redis-py client.

    Each shard has its own queue of appends and its own task to send them, and pub/sub has another
    task. A shard that stops answering therefore delays no other.
    """

    def __init__(self, client: Redis | RedisCluster, listener: Listener) -> None:
        self._client: Any = client
        self._listener = listener
        self._unsent: dict[str, list[tuple[Arguments, Answer]]] = {}  # by shard
        self._senders: dict[str, asyncio.Task[None]] = {}
        self._channels_changed = asyncio.Event()

    async def _pubsub(self) -> Any:
        return self._client.pubsub()

    def _shard_of(self, key: object) -> str:
        return "master"

    async def _watch_for_failover(self) -> None:
        """Run alongside the listener, and raise one of FAULTS if it has to reconnect."""

    async def run(self, channels: Collection[bytes]) -> None:
        try:
            async with await self._pubsub() as pubsub, asyncio.TaskGroup() as tasks:
                subscribed = set(channels)
                with cancellable():
                    await pubsub.subscribe(*subscribed)
                tasks.create_task(self._keep_subscribed(pubsub, subscribed, channels))
                tasks.create_task(self._watch_for_failover())
                await self._listen(pubsub)
        except* FAULTS as faults:
            raise faults.exceptions[0] from None

    async def close(self) -> None:
        senders = list(self._senders.values())
        if senders:
            for sender in senders:
                sender.cancel()
            await asyncio.wait(senders)

    def append(self, arguments: Arguments, answer: Answer) -> None:
        shard = self._shard_of(arguments[0])
        self._unsent.setdefault(shard, []).append((arguments, answer))
        if shard not in self._senders or self._senders[shard].done():
            self._senders[shard] = asyncio.create_task(self._send_appends(shard))

    def subscribe(self, channel: bytes) -> None:
        self._channels_changed.set()

    unsubscribe = subscribe

    async def _send_appends(self, shard: str) -> None:
        """Send a shard's queue in pipelines. One round trip for each append would fall behind."""
        while shard in self._unsent:
            batch = self._unsent.pop(shard)
            pipeline = self._client.pipeline(transaction=False)
            for arguments, _ in batch:
                # EVALSHA would fail on a shard that lacks the script, because a Cluster pipeline
                # does not load it again. So the whole script goes with every append.
                pipeline.execute_command("EVAL", APPEND, 1, *arguments)
            try:
                with cancellable():
                    replies = await pipeline.execute(raise_on_error=False)
            except FAULTS as fault:
                replies = [fault] * len(batch)
            except Exception as error:
                logger.exception("appends could not be sent to Redis")
                replies = [error] * len(batch)
            for (_, answer), reply in zip(batch, replies, strict=True):
                failed = isinstance(reply, Exception)
                call_room(answer, answer_to_failed_append(reply) if failed else Receipt(reply))

    async def _keep_subscribed(
        self, pubsub: Any, subscribed: set[bytes], channels: Collection[bytes]
    ) -> None:
        """Bring the subscriptions up to date whenever the store changes `channels`."""
        while await self._channels_changed.wait():
            self._channels_changed.clear()
            wanted = set(channels)
            added, removed = wanted - subscribed, subscribed - wanted
            with cancellable():
                if added:
                    await pubsub.subscribe(*added)
                if removed:
                    await pubsub.unsubscribe(*removed)
            subscribed = wanted

    async def _listen(self, pubsub: Any) -> None:
        while True:
            with cancellable():
                message = await pubsub.get_message(timeout=1)
            match message:
                case {"type": "message", "channel": channel, "data": data}:
                    self._listener(channel, data)
                case {"type": "subscribe", "channel": channel}:
                    self._listener(channel, None)


class ClusterConnection(_ClientConnection):
    async def _pubsub(self) -> Any:
        with cancellable():
            await self._client.initialize()
        # A published message reaches every Cluster node, so we can listen at any of them. A random
        # choice means that if this one is down, the next try will probably pick another.
        return self._client.pubsub(self._client.get_random_node())

    def _shard_of(self, key: object) -> str:
        try:
            return str(self._client.get_node_from_key(key).name)
        except FAULTS:
            # The append is sent all the same, which makes redis-py look up the shards again.
            return "unknown"


class SentinelConnection(_ClientConnection):
    async def close(self) -> None:
        await super().close()
        await self._client.connection_pool.sentinel_manager.aclose()

    async def _watch_for_failover(self) -> None:
        """Poll the sentinels, and raise ConnectionError once they name another master.

        We cannot wait for the old master to report an error. It may hang, or it may accept writes
        for some seconds and then lose them all.
        """
        pool = self._client.connection_pool
        master = pool.master_address
        while pool.master_address == master:
            await asyncio.sleep(_ASK_SENTINELS_S)
            try:
                with cancellable():
                    await pool.get_master_address()
            except FAULTS as fault:
                logger.debug("the last master stays: %s", reason_of(fault))
        # Cancel the senders. Their appends get no answer, so the rooms will send them again.
        await super().close()
        await pool.disconnect()
        raise ConnectionError("Sentinel has promoted {}:{}".format(*pool.master_address))
