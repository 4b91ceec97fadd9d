"""Makes and reads rooms in the store, trying again after a fault. It needs no live room."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import TypeVar

from dinotable.journal import history
from dinotable.journal.history import CHECKPOINT_EVERY, BrokenChain, Replica
from dinotable.store.interface import Commit, Receipt, Store, StoreFull, StoreUnavailable

T = TypeVar("T")

RETRY_MS = 50
_PAGE = 500


class RetryingStore:
    """Every coroutine raises StoreUnavailable once the store has failed for `timeout_ms`."""

    def __init__(self, store: Store, timeout_ms: int) -> None:
        self._store = store
        self._timeout_ms = timeout_ms

    async def create(self, code: str, commit: Commit, keep_ms: int) -> bool:
        """Store a room's first commit. Return False if the code is in use."""

        async def append() -> Receipt:
            answers: asyncio.Queue[Receipt | StoreUnavailable] = asyncio.Queue()
            self._store.append(code, commit, keep_ms, None, answers.put_nowait)
            answer = await answers.get()
            if isinstance(answer, StoreUnavailable):
                raise answer
            return answer

        return await self._retry(append) is Receipt.STORED

    async def load(self, code: str) -> Replica | None:
        commits = await self._retry(self._store.latest, code, CHECKPOINT_EVERY)
        if not commits:
            return None
        replica = history.load(commits)
        if replica is None:
            raise BrokenChain(f"room {code} has no checkpoint")
        return None if replica.state.deleted else replica

    async def read(self, code: str, first: int, last: int | None = None) -> list[Commit]:
        """Return the commits from number `first`, to `last` or the end."""
        commits: list[Commit] = []
        while True:
            count = _PAGE if last is None else min(_PAGE, last + 1 - first)
            page = await self._retry(self._store.read, code, first, count) if count else []
            commits += page
            if len(page) < _PAGE:
                return commits
            first += _PAGE

    async def heads(self, codes: list[str]) -> list[str | None]:
        return await self._retry(self._store.heads, codes)

    async def _retry(self, call: Callable[..., Awaitable[T]], *arguments: object) -> T:
        fault = no_answer(self._timeout_ms)
        try:
            async with asyncio.timeout(self._timeout_ms / 1000):
                while True:
                    try:
                        return await call(*arguments)
                    except StoreFull:
                        raise
                    except StoreUnavailable as error:
                        fault = error
                    await asyncio.sleep(RETRY_MS / 1000)
        except TimeoutError:
            raise fault from None


def no_answer(timeout_ms: int) -> StoreUnavailable:
    return StoreUnavailable(f"the store did not answer in {timeout_ms} ms (--store-timeout-ms)")
