"""A game of On the Hunt for Dinos."""

from itertools import combinations
from typing import Self

from dinotable.rules.settings import GameOptions
from dinotable.rules.state import GameState, RoomState
from dinotable.rules.values import Value, replace, without

DINOS = ("tyrannosaurus", "triceratops", "stegosaurus", "brachiosaurus", "parasaurolophus")
BLANK = "blank"

# A search card is the dinos that it pictures. The trade card pictures none.
SearchCard = tuple[str, ...]
TRADE: SearchCard = ()
SEARCH_CARDS: tuple[SearchCard, ...] = (
    *combinations(DINOS, 2),
    *combinations(DINOS, 3),
    *[TRADE] * 6,
)


class DinosOptions(GameOptions, Value, frozen=True, tag_field="kind", tag="dinos"):
    """The protocol's `Settings` explains each of these."""

    footprints: int
    show_ms: int


class Dinos(GameState, Value, frozen=True, tag_field="kind", tag="dinos"):
    row: tuple[str, ...]
    pile: tuple[SearchCard, ...]
    hits: tuple[str, ...] = ()  # A player is listed once for each footprint that they have moved.
    search: SearchCard | None = None
    discards: tuple[SearchCard, ...] = ()
    face_up: tuple[int, ...] = ()
    trades: tuple[tuple[int, int], ...] = ()
    hit: bool | None = None

    def score(self, player: str) -> int:
        return self.hits.count(player)

    def without(self, player: str, next_player: str | None) -> Self:
        return replace(self, hits=without(self.hits, player))

    @property
    def used_cards(self) -> tuple[SearchCard, ...]:
        """The discards, once the search card that is up has joined them."""
        return self.discards if self.search is None else (*self.discards, self.search)


def game_of(state: RoomState) -> Dinos:
    assert isinstance(state.game, Dinos)
    return state.game


def options_of(state: RoomState) -> DinosOptions:
    return state.settings.options_of(DinosOptions)
