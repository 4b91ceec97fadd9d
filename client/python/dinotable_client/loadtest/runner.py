"""Runs a load test: checks that the nodes answer, starts the workers, and prints the report."""

import argparse
import asyncio
import json
import multiprocessing
import signal
import sys
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from multiprocessing.connection import Connection, wait
from typing import Any, cast

from dinotable_client.errors import ClientError, Refusal
from dinotable_client.loadtest import page, text
from dinotable_client.loadtest.plan import Plan
from dinotable_client.loadtest.record import Interval, Record
from dinotable_client.loadtest.report import make_report
from dinotable_client.loadtest.worker import Tick, work
from dinotable_client.site import Site
from dinotable_client.timing import Timing
from dinotable_protocol.deck import Deck

PASSED, FAILED, BAD_ARGUMENTS, INTERRUPTED = 0, 1, 2, 130
_POLL_S = 0.05
# One Ctrl-C may arrive twice, from the terminal and from a wrapper such as `timeout`. Signals
# that come within this time count as one.
_SAME_PRESS_S = 0.3


def run_from(args: argparse.Namespace) -> int:
    try:
        plan = Plan.of(args)
        if args.html:
            args.html.open("a").close()  # Find out about a bad path before the run, not after.
    except (ValueError, OSError) as error:
        flag = "--html: " if isinstance(error, OSError) else ""
        _print_to_stderr(f"dinotable loadtest: {flag}{error}")
        return BAD_ARGUMENTS
    record = Record(plan)
    try:
        deck = _check_nodes(record)
    except KeyboardInterrupt:
        deck, record.interrupted = None, True
    with _interrupts() as presses:
        if deck is not None:
            _run_workers(record, deck, presses)
        report = make_report(record)
        print(json.dumps(report) if args.json else text.summary(report), flush=True)
        if args.json:
            _print_to_stderr(text.verdict(report))
        if args.html:
            try:
                args.html.write_text(page.render(report), encoding="utf-8")
            except OSError as error:
                _print_to_stderr(f"dinotable loadtest: --html: {error}")
                return FAILED
    return FAILED if report["failures"] else INTERRUPTED if record.interrupted else PASSED


def _check_nodes(record: Record) -> Deck | None:
    """Ask each node for its limits, and return the deck. Return None if one does not answer."""
    sites = [Site(url, timing=Timing(http_s=record.plan.timeout_s)) for url in record.plan.urls]
    try:
        for site in sites:
            record.server = asyncio.run(site.info())
        return asyncio.run(sites[0].deck())
    except (Refusal, ClientError) as error:
        record.failures.append(f"The server is unreachable: {error}")
        return None


def _run_workers(record: Record, deck: Deck, presses: list[float]) -> None:
    with ExitStack() as stack:
        workers = {
            stack.enter_context(_worker(record.plan, share, deck)): share
            for share in range(record.plan.processes)
        }
        if all(_receive(worker) is None for worker in workers):
            _print_to_stderr(text.heading(record.plan))
            _collect_ticks(record, workers, presses)
        else:
            record.failures.append("A generator process died as it started.")


def _collect_ticks(record: Record, workers: dict[Connection, int], presses: list[float]) -> None:
    plan, began_s = record.plan, time.monotonic()
    seconds = defaultdict[int, Interval](Interval)
    record.played_s = plan.seconds
    _send_to_all(workers, "go")
    while workers:
        if presses and not record.interrupted and time.monotonic() - began_s < plan.seconds:
            record.interrupted, record.played_s = True, time.monotonic() - began_s
            _print_to_stderr("Stopping, and checking the last states. Ctrl-C again skips that.")
            _send_to_all(workers, "stop")
        if presses and presses[-1] - presses[0] > _SAME_PRESS_S:
            record.interrupted = True
            return
        for worker in cast(list[Connection], wait(list(workers), _POLL_S)):
            tick = _receive(worker)
            if not isinstance(tick, Tick):
                record.failures.append(f"Generator process {workers.pop(worker) + 1} died.")
                continue
            record.add(workers.pop(worker) if tick.last else workers[worker], tick)
            if not tick.last and tick.second + 1 <= record.played_s:
                seconds[tick.second].add(tick)
                if seconds[tick.second].ticks >= len(workers):
                    _print_to_stderr(
                        text.progress(tick.second + 1, seconds.pop(tick.second), record)
                    )


@contextmanager
def _worker(plan: Plan, share: int, deck: Deck) -> Iterator[Connection]:
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    process = context.Process(target=work, args=(plan, share, deck, theirs), daemon=True)
    # The child inherits the ignored signal, so Ctrl-C cannot kill it while it is still importing.
    before = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        process.start()
    finally:
        signal.signal(signal.SIGINT, before)
    theirs.close()
    try:
        yield ours
    finally:
        process.kill()
        process.join()
        ours.close()


def _receive(worker: Connection) -> Any:
    """Return the worker's next message. If it has died, return the exception instead."""
    try:
        return worker.recv()
    except (EOFError, OSError) as error:
        return error


def _send_to_all(workers: dict[Connection, int], message: str) -> None:
    for worker in workers:
        try:
            worker.send(message)
        except ConnectionError:
            continue  # The worker has died, which the next `_receive` will report.


@contextmanager
def _interrupts() -> Iterator[list[float]]:
    """Record the time of each Ctrl-C or SIGTERM instead of exiting, so the report is printed."""
    presses: list[float] = []
    before = {
        number: signal.signal(number, lambda *_: presses.append(time.monotonic()))
        for number in (signal.SIGINT, signal.SIGTERM)
    }
    try:
        yield presses
    finally:
        for number, action in before.items():
            signal.signal(number, action)


def _print_to_stderr(line: str) -> None:
    print(line, file=sys.stderr, flush=True)
