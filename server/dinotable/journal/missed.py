"""Finds the events that a returning client has missed, exactly as they were first sent.

A commit holds no `seq` and no public state. Both come from replaying it, so the search goes back to
a checkpoint from before the client's last event, and replays from there.
"""

from collections.abc import Iterable
from typing import cast

from dinotable.games import GAMES
from dinotable.journal import history
from dinotable.journal.format import decode
from dinotable.journal.history import Change, Replica
from dinotable.journal.retrying_store import RetryingStore
from dinotable.rules.state import RoomState
from dinotable.rules.view import EventFields, public_fields
from dinotable.store.interface import Commit, number_of
from dinotable_protocol.commands import Since


def events_since(
    since: Since, start: RoomState, changes: Iterable[Change]
) -> list[EventFields] | None:
    """Return the events of `changes` after `since`, or None if `since` is not on their way.

    A failover can replace the end of a log, so that a `seq` is used twice. The step tells the two
    histories apart.
    """
    step = start.step if start.seq == since.seq else None
    events: list[EventFields] = []
    for change in changes:
        for outcome in change.outcomes:
            if outcome.state.seq == since.seq:
                step = outcome.state.step
        if change.replica.state.seq > since.seq:
            sent = public_fields(change.outcomes, change.at, GAMES)
            events += [event for event in sent if cast(int, event["seq"]) > since.seq]
    return events if step == since.step else None


async def read_events_since(
    store: RetryingStore, code: str, since: Since, replica: Replica
) -> list[EventFields] | None:
    """Do the same with the log up to the replica's head. Return None if that part is trimmed."""
    commits: list[Commit] = []
    marks, last, head = replica.marks, number_of(replica.head), replica.head
    while True:
        # Each checkpoint has the number of the one before it. The room's first commit is one too.
        first = max(marks.checkpoint, 1)
        page = await store.read(code, first, last)
        if len(page) != last + 1 - first or not page or page[-1].id != head:
            return None
        commits[:0] = page
        checkpoint = decode(page[0].body).checkpoint
        assert checkpoint is not None
        if checkpoint.state.seq <= since.seq:
            return events_since(since, checkpoint.state, history.changes(commits))
        marks, last, head = checkpoint.marks, first - 1, page[0].parent
