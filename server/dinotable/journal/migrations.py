"""Brings the body of a commit from an older format to the current one, as it is read.

Nothing is rewritten in the store, so one room's log can hold commits of several formats. A step
works on plain JSON and imports nothing from the rules, because it must stay right however they
change. That is also why it names the games that its format had. Never edit a released step.
"""

from collections.abc import Callable
from typing import Any

Json = dict[str, Any]


def migrate(body: Json, wanted_format: int) -> Json:
    for format in range(body["format"], wanted_format):
        if format in _STEPS:
            _STEPS[format](body)
    return body | {"format": wanted_format}


# From format 1 to format 2

_OPTIONS_IN_FORMAT_1 = {
    "manimals": ("rounds", "traits", "countdown_ms", "idle_ms", "results_ms"),
    "dinos": ("footprints", "show_ms"),
}


def _from_format_1(body: Json) -> None:
    states = [body["checkpoint"]["state"]] if "checkpoint" in body else []
    for holder in (*states, *body["events"]):
        if "settings" in holder:
            _split_settings(holder["settings"])
        if holder.get("game"):
            _list_scores(holder["game"])


def _split_settings(settings: Json) -> None:
    """Format 1 stored the protocol's flat settings."""
    settings["options"] = [
        {"kind": game} | {name: settings.pop(name) for name in names}
        for game, names in _OPTIONS_IN_FORMAT_1.items()
    ]


def _list_scores(game: Json) -> None:
    """Format 1 kept the scores in dictionaries, by player."""
    if game["kind"] == "manimals":
        kept = game.pop("kept")
        game["points"] = [{"player": p, "card": card} for p in kept for card in kept[p]]
    else:
        moved = game.pop("moved")
        game["hits"] = [player for player, footprints in moved.items() for _ in range(footprints)]


# Each step takes a body of the format that is its key, and changes it in place into the next.
# A format that the next one only adds to needs no step.
_STEPS: dict[int, Callable[[Json], None]] = {1: _from_format_1}
