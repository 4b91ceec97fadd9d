"""Runs another program, keeps the end of what it prints, and ends it with its children."""

import asyncio
import os
import signal
import subprocess
import sys
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from contextlib import asynccontextmanager, suppress

_KEPT_BYTES = 2000


class Program(asyncio.SubprocessProtocol):
    """A running program. `on_change` is called when it prints or ends."""

    _transport: asyncio.SubprocessTransport

    def __init__(self, on_change: Callable[[], None]) -> None:
        self.printed_bytes = 0
        self._tail = b""
        self._on_change = on_change
        # This is set once the program has exited, and no child of it holds its output open.
        self._gone = asyncio.Event()

    @property
    def output(self) -> str:
        """The end of what it has printed, on both of its streams."""
        return self._tail.decode(errors="replace")

    @property
    def ending(self) -> str | None:
        """How it ended, or None while it runs.

        A script that starts the client in the background and exits with 0 counts as running.
        """
        status = self._transport.get_returncode()
        if status is None or (status == 0 and not self._gone.is_set()):
            return None
        return f"was killed by signal {-status}" if status < 0 else f"exited with status {status}"

    async def stop(self, grace_s: float) -> None:
        """Ask the program and its children to end, and kill whichever of them are left."""
        try:
            self._signal(kill=False)
            await self._wait_until_gone(grace_s)
        finally:
            self._signal(kill=True)
            try:
                await self._wait_until_gone(grace_s)
            finally:
                self._transport.close()

    async def _wait_until_gone(self, most_s: float) -> None:
        with suppress(TimeoutError):
            await asyncio.wait_for(self._gone.wait(), most_s)

    def _signal(self, *, kill: bool) -> None:
        pid = self._transport.get_pid()
        if sys.platform == "win32":
            if self._transport.get_returncode() is None:
                subprocess.run(["taskkill", "/F", "/T", "/PID", str(pid)], capture_output=True)
        else:
            # The program leads a process group of its own, which has its id. If all of the group
            # have ended, Linux gives the first of these errors, and macOS may give the second.
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(pid, signal.SIGKILL if kill else signal.SIGTERM)

    # What asyncio calls

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        assert isinstance(transport, asyncio.SubprocessTransport)
        self._transport = transport

    def pipe_data_received(self, fd: int, data: bytes) -> None:
        self.printed_bytes += len(data)
        self._tail = (self._tail + data)[-_KEPT_BYTES:]
        self._on_change()

    def process_exited(self) -> None:
        self._on_change()

    def connection_lost(self, exc: Exception | None) -> None:
        self._gone.set()
        self._on_change()


@asynccontextmanager
async def running(
    command: Sequence[str],
    on_change: Callable[[], None],
    stop_ms: int,
    environment: Mapping[str, str] | None = None,
) -> AsyncIterator[Program]:
    """Run a command, with no shell and no input, until the block ends. Raises OSError."""
    _, program = await asyncio.get_running_loop().subprocess_exec(
        lambda: Program(on_change),
        *command,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        env=environment,
        start_new_session=True,
    )
    try:
        yield program
    finally:
        await program.stop(stop_ms / 1000)
