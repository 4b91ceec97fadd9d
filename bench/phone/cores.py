"""Gives the slow phone's main thread a core to itself.

Chromium slows a page by stopping its main thread, every 0.2 ms, for a multiple of the time that has
passed. Time in which that thread was waiting for a core is multiplied too. So on a shared core,
the other page, the server and the rasteriser would make the phone far slower than was asked for.
"""

import os
import time
from contextlib import suppress

import psutil

from bench.errors import BenchError


def isolate_slow_page() -> None:
    """Call this once one page is slowed. It is then the busiest of this process's descendants."""
    processes = [psutil.Process(), *psutil.Process().children(recursive=True)]
    renderers = [each for each in processes if "--type=renderer" in " ".join(each.cmdline())]
    if not renderers:
        raise BenchError("Chromium's renderers are not among this process's descendants")
    for renderer in renderers:
        renderer.cpu_percent()
    time.sleep(0.5)
    slow = max(renderers, key=lambda renderer: renderer.cpu_percent())
    *shared, own = sorted(os.sched_getaffinity(0))
    for process in processes:
        with suppress(psutil.NoSuchProcess, ProcessLookupError):
            for thread in process.threads():
                os.sched_setaffinity(thread.id, {own} if thread.id == slow.pid else shared)
