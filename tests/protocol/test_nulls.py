"""A null in a field of any command counts as absent."""

import json

import pytest

from dinotable_protocol.errors import Refusal
from dinotable_protocol.reading import read_command, read_settings
from dinotable_protocol.schema.definitions import COMMANDS
from dinotable_protocol.schema.examples import example_of
from dinotable_protocol.settings import Settings, SettingsChange

ALL_NULL = {name: None for model in COMMANDS for name in model.model_fields}
NO_SETTINGS = dict.fromkeys(SettingsChange.model_fields)
GRAB = {"type": "grab", "step": "s", "card": "smilodon"}


def read(message):
    return read_command(json.dumps(message).encode())


def refusal_of(message):
    with pytest.raises(Refusal) as caught:
        read(message)
    return caught.value.code, caught.value.message


@pytest.mark.parametrize("model", COMMANDS, ids=lambda model: model.__name__)
def test_a_command_is_the_same_with_every_unused_field_as_null(model):
    assert read(ALL_NULL | example_of(model)) == read(example_of(model))


@pytest.mark.parametrize("model", COMMANDS, ids=lambda model: model.__name__)
def test_each_of_a_commands_own_fields_is_as_good_or_bad_null_as_absent(model):
    for name, field in model.model_fields.items():
        absent = {key: value for key, value in example_of(model).items() if key != name}
        outcome = refusal_of if field.is_required() or name == "type" else read
        assert outcome(absent | {name: None}) == outcome(absent)


def test_a_null_setting_changes_nothing():
    command = read(ALL_NULL | {"type": "configure", "settings": NO_SETTINGS | {"rounds": 2.0}})
    assert command.settings.applied_to(Settings(footprints=3)) == Settings(footprints=3, rounds=2)
    assert read_settings(json.dumps(NO_SETTINGS).encode()) == Settings()


@pytest.mark.parametrize(
    ("message", "cause"),
    [
        (GRAB | {"colour": None}, "colour: unknown field"),
        (GRAB | {"name": "Ada"}, "name: unknown field"),
        (GRAB | {"adult": False}, "adult: unknown field"),
        (GRAB | {"rounds": None}, "rounds: unknown field"),
        (GRAB | {"card": None}, "card: Field required"),
        ({"type": "configure", "settings": {"ronds": None}}, "settings.ronds: unknown field"),
        ({"type": "configure", "settings": {"name": None}}, "settings.name: unknown field"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_among_the_nulls_only_the_true_fault_is_named(message, cause):
    assert refusal_of(ALL_NULL | message) == ("bad_message", cause)


@pytest.mark.parametrize("id", [float("nan"), float("inf"), 1.5, [None]])
def test_leaving_out_the_nulls_makes_no_bad_value_good(id):
    assert refusal_of(ALL_NULL | GRAB | {"id": id}) == refusal_of(GRAB | {"id": id})


def test_leaving_out_the_nulls_changes_no_other_value():
    join = {"type": "join", "name": 'null "🦖" \\', "id": 10**30, "adult": False}
    assert read(ALL_NULL | join).model_dump(exclude_none=True) == join
