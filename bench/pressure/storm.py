"""A node dies under a crowd in mid-game, and all of them resume at once on a fresh one."""

import json
import os
import signal
import subprocess
from dataclasses import dataclass
from itertools import cycle
from pathlib import Path
from random import Random

import redis

from bench.errors import BenchError
from bench.generator import SEATS
from bench.machine import Cores
from bench.pressure.row import Result, Row
from bench.processes import Server, dinotable_command, redis_server, serving
from bench.tools import find_node
from dinotable_protocol.room_code import new_code

CROWDS = (2500, 10_000)
TARGET_S = 15
# A player of the large crowd may take this many times as long as one of the small crowd.
IN_STEP = 1.5


@dataclass(frozen=True)
class Storm:
    players: int
    back_ms: list[float]  # From the node's death to each `welcome`, in order.
    away: int  # Players whom anybody saw as away.
    grabbed: int  # Players who took a card after their return.
    sockets: int  # Sockets opened, with those that were given up.
    asks: int  # HTTP calls that asked whether the site was up.

    @property
    def seconds(self) -> float:
        return max(self.back_ms, default=0) / 1000

    @property
    def is_whole(self) -> bool:
        return self.grabbed == self.players and not self.away

    def __str__(self) -> str:
        return (
            f"{len(self.back_ms):,} of {self.players:,} back in {self.seconds:.1f} s on "
            f"{self.sockets:,} sockets, {self.grabbed:,} played on, {self.away:,} marked away"
        )


def storm(cores: Cores, players: int) -> Storm:
    with (
        redis_server(cores.redis) as store,
        serving("storm-first", dinotable_command(store), cores.server) as first,
        serving("storm-fresh", dinotable_command(store), cores.server) as fresh,
    ):
        script = Path(__file__).with_suffix(".mjs")
        command = [str(part) for part in (find_node(), script, first.port, fresh.port)]
        pipe = subprocess.PIPE
        with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True) as crowd:
            try:
                copies = _copy_rooms(store, json.loads(_next_line(crowd)), players // SEATS)
                print(json.dumps(copies), file=crowd.stdin, flush=True)
                _next_line(crowd)
                os.kill(first.pid, signal.SIGKILL)
                return Storm(players, **json.loads(_next_line(crowd)))
            finally:
                crowd.kill()


def _next_line(crowd: subprocess.Popen[str]) -> str:
    assert crowd.stdout is not None
    line: str = crowd.stdout.readline()
    if not line:
        raise BenchError("The crowd has ended early.")
    return line


def _copy_rooms(store: Server, originals: list[str], count: int) -> list[tuple[str, str]]:
    """Playing every room into mid-game would take minutes. Gives each copy with its original."""
    rng = Random(0)
    copies = list(zip((new_code(rng) for _ in range(count)), cycle(originals)))
    with redis.Redis(port=store.port) as client, client.pipeline(transaction=False) as commands:
        for code, original in copies:
            commands.copy(f"dinotable:room:{{{original}}}", f"dinotable:room:{{{code}}}")
        if not all(commands.execute()):
            raise BenchError("A room could not be copied.")
    return copies


def measure(cores: Cores) -> Result:
    small, large = (storm(cores, players) for players in CROWDS)
    in_step = large.seconds / large.players <= IN_STEP * small.seconds / small.players
    met = small.is_whole and large.is_whole and large.seconds <= TARGET_S and in_step
    return Result(f"{large}; {small}", met)


STORM = Row(
    "storm",
    "a node is killed, and its players resume at once on a fresh one",
    f"{CROWDS[-1]:,} in {TARGET_S} s, in step with the crowd, nobody away",
    measure,
)
