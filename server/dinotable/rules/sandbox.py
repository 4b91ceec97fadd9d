"""What `dinotable serve --sandbox` adds for the authors of bots: games that can be repeated.

A room's `seed` does not start one long run of random numbers. Each draw has a generator of its own,
made from the seed and from what the draw is for. So a draw does not depend on what was drawn
before it: not in another room, nor in an earlier game, nor for a command that is decided twice.
There is also nothing to store, or to hand from node to node.

Only what happens on the table is drawn in this way. Tokens, codes, ids and steps never are.
"""

from random import Random

from dinotable_protocol.errors import Refusal
from dinotable_protocol.settings import Settings, SettingsChange

_SANDBOX_SETTINGS = ("seed", "robot_speed")


def seeded_rng(seed: int, *purpose: str | int) -> Random:
    """Return a generator that is the same in every process, for the same seed and purpose."""
    return Random(repr((seed, *purpose)))


def refuse_sandbox_settings(settings: Settings | SettingsChange) -> None:
    """Raises a Refusal, `bad_message`, if there is a setting that only a sandbox takes."""
    given = [name for name in _SANDBOX_SETTINGS if getattr(settings, name) is not None]
    if given:
        raise Refusal("bad_message", f"{', '.join(given)}: needs a server started with --sandbox")
