"""What everybody may see of a game of On the Hunt for Dinos."""

from typing import Literal

from pydantic import Field

from dinotable_protocol.base import CardId, Open


class TradeSearch(Open):
    """A search card that makes the player swap two cards."""

    kind: Literal["trade"] = "trade"


class FindSearch(Open):
    """A search card with the dinos to find, in any order."""

    kind: Literal["find"] = "find"
    dinos: list[CardId] = Field(description="Two or three. As many cards are to be flipped.")


class DinosGame(Open):
    """A game of On the Hunt for Dinos."""

    kind: Literal["dinos"] = "dinos"
    row: list[str | None] = Field(description="null while covered, else a dino's id or `blank`.")
    search: TradeSearch | FindSearch = Field(description="The search card that is up.")
    pile: int = Field(description="How many search cards are left.")
    trades: list[list[int]] = Field(description="This turn's swaps so far, as pairs of places.")
    hit: bool | None = Field(description="In `showing`, whether the turn was a hit; else null.")
