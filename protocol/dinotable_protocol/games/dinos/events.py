"""The events of On the Hunt for Dinos."""

from typing import Literal

from pydantic import Field

from dinotable_protocol.base import PlayerId
from dinotable_protocol.numbered import WithState


class CardFlipped(WithState):
    """Dinos: a card is face up."""

    type: Literal["card_flipped"] = "card_flipped"
    player: PlayerId
    place: int = Field(description="Counts from 0.")
    dino: str = Field(description="A dino's id, or `blank`.")


class CardsTraded(WithState):
    """Dinos: two covered cards changed places. The state has the next search card."""

    type: Literal["cards_traded"] = "cards_traded"
    player: PlayerId
    places: list[int] = Field(description="The two places.")


class TurnEnded(WithState):
    """Dinos: the turn is over, and its cards stay up for `show_ms`."""

    type: Literal["turn_ended"] = "turn_ended"
    player: PlayerId
    hit: bool = Field(description="Whether the player moved a footprint.")
