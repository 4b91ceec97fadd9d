"""Writes the verdicts as text. Nothing that a client sent or printed can steer the terminal."""

import json
from collections.abc import Sequence
from dataclasses import dataclass

from dinotable.conform.cases import Rule
from dinotable.conform.transcript import Line, Message

LEGEND = (
    "Each message has its time in ms and its socket."
    " > is from the client, < is to it, and x was lost on the way to it."
)
_WIDTH = 160
_OUTPUT_LINES = 12
_MORE_FOR_A_FAIL = 3
_TELLING = ("join", "resume", "welcome", "error", "ping", "pong")
_ROUTINE = ("ok", "credit_changed")
_SHOWN_OF_A_STATE = ("phase", "step", "turn", "paused")


@dataclass(frozen=True, slots=True)
class Verdict:
    rule: Rule
    passed: bool
    reason: str
    lines: Sequence[Line]
    output: str
    """The end of what the command printed."""


def manual_link(rule: Rule) -> str:
    return "protocol/README.md#" + rule.section.lower().replace(" ", "-")


def describe(verdict: Verdict, most_lines: int) -> str:
    rule = verdict.rule
    most_lines *= 1 if verdict.passed else _MORE_FOR_A_FAIL
    rows = [verdict.reason, f"Manual: {manual_link(rule)}"]
    rows += _excerpt(verdict.lines, most_lines)
    printed = verdict.output.splitlines()[-_OUTPUT_LINES:]
    if printed and not verdict.passed:
        rows += ["The command's last output:", *(f"| {row}"[:_WIDTH] for row in printed)]
    heading = f"{'pass' if verdict.passed else 'FAIL'}  {rule.name}: {rule.demand}"
    return "\n".join([heading, *(f"      {_printable(row)}" for row in rows)])


def summary(verdicts: Sequence[Verdict], rules: Sequence[Rule]) -> str:
    failed = [verdict.rule.name for verdict in verdicts if not verdict.passed]
    text = f"{len(verdicts) - len(failed)} of {len(rules)} rules passed."
    if failed:
        text += f" To try the failed ones again: --only {','.join(failed)}"
    if len(verdicts) < len(rules):
        text += "\nThe others were not tried, since they need a client that joins and moves."
    return text


def _excerpt(lines: Sequence[Line], most: int) -> list[str]:
    """Show the lines that tell most. Among equals, those are the first ones and the last."""

    def rank(index: int) -> tuple[bool, bool, int]:
        line = lines[index]
        is_telling = line.way == "-" or line.type in _TELLING
        return not is_telling, line.type in _ROUTINE, min(index, len(lines) - 1 - index)

    shown = sorted(range(len(lines)), key=rank)[:most]
    rows = [_row(lines[index]) for index in sorted(shown)]
    if len(shown) < len(lines):
        rows.append(f"({len(lines) - len(shown)} lines are left out; --lines shows more)")
    return rows


def _row(line: Line) -> str:
    text = line.text or json.dumps(_shortened(line.message), ensure_ascii=False)
    row = f"{line.at_ms:6.0f} {line.socket or '':>2} {line.way} {text}"
    return row if len(row) <= _WIDTH else row[: _WIDTH - 3] + "..."


def _shortened(message: Message) -> Message:
    short = {name: value for name, value in message.items() if value is not None}
    state, missed = message.get("state"), message.get("missed")
    if isinstance(state, dict):
        short["state"] = {name: state[name] for name in _SHOWN_OF_A_STATE if state.get(name)}
    if isinstance(missed, list):
        short["missed"] = f"{len(missed)} events"
    if message.get("type") == "welcome":
        short.pop("token", None)  # It is long, and would push the state off the line.
    return short


def _printable(text: str) -> str:
    """Escape all but printable ASCII, which any terminal or log can show."""
    return "".join(each if " " <= each <= "~" else ascii(each)[1:-1] for each in text)
