"""`dinotable serve`: takes the port, and runs one node or several on it."""

import logging
import os
import sys
from contextlib import suppress
from functools import partial

from dinotable.config import Config, unknown_variables
from dinotable.running.greeting import greet
from dinotable.running.logs import set_up_logs
from dinotable.running.network import listen
from dinotable.running.process import run_node
from dinotable.running.workers import run_workers

logger = logging.getLogger(__name__)


def serve(config: Config) -> None:
    """Run the server until SIGTERM or Ctrl-C. Raises CannotStart."""
    set_up_logs(config)
    for name in unknown_variables(os.environ):
        logger.warning("%s is no setting, and is ignored", name)
    _raise_open_file_limit(config.max_sockets)
    with listen(config.host, config.port) as listener:
        run = run_node if config.workers == 1 else run_workers
        run(config, listener, partial(greet, config, listener))


def _raise_open_file_limit(wanted: int) -> None:
    """Raise the soft limit of open files. It is often 1,024, and every socket needs one."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        most = 2 * wanted if hard == resource.RLIM_INFINITY else min(2 * wanted, hard)
        with suppress(ValueError):  # macOS may refuse, although it reports no hard limit.
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, most), hard))
