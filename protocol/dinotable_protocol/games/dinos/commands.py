"""The moves of On the Hunt for Dinos."""

from typing import Annotated, Literal

from pydantic import Field

from dinotable_protocol.base import WHOLE, Move


class Flip(Move):
    """Dinos: turn a card of the row face up."""

    type: Literal["flip"] = "flip"
    place: Annotated[int, WHOLE] = Field(description="Counts from 0.")


class Trade(Move):
    """Dinos: swap two covered cards."""

    type: Literal["trade"] = "trade"
    places: list[Annotated[int, WHOLE]] = Field(
        min_length=2, max_length=2, description="Two different places, counting from 0."
    )
