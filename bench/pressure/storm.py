"""A node dies under a crowd in mid-game, and all of them resume at once on a fresh one."""

import json
import os
import signal
import subprocess
from dataclasses import dataclass
from pathlib import Path

from bench.errors import BenchError
from bench.generator import SEATS
from bench.machine import Cores
from bench.pressure.row import Result, Row
from bench.processes import dinotable_command, redis_server, serving
from bench.tools import find_node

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
        command = [find_node(), script, players // SEATS, first.port, fresh.port]
        with subprocess.Popen(list(map(str, command)), stdout=subprocess.PIPE, text=True) as crowd:
            try:
                assert crowd.stdout is not None
                if not crowd.stdout.readline():
                    raise BenchError("The crowd could not begin its games.")
                os.kill(first.pid, signal.SIGKILL)
                return Storm(players, **json.loads(crowd.stdout.readline()))
            finally:
                crowd.kill()


def measure(cores: Cores) -> Result:
    small, large = (storm(cores, players) for players in CROWDS)
    in_step = large.seconds / large.players <= IN_STEP * small.seconds / small.players
    met = small.is_whole and large.is_whole and large.seconds <= TARGET_S and in_step
    return Result(f"{large}; {small}", met)


ROW = Row(
    "storm",
    "a node is killed, and its players resume at once on a fresh one",
    f"{CROWDS[-1]:,} in {TARGET_S} s, in step with the crowd, nobody away",
    measure,
)
