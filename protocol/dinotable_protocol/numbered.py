"""The two kinds of event. `events` lists all the events that there are."""

from pydantic import Field

from dinotable_protocol.base import Open
from dinotable_protocol.state import State


class Numbered(Open):
    """Any event."""

    type: str
    seq: int = Field(description="One more than the room's last event.")


class WithState(Numbered):
    """An event that carries the whole new state."""

    state: State
