"""The main trial, in which all rooms search: the cost of a grab, and the highest rate."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field

from bench.errors import BenchError
from bench.speed.contenders import Contender, Stage
from bench.speed.results import Capacity, Results
from bench.speed.window import Window, search

ROOMS = 250
RATE = 2000.0
WINDOW_SECONDS = 3
WINDOWS_A_REPEAT = 2
MOST_GRABS = ROOMS * 32  # a table has 35 cards to grab, and fewer once points are kept
BUSIEST = 0.85  # a peer that needs more of its core than this is measured at half the rate
PROMPT_MS = 25
CAPACITY_SECONDS = 1.5
HALVINGS = 3


def warm_up(stage: Stage, rate: float) -> None:
    """V8 needs some ten thousand grabs to finish compiling, so Node gets them in a hurry.

    Python needs few, and a queue on our server would lengthen the round trips that set credits.
    """
    if stage.contender.is_node:
        for _ in range(2):
            checked(search(stage, rate * 2.5, int(rate * 4)))
    else:
        checked(search(stage, rate, int(rate)))


def checked(window: Window) -> Window:
    if window.trouble:
        raise BenchError(window.trouble)
    return window


@dataclass
class Searching:
    """Adds windows to the results, and remembers the rate that each contender can carry."""

    results: Results
    keep_late: bool
    rates: dict[Contender, float] = field(default_factory=dict)

    def rate(self, contender: Contender) -> float:
        return self.rates.get(contender, RATE)

    def window(self, stage: Stage) -> Window:
        rate = self.rate(stage.contender)
        window = checked(search(stage, rate, int(rate * WINDOW_SECONDS)))
        print(f"  {stage.contender.name:18}{window}", flush=True)
        return window

    def repeat(self, stage: Stage) -> None:
        """One discarded window is made up for; more would make the run's length unknown."""
        contender, kept, discarded = stage.contender, 0, 0
        while kept < WINDOWS_A_REPEAT and kept + discarded <= WINDOWS_A_REPEAT:
            window = self.window(stage)
            if not contender.is_ours and window.cpu_us * window.rate > BUSIEST * 1e6:
                self.rates[contender] = window.rate / 2
                self.results.windows.pop(contender, None)
                kept = 0
            elif window.fell_behind and not self.keep_late:
                self.results.discarded += 1
                discarded += 1
            else:
                self.results.windows.setdefault(contender, []).append(window)
                kept += 1

    def find_capacity(self, stage: Stage) -> None:
        def attempt(rate: float) -> Window:
            window = checked(
                search(stage, rate, min(math.ceil(rate * CAPACITY_SECONDS), MOST_GRABS))
            )
            print(f"  {stage.contender.name:18}{window}", flush=True)
            return window

        self.results.capacity[stage.contender] = highest_rate(attempt, self.rate(stage.contender))


def highest_rate(attempt: Callable[[float], Window], start: float) -> Capacity:
    """Doubles the rate until p99 is too long, and then closes in, to within 9%.

    While doubling, a failure is tried again, so that one hiccup cannot halve the figure. The rate
    is 0 if not even an eighth of `start` was prompt.
    """
    prompt, slow, generator_bound = 0.0, math.inf, False

    def narrow(rate: float, tries: int) -> None:
        nonlocal prompt, slow, generator_bound
        for _ in range(tries):
            window = attempt(rate)
            if window.p99_ms < PROMPT_MS:
                prompt = rate
                return
        slow, generator_bound = rate, window.late_p99_ms > window.p99_ms / 2

    narrow(start * 2, tries=2)
    while slow == math.inf:
        narrow(prompt * 2, tries=2)
    while not prompt and slow > start / 8:
        narrow(slow / 2, tries=1)
    for _ in range(HALVINGS if prompt else 0):
        narrow(math.sqrt(prompt * slow), tries=1)
    return Capacity(prompt, generator_bound)
