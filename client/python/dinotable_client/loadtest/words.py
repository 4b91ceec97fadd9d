"""The names of the latencies, and how figures are written for people."""

LATENCIES = {
    "verdict": "verdict",
    "verdict_without_hold": "verdict, without the hold",
    "fan_out": "fan-out",
    "fan_out_without_hold": "fan-out, without the hold",
    "probe": "probe",
    "start": "start",
    "first_call": "first call",
    "entry": "entry",
    "reconnect": "reconnect",
}


def plural(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def people(players: int, watchers: int) -> str:
    return plural(players, "player") + (f" and {plural(watchers, 'watcher')}" if watchers else "")


def milliseconds(ms: float | None) -> str:
    return "-" if ms is None else f"{ms:,.1f}" if ms < 100 else f"{ms:,.0f}"


def percent(share: float | None) -> str:
    return "-" if share is None else f"{share:.0%}"
