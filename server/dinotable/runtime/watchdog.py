"""One timer for all the answers that a node's rooms are waiting for.

The store nearly always answers in time. If each append had a timer of its own, the node would wake
up for nothing a second after most of them.
"""

from collections.abc import Callable

from dinotable.clocks import NodeClock, NodeTime
from dinotable.runtime.alarm import Alarm


class Watchdog:
    def __init__(self, now: NodeClock) -> None:
        self._now = now
        self._due: dict[Callable[[], None], NodeTime] = {}
        self._alarm = Alarm(now, self._call_overdue)

    def watch(self, on_overdue: Callable[[], None], due: NodeTime) -> None:
        """Call `on_overdue` at this time, in place of any other, unless it is forgotten first."""
        self._due[on_overdue] = due
        self._alarm.set(due)

    def forget(self, on_overdue: Callable[[], None]) -> None:
        self._due.pop(on_overdue, None)

    def _call_overdue(self) -> None:
        now = self._now()
        overdue = [call for call, due in self._due.items() if due <= now]
        for call in overdue:
            del self._due[call]
        if self._due:
            self._alarm.set(min(self._due.values()))
        for call in overdue:
            call()
