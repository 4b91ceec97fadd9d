"""One row of the table "Under pressure" in docs/faults.md."""

from collections.abc import Callable
from dataclasses import dataclass

from bench.machine import Cores


@dataclass(frozen=True)
class Result:
    figures: str  # The text of one cell.
    met: bool


@dataclass(frozen=True)
class Row:
    name: str  # Selects the row on the command line, and finds it in the table.
    load: str
    target: str
    measure: Callable[[Cores], Result]  # It starts and ends its own processes.
