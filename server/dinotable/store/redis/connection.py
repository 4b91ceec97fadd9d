"""The interface for the busiest traffic with Redis: appends, and the commits that it publishes.

`direct_connection.py` implements it for a single Redis, and `client_connection.py` for Cluster and
Sentinel. The error handling that they share is also here.
"""

import asyncio
import logging
import re
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from importlib.resources import files
from typing import Protocol, TypeVar

from hiredis import ReplyError
from redis.exceptions import (
    OutOfMemoryError,
    ReadOnlyError,
    RedisClusterException,
    RedisError,
    ResponseError,
)

from dinotable.store.interface import Answer, Receipt, StoreFull, StoreUnavailable

logger = logging.getLogger(__name__)

APPEND = (files("dinotable.store.redis") / "append.lua").read_text()
FAULTS = (RedisError, RedisClusterException, OSError)

T = TypeVar("T")
Arguments = tuple[bytes | str | int, ...]

# A listener is called with a channel and a message that was published on it. The message is None
# when Redis confirms a subscription to the channel, which happens again after every reconnect.
Listener = Callable[[bytes, bytes | None], None]


class Connection(Protocol):
    async def run(self, channels: Collection[bytes]) -> None:
        """Connect, subscribe to `channels`, and pass messages to the listener until disconnected.

        `channels` is the store's live collection, so it may change while this connects. Raises one
        of FAULTS when the connection is lost. Cancelling it disconnects.
        """

    async def close(self) -> None:
        """Stop any tasks and clients that are left after `run` has ended."""

    def append(self, arguments: Arguments, answer: Answer) -> None:
        """Run append.lua, and call `answer` with its receipt or the failure.

        The first of `arguments` is the room's key, and the rest are the script's ARGV.
        """

    def subscribe(self, channel: bytes) -> None: ...

    def unsubscribe(self, channel: bytes) -> None: ...


@contextmanager
def cancellable() -> Iterator[None]:
    """Raise CancelledError on leaving the block if the task was cancelled inside it.

    Wrap calls to redis-py in this. It sends with `asyncio.wait_for`, which in Python 3.11 swallows
    a cancellation that arrives just as the send finishes. A loop around such a call would then
    never stop.
    """
    task = asyncio.current_task()
    assert task is not None
    cancellations_before = task.cancelling()
    try:
        yield
    finally:
        if task.cancelling() > cancellations_before:
            raise asyncio.CancelledError


def is_wrong_type(fault: BaseException) -> bool:
    """Whether a room's key holds something other than a stream, as it does after a stray SET."""
    return "WRONGTYPE" in str(fault)


def answer_to_failed_append(fault: BaseException) -> Receipt | StoreUnavailable:
    return Receipt.NO_ROOM if is_wrong_type(fault) else unavailable(fault)


def call_room(callback: Callable[[T], None], argument: T) -> None:
    """Call a room back. All rooms share the connection, so one's failure must not reach it."""
    try:
        callback(argument)
    except Exception:
        logger.exception("a room has failed on what Redis sent it")


def unavailable(fault: BaseException) -> StoreUnavailable:
    """Turn an error from Redis into the store's own exception, whose text players may see."""
    if isinstance(fault, OutOfMemoryError) or str(fault).startswith("OOM"):
        return StoreFull("Redis is out of memory (its maxmemory setting)")
    if isinstance(fault, ReadOnlyError) or str(fault).startswith("READONLY"):
        return StoreUnavailable("Redis is read-only: it is a replica")
    if type(fault) in (ResponseError, ReplyError):
        return StoreUnavailable(f"Redis: {reason_of(fault)}")
    return StoreUnavailable("Redis cannot be reached", f"Redis: {reason_of(fault)}")


def reason_of(fault: BaseException) -> str:
    """Return the error's text, made safe and fit to show."""
    # Redis quotes the arguments of a command that it does not know. A login's are the password.
    text = str(fault).partition(", with args beginning with")[0]
    # redis-py adds a dump of each sentinel's client.
    return re.sub(r"<redis\..*?> - \S+:? ?", "", text) or type(fault).__name__
