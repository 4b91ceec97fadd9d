"""Room codes: short enough to read out over the phone, and never a word."""

import unicodedata
from random import Random

# No vowels, and neither of a pair that looks alike, such as 5 and S, 2 and Z, or 8 and B.
ALPHABET = "CDFHJKMNPQRTVWX34679"
LENGTH = 6


def new_code(rng: Random) -> str:
    return "".join(rng.choices(ALPHABET, k=LENGTH))


def read_code(typed: str) -> str | None:
    """The code that somebody meant, or None if no room could have it.

    Only letters and digits count, in any case and width.
    """
    code = "".join(filter(str.isalnum, unicodedata.normalize("NFKC", typed))).upper()
    return code if len(code) == LENGTH and set(code) <= set(ALPHABET) else None
