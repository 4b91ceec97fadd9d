"""The one object through which a room reaches everything outside itself."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from dataclasses import dataclass, field
from functools import cached_property
from random import Random
from typing import Any

from dinotable.clocks import NodeClock, StoreClock
from dinotable.journal.retrying_store import RetryingStore
from dinotable.limits import Limits
from dinotable.rules.draft import RulesContext
from dinotable.rules.state import RoomState
from dinotable.rules.view import view
from dinotable.runtime.admission import Admission
from dinotable.runtime.backlog import Backlog
from dinotable.runtime.batches import Batches
from dinotable.runtime.heartbeat import Heartbeat
from dinotable.runtime.meter import Meter
from dinotable.runtime.packer import Packer
from dinotable.runtime.pings import Pings
from dinotable.runtime.space import Space
from dinotable.runtime.watchdog import Watchdog
from dinotable.store.interface import Store, StoreUnavailable
from dinotable_protocol.state import State

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Services:
    limits: Limits
    now: NodeClock
    store_clock: StoreClock
    rules: RulesContext
    store: Store
    retrying_store: RetryingStore
    heartbeat: Heartbeat
    meter: Meter
    # Tokens and steps need the system's slow, secure generator. A commit's id is no secret.
    commit_rng: Random
    tasks: set[asyncio.Task[None]] = field(default_factory=set)

    @cached_property
    def pings(self) -> Pings:
        return Pings(self.now, self.limits.ping_ms, self.rules.rng)

    @cached_property
    def space(self) -> Space:
        return Space(self.store, self.limits, self.now, self.meter)

    @cached_property
    def packer(self) -> Packer:
        return Packer(self.store, self.limits, self.now)

    @cached_property
    def backlog(self) -> Backlog:
        return Backlog(self.now, self.limits.backlog_slice_ms, self.limits.backlog_yield_ms)

    @cached_property
    def batches(self) -> Batches:
        return Batches(self.limits.batch_ms)

    @cached_property
    def watchdog(self) -> Watchdog:
        return Watchdog(self.now)

    @cached_property
    def admission(self) -> Admission:
        return Admission(self.now, self.limits)

    @cached_property
    def grabs(self) -> frozenset[type]:
        """The commands that are timed in some game's race."""
        return frozenset(grab for game in self.rules.games.values() for grab in game.race.GRABS)

    def view(self, state: RoomState) -> State:
        """Return what players may see of this state now."""
        return view(state, self.store_clock.now(), self.rules.games)

    def spawn(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        """Start a task that the node cancels and awaits when it stops. A failure is logged."""
        task = asyncio.create_task(work, name=repr(work))
        self.tasks.add(task)
        task.add_done_callback(self._on_task_done)
        return task

    def repeat(self, work: Callable[[], Awaitable[None]], pause_ms: float) -> None:
        """Do some work after every pause, until the node stops. No failure ends that."""

        async def keep_working() -> None:
            while True:
                await asyncio.sleep(pause_ms / 1000)
                try:
                    await work()
                except StoreUnavailable as fault:
                    logger.debug("%s waits for the store: %s", work.__qualname__, fault.detail)
                except Exception:
                    logger.exception("%s has failed, and will run again", work.__qualname__)

        self.spawn(keep_working())

    def _on_task_done(self, task: asyncio.Task[None]) -> None:
        self.tasks.discard(task)
        if not task.cancelled() and task.exception():
            logger.error("the task %s has failed", task.get_name(), exc_info=task.exception())
