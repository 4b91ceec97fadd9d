"""What becomes of a room whose log cannot be read.

A stored commit never changes, so reading it again would fail again. The room is therefore refused
as `room_not_found`, after which clients stop trying. Its log is left as it is, for the operator.
"""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache

from dinotable.journal.format import NewerFormat
from dinotable.store.interface import StoreUnavailable
from dinotable_protocol.errors import Refusal

logger = logging.getLogger(__name__)

_REMEMBERED_ROOMS = 1000


@contextmanager
def refusing_damage(code: str) -> Iterator[None]:
    """Raise a Refusal if the block, which reads this room's log, fails on what the log holds."""
    try:
        yield
    except (Refusal, StoreUnavailable, NewerFormat):
        raise
    except Exception as error:
        # A damaged commit can fail in the decoder, in a migration or in any rule that replays it.
        _log_once(code, f"{type(error).__name__}: {error}")
        raise Refusal("room_not_found", f"room {code} is damaged, and cannot be read") from error


@lru_cache(maxsize=_REMEMBERED_ROOMS)
def _log_once(code: str, reason: str) -> None:
    """The cache keeps those who ask again and again for a damaged room from filling the log."""
    logger.error("room %s is damaged, and is refused: %s", code, reason)
