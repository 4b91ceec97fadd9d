"""The one object through which a room reaches everything outside itself."""

import asyncio
from collections.abc import Coroutine
from dataclasses import dataclass, field
from random import Random
from typing import Any

from dinotable.clocks import NodeClock, StoreClock
from dinotable.journal.retrying_store import RetryingStore
from dinotable.limits import Limits
from dinotable.rules.draft import RulesContext
from dinotable.rules.state import RoomState
from dinotable.rules.view import view
from dinotable.runtime.heartbeat import Heartbeat
from dinotable.runtime.meter import Meter
from dinotable.store.interface import Store
from dinotable_protocol.state import State


@dataclass(frozen=True, slots=True)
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

    def view(self, state: RoomState) -> State:
        """Return what players may see of this state now."""
        return view(state, self.store_clock.now(), self.rules.games)

    def spawn(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        """Start a task that the node cancels and awaits when it stops."""
        task = asyncio.create_task(work)
        self.tasks.add(task)
        task.add_done_callback(self.tasks.discard)
        return task
