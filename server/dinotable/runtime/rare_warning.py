"""A warning that any caller can set off, and that must therefore not fill the log."""

from logging import Logger

from dinotable.clocks import NodeClock, monotonic_ms
from dinotable.runtime.rates import Window

_MINUTE_MS = 60_000


class RareWarning:
    """Is logged at most once a minute."""

    def __init__(self, logger: Logger, now: NodeClock = monotonic_ms) -> None:
        self._logger = logger
        self._now = now
        self._window = Window(1, _MINUTE_MS)

    def log(self, message: str, *values: object) -> None:
        if self._window.take(self._now()):
            self._logger.warning(message, *values)
