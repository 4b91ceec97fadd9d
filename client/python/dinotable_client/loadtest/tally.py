"""The counts and latencies from some part of a run. Tallies can be added together."""

import errno
import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field

from dinotable_client.errors import Closed, Refusal, Unanswered, Unreachable
from dinotable_client.loadtest.histogram import Histogram
from dinotable_protocol.errors import Close

_MOST_NOTES = 20
_LIMIT_CODES = ("rate_limited", "node_full")
# A refusal that one of the server's limits caused names that limit's flag, in parentheses.
_NAMES_A_FLAG = re.compile(r"\(--[a-z-]+\)")
_NAMES_THE_LAG = "(--max-lag-ms)"
_SYSTEM_LIMITS: dict[int | None, str] = {
    errno.EMFILE: "This machine's limit on a process's open files. "
    "Raise it with `ulimit -n`, or use more --processes.",
    errno.ENFILE: "This machine's limit on all open files. Raise `sysctl fs.file-max`.",
    errno.EADDRNOTAVAIL: "This machine ran out of local ports. "
    "Widen `sysctl net.ipv4.ip_local_port_range`, or give more URLs.",
}


@dataclass(slots=True)
class Tally:
    counts: Counter[str] = field(default_factory=Counter)
    errors: Counter[str] = field(default_factory=Counter)
    closes: Counter[str] = field(default_factory=Counter)
    faults: Counter[str] = field(default_factory=Counter)
    latencies: defaultdict[str, Histogram] = field(default_factory=lambda: defaultdict(Histogram))
    notes: defaultdict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    """A few different texts under each heading: `limits`, `troubles` and `faults`."""
    cpu_s: float = 0
    wall_s: float = 0

    def note(self, heading: str, text: str) -> None:
        notes = self.notes[heading]
        if len(notes) < _MOST_NOTES and text not in notes:
            notes.append(text)

    def refused(self, code: str, message: str) -> None:
        self.errors[code] += 1
        if code in _LIMIT_CODES or _NAMES_A_FLAG.search(message) or "maxmemory" in message:
            self.note("limits", f"The server's {code}: {message}")
            self.counts["met_overload" if _NAMES_THE_LAG in message else "met_server_limit"] += 1

    def closed(self, code: int) -> None:
        self.closes[str(code)] += 1
        if code == Close.TOO_SLOW:
            self.note("limits", "The server dropped a slow reader. Use more --processes.")
            self.counts["met_generator_limit"] += 1

    def failed(self, error: BaseException) -> None:
        """Count an exception. Error messages on a socket are counted by `SeatRecorder` instead."""
        if isinstance(error, Refusal):
            self.refused(error.code, error.message)
        elif not isinstance(error, Closed):
            names: dict[type, str] = {Unanswered: "unanswered", Unreachable: "unreachable"}
            self.errors[names.get(type(error), "bad_answer")] += 1
        cause = error.__cause__
        if isinstance(cause, OSError) and cause.errno in _SYSTEM_LIMITS:
            self.note("limits", _SYSTEM_LIMITS[cause.errno])
            self.counts["met_generator_limit"] += 1

    def absorb(self, other: "Tally") -> None:
        self.counts.update(other.counts)
        self.errors.update(other.errors)
        self.closes.update(other.closes)
        self.faults.update(other.faults)
        self.cpu_s += other.cpu_s
        self.wall_s += other.wall_s
        self.absorb_latencies(other)
        for heading, notes in other.notes.items():
            for text in notes:
                self.note(heading, text)

    def absorb_latencies(self, other: "Tally") -> None:
        for name, histogram in other.latencies.items():
            self.latencies[name].absorb(histogram)
