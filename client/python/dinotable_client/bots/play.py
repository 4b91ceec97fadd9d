"""The interface between `Bot`, which decides when to move, and a game's choice of moves."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from dinotable_protocol.commands import Command
from dinotable_protocol.events import Numbered
from dinotable_protocol.state import State


class Task(NamedTuple):
    """A move that the robot has to make, and the time that it has for it."""

    think_ms: float
    """The mean time that the robot thinks before this move."""
    within_ms: float | None
    """The time that the room's clock leaves for this move, or None if there is no limit."""
    progress: int = 0
    """Distinguishes the moves within one step. When it changes, the robot starts thinking again."""
    wait_ms: float = 0
    """How long the rules make it wait before it may begin to think."""


class Play(Protocol):
    """A robot's strategy for one game."""

    def notice(self, state: State, event: Numbered | None) -> None:
        """Update the robot's memory. This is called for every event, whoever's turn it is."""

    def catch_up(self, state: State, missed: Sequence[Numbered]) -> None:
        """Update the memory after a resume. `state` already includes the missed events."""

    def task(self, state: State) -> Task | None:
        """Return what the robot has to do now, or None if it has no move."""

    def move(self, state: State) -> tuple[Command, Task | None]:
        """Choose the move, and also the next task if that can start before this is answered."""
