"""The `dinotable` command."""

import argparse
import os
import re
import sys
from collections.abc import Sequence
from importlib.metadata import version
from typing import NoReturn

from dinotable import conform
from dinotable.config import CannotStart, Config, default_of, read_config
from dinotable.limits import Limits, flag
from dinotable_client import loadtest


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        # argparse repeats any argument that it does not know, even a Redis URL with a password.
        message = re.sub(r"\S*(@|password=)\S*", "...", " ".join(message.split()))
        self.exit(2, f"dinotable: {message} (see {self.prog} --help)\n")


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(prog="dinotable", description="Two children's card games, played live.")
    parser.add_argument("--version", action="version", version=f"dinotable {version('dinotable')}")
    commands = parser.add_subparsers(dest="command", required=True)
    serve = commands.add_parser(
        "serve",
        help="run the server",
        description="Run the server. Each flag can also be set as DINOTABLE_<FLAG>.",
    )
    limits = serve.add_argument_group("limits and timeouts")
    for name, field in Config.model_fields.items():
        if field.annotation is bool:
            # A switch needs no value, but takes one, so that a flag can overrule its variable.
            serve.add_argument(
                flag(name), nargs="?", const="on", metavar="on|off", help=field.description
            )
            continue
        default = default_of(name)
        (limits if name in Limits.model_fields else serve).add_argument(
            flag(name),
            metavar="N" if field.annotation is int else name.rpartition("_")[2].upper(),
            help=f"{field.description}" + (f" (default: {default})" if default else ""),
        )
    loadtest.add_arguments(commands.add_parser("loadtest", help="play many games against a server"))
    conform.add_arguments(commands.add_parser("conform", help="test a client against the protocol"))
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    parser = _parser()
    arguments, unknown = parser.parse_known_args(argv)
    if unknown:
        hint = "; a client's own flags go after --" if arguments.command == "conform" else ""
        parser.prog += f" {arguments.command}"  # The command's own help lists its flags.
        parser.error(f"unrecognized arguments: {' '.join(unknown)}{hint}")
    if arguments.command == "loadtest":
        return loadtest.run(arguments)
    if arguments.command == "conform":
        return conform.run(arguments)
    # The server is imported late, so that --help and the load test start quickly.
    from dinotable.running.serve import serve

    try:
        serve(read_config(vars(arguments), os.environ))
    except CannotStart as reason:
        print(f"dinotable: {reason}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0
