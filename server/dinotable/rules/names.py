"""A name is 1-20 characters in any script, with something to see and nothing that misleads."""

import unicodedata

from dinotable_protocol.errors import Refusal

LONGEST = 20

_CONTROL_CATEGORIES = {"Cc", "Cs", "Zl", "Zp"}
_DIRECTION_CONTROLS = set(
    "\u061c\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"
)
_BLANK_LETTERS = set("\u115f\u1160\u2800\u3164\uffa0\U0001d159")
# New emoji and Chinese characters are added in this range. One that Python's Unicode tables do not
# know yet still counts as visible.
_GROWING_BLOCKS = range(0x1F000, 0x3FFFE)


def clean_name(typed: str) -> str:
    """Return the name as it will be shown. Raises a Refusal: `bad_name`."""
    name = unicodedata.normalize("NFC", typed.strip())
    for char in name:
        if char in _DIRECTION_CONTROLS or unicodedata.category(char) in _CONTROL_CATEGORIES:
            raise Refusal("bad_name", f"the name has the control character U+{ord(char):04X}")
    name = " ".join(name.split())
    if not any(map(_is_visible, name)):
        raise Refusal("bad_name", "the name has nothing visible in it")
    if len(name) > LONGEST:
        raise Refusal("bad_name", f"the name has {len(name)} characters; the most is {LONGEST}")
    return name


def same_name(one: str, other: str) -> bool:
    return _folded(one) == _folded(other)


def _folded(name: str) -> str:
    seen = "".join(char for char in name if not _is_only_formatting(char))
    return unicodedata.normalize("NFC", seen.casefold())


def _is_only_formatting(char: str) -> bool:
    return unicodedata.category(char) == "Cf" or "VARIATION SELECTOR" in unicodedata.name(char, "")


def _is_visible(char: str) -> bool:
    category = unicodedata.category(char)
    if category == "Cn":
        return ord(char) in _GROWING_BLOCKS
    return category[0] in "LNPS" and char not in _BLANK_LETTERS
