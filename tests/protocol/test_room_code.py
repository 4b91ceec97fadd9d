"""The page's reader is tested with the same examples, in client/web/test/room-code.test.js."""

import json
from pathlib import Path

import pytest

from dinotable_protocol.room_code import ALPHABET, LENGTH, read_code

EXAMPLES = json.loads(Path(__file__).with_name("room-codes.json").read_text(encoding="utf-8"))


def test_the_examples_have_the_alphabet_and_length_of_real_codes():
    assert (EXAMPLES["alphabet"], len(EXAMPLES["code"])) == (ALPHABET, LENGTH)


@pytest.mark.parametrize("typed", EXAMPLES["spellings"], ids=ascii)
def test_a_code_is_read_however_it_is_spelt(typed):
    assert read_code(typed) == EXAMPLES["code"]


@pytest.mark.parametrize("typed", EXAMPLES["not_codes"] + EXAMPLES["ambiguous"], ids=ascii)
def test_no_code_is_guessed(typed):
    assert read_code(typed) is None
