"""The gate: `--max-p99-ms` and `--max-entry-ms`, applied to every wait that the run timed.

A low p99 is not enough to pass. A latency may have no samples because nothing ever came, and a
sample may be short only because the command was given up, or was told to try later.
"""

from dinotable_client.loadtest.record import Record
from dinotable_client.loadtest.words import LATENCIES, milliseconds

GATED = ("start", "verdict", "fan_out", "probe")
"""The latencies of play, to which `--max-p99-ms` applies."""
WAYS_IN = ("first_call", "entry", "reconnect")
"""`--max-entry-ms` applies to these. Without it, `--max-p99-ms` does."""


def missed_limits(record: Record) -> list[str]:
    plan = record.plan
    limits = dict.fromkeys(WAYS_IN + GATED, ("--max-p99-ms", plan.max_p99_ms))
    if plan.max_entry_ms is not None:
        limits |= dict.fromkeys(WAYS_IN, ("--max-entry-ms", plan.max_entry_ms))
    misses, unmeasured = [], []
    for name, (flag, limit_ms) in limits.items():
        if limit_ms is None:
            continue
        label, limit = LATENCIES[name], f"{flag} {limit_ms:g}"
        samples, unserved = record.total.latencies[name], record.total.counts[f"unserved_{name}"]
        p99 = samples.percentile(99)
        if p99 is None:
            unmeasured += [] if name == "reconnect" else [label]
        elif p99 > limit_ms:
            misses.append(f"The {label} p99 of {milliseconds(p99)} ms is above {limit}.")
        elif unserved > samples.count / 100:
            misses.append(
                f"The {label} p99 cannot meet {limit}: {unserved:,} of {samples.count:,} "
                "timed out, or were told to try later."
            )
    if unmeasured and not record.interrupted:
        misses.append(f"No {' or '.join(unmeasured)} was timed, so the limit cannot be met.")
    return misses
