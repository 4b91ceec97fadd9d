"""On the Hunt for Dinos on the wire."""

from dinotable_protocol.base import GameInfo

INFO = GameInfo(variants=["basic", "expert"], min_players=2, max_players=4)
