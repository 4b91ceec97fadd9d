"""A million players at once, worked out on paper from the measured costs."""

import math

from bench.generator import SEATS
from bench.pages import table
from bench.speed.contenders import REDIS, TWO_NODES
from bench.speed.results import Results
from bench.speed.trials import CROWDS

PLAYERS = 1_000_000
BUSY = 0.5
KEPT_DAYS = 14  # the default of `keep_room_ms`


def sizing(results: Results) -> str:
    """Each table is left out unless every cost that it rests on was measured."""
    return "\n\n".join(filter(None, [_million(results), _finished_games(results)]))


def _million(results: Results) -> str:
    paced, idle = results.paced.get(REDIS), results.idle.get(REDIS)
    player_bytes = results.player_bytes.get(REDIS)
    one_node, two_nodes = results.cpu_us(REDIS), results.cpu_us(TWO_NODES)
    if not (paced and paced.game_seconds and idle and player_bytes and one_node and two_nodes):
        return ""
    # This turns a count from the measured window into a million players' count for a second.
    scale = PLAYERS / paced.players / paced.window.cost.wall
    cores, idling = PLAYERS / paced.players_a_core, PLAYERS / idle.players_a_core
    split = idling + (cores - idling) * two_nodes / one_node
    fewest = math.ceil(PLAYERS / max(CROWDS))
    nodes = [max(math.ceil(busy / BUSY), fewest) for busy in (cores, split)]
    redis_cores = paced.window.cost.redis * scale
    rows = [
        ["games that end in a second", f"{PLAYERS / SEATS / paced.game_seconds:,.0f}"],
        ["grabs in a second", f"{round(paced.window.grabs * scale, -3):,.0f}"],
        ["cores busy, each room on one node / on two", f"{cores:.0f} / {split:.0f}"],
        ["cores busy if they only sat there", f"{idling:.0f}"],
        ["**nodes** of one core, each room on one node / on two", f"{nodes[0]} / {nodes[1]}"],
        ["memory for players, over all nodes", f"{player_bytes * PLAYERS / 1e9:.0f} GB"],
        ["cores busy in Redis", f"{redis_cores:.1f}"],
        ["**Redis shards**, without replicas", f"{math.ceil(redis_cores / BUSY)}"],
        ["**bandwidth** to the players", f"{8 * paced.window.bytes_out * scale / 1e9:.1f} Gbit/s"],
    ]
    return table(["for a million players", ""], rows)


def _finished_games(results: Results) -> str:
    games = results.games.get(REDIS)
    if not (games and games.redis_bytes_played):
        return ""
    kept = games.redis_bytes_played
    rooms_a_day = round(1e9 / kept / KEPT_DAYS, -2)
    rows = [
        ["**a room with one finished game**, replay included", f"{kept / 1000:.1f} kB"],
        [f"such rooms a day that fill 1 GB, kept for {KEPT_DAYS} days", f"{rooms_a_day:,.0f}"],
    ]
    return table(["in Redis", ""], rows)
