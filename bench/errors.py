"""The one error that a benchmark reports in a plain line."""

import sys
from collections.abc import Callable
from typing import NoReturn


class BenchError(Exception):
    """A measurement could not be made. The message says why."""


def run_and_exit(main: Callable[[], int | str | None]) -> NoReturn:
    """Exit with what `main` returns. A BenchError or Ctrl-C gives a plain line, and status 1."""
    try:
        sys.exit(main())
    except BenchError as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit("Interrupted.")
