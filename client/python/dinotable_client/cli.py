"""`dinotable-loadtest`, which is `dinotable loadtest` for those who install the client alone."""

import argparse
from collections.abc import Sequence

from dinotable_client import loadtest


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(
        prog="dinotable-loadtest", description="Play many games against a Dinotable server."
    )
    loadtest.add_arguments(parser)
    return loadtest.run(parser.parse_args(argv))
