"""Formats the load test's progress and report for a terminal."""

from dinotable_client.loadtest.plan import Plan
from dinotable_client.loadtest.record import Interval, Record
from dinotable_client.loadtest.report import (
    LATENCIES,
    RACE_ERRORS,
    Report,
    milliseconds,
    plural,
    real_errors,
)

FIGURES = ("p50", "p95", "p99", "max")


def heading(plan: Plan) -> str:
    game = f"{plan.settings['game']} ({plan.settings['variant']})"
    return (
        f"{plural(plan.rooms, 'room')} of {plan.players} play {game} at pace {plan.pace:g} "
        f"for {plan.seconds:g} s on {', '.join(plan.urls)}\n"
        f"{'second':>7}{'players':>9}{'grabs/s':>9}{'moves/s':>9}{'p50 ms':>9}{'p99 ms':>9}"
        f"{'errors':>8}{'lost':>6}"
    )


def progress(second: int, interval: Interval, record: Record) -> str:
    tally = interval.tally
    p50, p99 = (milliseconds(tally.latencies["verdict"].percentile(each)) for each in (50, 99))
    errors = real_errors(tally.errors)
    return (
        f"{second:>7}{interval.players:>9,}{tally.counts['grabs']:>9,}{tally.counts['moves']:>9,}"
        f"{p50:>9}{p99:>9}{errors:>8,}{record.total.counts['lost']:>6,}"
    )


def summary(report: Report) -> str:
    if not report["seconds"]:
        return verdict(report)
    generator, faults = report["generator"], sum(report["faults"].values())
    facts = {
        "played": f"{plural(report['rooms'], 'room')} for {report['seconds']:g} s, "
        f"{plural(report['games'], 'game')} finished",
        "grabs": f"{report['grabs']:,}, {report['grabs_per_second']:,} a second after the ramp-up",
        "all moves": f"{report['moves']:,}, {report['moves_per_second']:,} a second",
        "lost": f"{report['lost']:,}",
        "checker": f"{plural(faults, 'fault')} in {plural(report['compared'], 'comparison')}",
        "lost races": _counted({c: n for c, n in report["errors"].items() if c in RACE_ERRORS}),
        "errors": _counted({c: n for c, n in report["errors"].items() if c not in RACE_ERRORS}),
        "reconnects": f"{report['reconnects']:,}, after {plural(report['cuts'], 'cut')} on purpose"
        f"; other closes: {_counted(report['closes'])}",
        "generator": f"{generator['cpu']:.0%} of a core in its busiest process, "
        f"{milliseconds(generator['late_ms']['p99'])} ms late at p99",
    }
    lines = ["", *(f"{name:<12}{fact}" for name, fact in facts.items()), ""]
    lines.append(f"{'latency in ms':<27}" + "".join(f"{name:>9}" for name in (*FIGURES, "count")))
    for name, label in LATENCIES.items():
        row = report["latency_ms"][name]
        if row["count"]:
            figures = "".join(f"{milliseconds(row[figure]):>9}" for figure in FIGURES)
            lines.append(f"{label:<27}{figures}{row['count']:>9,}")
    return "\n".join([*map(_printable, lines), "", verdict(report)])


def verdict(report: Report) -> str:
    lines = [
        *(f"limit: {limit}" for limit in report["limits_met"]),
        *(f"warning: {warning}" for warning in report["warnings"]),
        *(f"fault: {fault}" for fault in report["fault_examples"]),
        *(f"FAILED: {failure}" for failure in report["failures"]),
    ]
    if report["ok"]:
        lines.append("INTERRUPTED, with no failure so far" if report["interrupted"] else "PASSED")
    return "\n".join(map(_printable, lines))


def _counted(counts: dict[str, int]) -> str:
    return ", ".join(f"{name} {times:,}" for name, times in counts.items()) or "none"


def _printable(line: str) -> str:
    """Replace control characters, so that text from a server cannot send terminal escape codes."""
    return "".join(char if char.isprintable() else "?" for char in line)
