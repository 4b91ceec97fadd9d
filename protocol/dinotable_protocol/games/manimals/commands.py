"""The moves of Manimals."""

from typing import Literal

from dinotable_protocol.base import CardId, Move


class TurnCard(Move):
    """Manimals: the starter turns a card over, for the round's trait."""

    type: Literal["turn_card"] = "turn_card"
    card: CardId


class Grab(Move):
    """Manimals: take a card from the table."""

    type: Literal["grab"] = "grab"
    card: CardId


class Done(Move):
    """Manimals: want no more cards. In Turtle it is a pass."""

    type: Literal["done"] = "done"
