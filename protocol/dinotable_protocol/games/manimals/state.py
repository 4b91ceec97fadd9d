"""What everybody may see of a game of Manimals."""

from typing import Literal

from pydantic import Field

from dinotable_protocol.base import CardId, Open, PlayerId


class Result(Open):
    """One player's round of Manimals. Cards are in the order grabbed."""

    player: PlayerId
    correct: list[CardId] = Field(description="Cards that have the trait.")
    wrong: list[CardId] = Field(description="Cards that lack it. Each costs a correct one.")
    excused: list[CardId] = Field(description="Cards that lack it, but arguably so. They are free.")
    net: int = Field(description="Correct less wrong, and at least 0.")
    handicap: int = Field(description="Cards to put back, in Kangaroo and Cheetah.")
    counted: int = Field(description="Net less handicap, and at least 0.")
    gained: int = Field(description="Points won: the first correct cards are kept.")


class ManimalsGame(Open):
    """A game of Manimals."""

    kind: Literal["manimals"] = "manimals"
    round: int = Field(description="Counts from 1.")
    rounds: int | None = Field(description="How many there will be; null in Cheetah.")
    deck: str = Field(description="Where to get the cards, relative to the site's root.")
    table: list[CardId | None] = Field(description="The places; null where one is empty.")
    pile: int = Field(description="How many cards are in the pile.")
    starter: PlayerId | None = Field(description="Who turns this round's card.")
    turned: CardId | None = Field(description="The turned card, which cannot be grabbed.")
    trait: str | None = Field(description="What to look for; null until it is revealed.")
    hold_ms: int = Field(description="The largest credit in this race; 0 outside a race.")
    hands: dict[str, list[CardId]] = Field(description="Each player's grabs in this round.")
    kept: dict[str, list[CardId]] = Field(description="Each player's points.")
    done: list[PlayerId] = Field(description="Who has said `done`.")
    ready: list[PlayerId] = Field(description="Who has said `next`.")
    results: list[Result] | None = Field(description="The round's, once it is scored.")
    missed: list[CardId] | None = Field(description="With `results`: right cards nobody took.")
