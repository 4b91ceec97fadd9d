"""Programs written against a release must keep working, so every released name stays in place."""

import tomllib
from pathlib import Path
from pkgutil import resolve_name
from random import Random

import pytest

from dinotable_client import Closed, Refusal
from dinotable_client.bots import Bot
from dinotable_client.checker import Checker
from dinotable_protocol.deck import Deck

RELEASED = tomllib.loads(Path(__file__).with_name("released_names.toml").read_text("utf-8"))


def missing(owner, names):
    return [name for name in names if not hasattr(owner, name)]


@pytest.mark.parametrize("module", RELEASED["modules"])
def test_a_module_still_has_every_name_that_it_released(module):
    assert missing(resolve_name(module), RELEASED["modules"][module]) == []


@pytest.mark.parametrize("path", RELEASED["classes"])
def test_a_class_still_has_every_member_that_it_released(path):
    assert missing(resolve_name(path), RELEASED["classes"][path]) == []


def test_objects_still_have_the_attributes_that_their_constructors_set():
    counts = ["faults", "fault_counts", "acknowledged", "grabs", "lost", "compared"]
    refusal = Refusal("card_taken", "too late", by="p1", behind_ms=3)
    bot = Bot("p1", "easy", Deck.model_construct(), Random(0))

    assert missing(Checker(), ["lenient", *counts]) == []
    assert missing(Checker().witness("ROOM"), ["name", "seq", "state", "close_code"]) == []
    assert missing(refusal, ["code", "message", "by", "behind_ms"]) == []
    assert missing(Closed(None), ["code"]) == []
    assert missing(bot, ["player", "due_ms"]) == []
