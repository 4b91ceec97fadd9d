import json

import pytest

from dinotable_client import UnknownEvent, fold
from dinotable_client.reading import read_message
from tests.client.recorded import ALL_NAMES, recorded


@pytest.mark.parametrize("name", ALL_NAMES)
def test_folding_gives_the_recorded_state_after_every_event(name):
    game = recorded(name)
    state = read_message(game["welcome"]).state
    for entry in game["events"]:
        before, untouched = state, state.encode()
        state = fold(state, read_message(entry["event"]))
        assert json.loads(state.encode()) == entry["state"], entry["event"]["seq"]
        assert before.encode() == untouched
    assert state.phase == "over"


def test_an_unknown_event_brings_its_state_or_changes_nothing():
    game = recorded()
    state = read_message(game["welcome"]).state
    bare = read_message({"type": "confetti", "seq": 2, "colour": "gold"})
    laden = read_message({"type": "confetti", "seq": 3, "state": game["events"][-1]["state"]})
    assert isinstance(bare, UnknownEvent)
    assert bare.model_extra == {"colour": "gold"}
    assert fold(state, bare) is state
    assert fold(state, laden).phase == "over"
