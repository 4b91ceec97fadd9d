"""The load test's command-line arguments, and the `Plan` that is made from them."""

import argparse
import math
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from pydantic import ValidationError

from dinotable_client.address import Address
from dinotable_client.reading import describe_errors
from dinotable_protocol.settings import GAMES, Settings, SettingsChange

_RAMP_S_PER_ROOM = 0.02


def add_arguments(parser: argparse.ArgumentParser) -> None:
    variants = sorted({variant for game in GAMES.values() for variant in game.variants})
    add = parser.add_argument
    add("urls", nargs="+", metavar="URL", help="a site that is yours to load, or its nodes")

    add = parser.add_argument_group("the load").add_argument
    add(
        "--rooms",
        type=_number(int, 1, 100_000),
        default=10,
        metavar="N",
        help="rooms that play at once (default: 10)",
    )
    add(
        "--seconds",
        type=_number(float, 1, 604_800),
        default=30,
        metavar="S",
        help="how long to play, with the ramp-up (default: 30)",
    )
    add(
        "--players",
        type=_number(int, 2, 6),
        default=4,
        metavar="N",
        help="players a room (default: 4)",
    )
    add("--game", choices=list(GAMES), default="manimals", help="(default: manimals)")
    add("--variant", choices=variants, default="basic", help="(default: basic)")
    add(
        "--pace",
        type=_number(float, 0.01, 1000),
        default=5,
        metavar="X",
        help="how many times faster than people; at 1, a grab takes a second (default: 5)",
    )
    add(
        "--ramp",
        type=_number(float, 0, 604_800),
        metavar="S",
        help="open the rooms over S seconds (default: 50 a second, within a quarter of the run)",
    )
    add(
        "--lag-ms",
        type=_lags,
        default=(0.0,),
        metavar="MS[,MS...]",
        help="simulated round trips, dealt to a room's seats in turn (default: 0)",
    )
    add(
        "--reconnects",
        type=_number(float, 0, 600),
        default=0,
        metavar="N",
        help="how often a minute each player loses their socket, at random (default: 0)",
    )
    add(
        "--settings",
        default="{}",
        metavar="JSON",
        help="""room settings to lay over the test's own, such as '{"rounds": 3}'""",
    )

    add = parser.add_argument_group("the generator").add_argument
    add(
        "--processes",
        type=_number(int, 1, 256),
        default=1,
        metavar="N",
        help="processes to share the rooms between (default: 1)",
    )
    add(
        "--timeout",
        type=_number(float, 0.1, 3600),
        default=15,
        metavar="S",
        help="how long to wait for an answer or a socket (default: 15)",
    )
    add("--seed", type=int, default=0, metavar="N", help="for the robots' choices (default: 0)")

    add = parser.add_argument_group("the report").add_argument
    add("--json", action="store_true", help="print one JSON object on standard output")
    add("--html", type=Path, metavar="FILE", help="also write a page with plots over time")
    add(
        "--max-p99-ms",
        type=_number(float, 0, 3_600_000),
        metavar="MS",
        help="fail if the p99 of verdicts, fan-out or probes is above this",
    )


@dataclass(frozen=True, slots=True)
class Plan:
    urls: tuple[str, ...]
    rooms: int
    seconds: float
    players: int
    pace: float
    ramp_s: float
    lag_ms: tuple[float, ...]
    reconnects: float
    settings: dict[str, Any]
    processes: int
    timeout_s: float
    seed: int
    max_p99_ms: float | None

    @classmethod
    def of(cls, args: argparse.Namespace) -> Self:
        """Check the arguments against each other. Raises ValueError, naming the bad one."""
        settings = _settings(args)
        seats = GAMES[settings.game].max_players
        if args.players > seats:
            raise ValueError(f"--players: {settings.game} has {seats} seats")
        if args.ramp is not None and args.ramp >= args.seconds:
            raise ValueError("--ramp must be shorter than --seconds, which includes it")
        usual_ramp_s = round(min(args.rooms * _RAMP_S_PER_ROOM, args.seconds / 4), 2)
        return cls(
            urls=tuple(Address.of(url).root for url in args.urls),
            rooms=args.rooms,
            seconds=args.seconds,
            players=args.players,
            pace=args.pace,
            ramp_s=usual_ramp_s if args.ramp is None else args.ramp,
            lag_ms=args.lag_ms,
            reconnects=args.reconnects,
            settings=settings.model_dump(),
            processes=min(args.processes, args.rooms),
            timeout_s=args.timeout,
            seed=args.seed,
            max_p99_ms=args.max_p99_ms,
        )


def _settings(args: argparse.Namespace) -> Settings:
    variants = GAMES[args.game].variants
    if args.variant not in variants:
        raise ValueError(f"--variant: {args.game} has {', '.join(variants)}")
    usual, faster = Settings(), max(args.pace, 1)
    paced = Settings(
        game=args.game,
        variant=args.variant,
        countdown_ms=round(usual.countdown_ms / faster),
        show_ms=round(usual.show_ms / faster),
        # The server delays a grab that comes within the gap, which would be counted as latency.
        grab_gap_ms=0,
    )
    try:
        return SettingsChange.model_validate_json(args.settings).applied_to(paced)
    except ValueError as error:
        why = describe_errors(error) if isinstance(error, ValidationError) else error
        raise ValueError(f"--settings: {why}") from None


def _number(kind: type[int] | type[float], least: float, most: float) -> Callable[[str], float]:
    def read(text: str) -> float:
        try:
            value = kind(text)
        except ValueError:
            value = math.nan
        if not least <= value <= most:
            what = "a whole number" if kind is int else "a number"
            raise argparse.ArgumentTypeError(f"{text!r} is not {what} from {least} to {most}")
        return value

    return read


def _lags(text: str) -> tuple[float, ...]:
    return tuple(map(_number(float, 0, 5000), text.split(",")))
