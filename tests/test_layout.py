"""What keeps the server's shape, beside the layers that `make lint` checks."""

import re
import subprocess
import sys
from pathlib import Path

from dinotable.games import GAMES

ROOT = Path(__file__).parents[1]
SERVER = ROOT / "server" / "dinotable"

MIXED_UP = """
from dinotable.clocks import NodeTime, StoreClock, StoreTime

def use(node: NodeTime, store: StoreTime, clock: StoreClock) -> None:
    waited: float = node - clock.to_node(store + 5)
    later: StoreTime = max(store, clock.from_node(node - 5.0))
    node < store  # wrong
    store - node  # wrong
    node + node  # wrong
    clock.to_node(node)  # wrong
    clock.from_node(waited)  # wrong
"""


def test_only_the_list_of_games_and_the_migrations_name_a_game():
    a_game = re.compile(rf"\b({'|'.join(GAMES)})", re.IGNORECASE)
    files = [path.relative_to(SERVER) for path in SERVER.rglob("*.py")]
    # `conform/` serves no room. It plays against a client, and so has to know the games.
    shared = [path for path in files if path.parent.name not in (*GAMES, "conform")]
    naming = {path.as_posix() for path in shared if a_game.search((SERVER / path).read_text())}
    assert naming == {"games/__init__.py", "journal/migrations.py"}


def test_mypy_refuses_to_mix_the_two_clocks(tmp_path):
    options = ["--config-file=", "--no-site-packages", f"--cache-dir={tmp_path}"]
    command = [sys.executable, "-m", "mypy", *options, "-c", MIXED_UP]
    report = subprocess.run(command, cwd=SERVER.parent, capture_output=True, text=True).stdout
    wrong = {n for n, line in enumerate(MIXED_UP.splitlines(), 1) if line.endswith("# wrong")}
    assert set(map(int, re.findall(r"<string>:(\d+): error", report))) == wrong
