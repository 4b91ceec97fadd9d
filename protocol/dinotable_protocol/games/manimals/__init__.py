"""Manimals on the wire."""

from dinotable_protocol.base import GameInfo

INFO = GameInfo(variants=["basic", "turtle", "kangaroo", "cheetah"], min_players=2, max_players=6)
