"""The skills of the easy, medium and hard robots."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Skill:
    grab_ms: float
    """The mean time to spot a card and grab it."""
    move_ms: float
    """The mean time for any other move."""
    finds: float
    """The share of the right cards that it spots."""
    mistakes: float
    """For each card that it spots, the chance that it also wants a wrong one."""
    remembers: int
    """How many of the dinos' places it can keep in mind."""
    loses_track: float
    """The chance that it forgets a dino which is traded."""
    slips: float
    """The chance that it flips some other card than the one it meant to."""


LEVELS = {
    "easy": Skill(
        grab_ms=4000, move_ms=1800, finds=0.40, mistakes=0.25,
        remembers=2, loses_track=0.5, slips=0.15,
    ),
    "medium": Skill(
        grab_ms=2000, move_ms=1400, finds=0.70, mistakes=0.12,
        remembers=3, loses_track=0.25, slips=0.05,
    ),
    "hard": Skill(
        grab_ms=1000, move_ms=1100, finds=0.95, mistakes=0.03,
        remembers=5, loses_track=0.1, slips=0.02,
    ),
}  # fmt: skip
