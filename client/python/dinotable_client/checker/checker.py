"""The checker: a ledger for each room, and the checks that wait for the end."""

from dinotable_client.checker.findings import Fault, Findings
from dinotable_client.checker.ledger import Ledger
from dinotable_client.checker.states import is_under_way, state_digest
from dinotable_client.checker.witness import Witness
from dinotable_protocol.errors import is_final


class Checker(Findings):
    """Checks messages as they come, so `faults`, `grabs` and `lost` can be read at any time.

    For each room it remembers `window` events before the one that the slowest socket has reached.
    """

    def __init__(self, *, lenient: bool = False, window: int = 256) -> None:
        super().__init__(lenient)
        self._window = window
        self._rooms: dict[str, tuple[Ledger, list[Witness]]] = {}

    def witness(self, room: str, name: str | None = None) -> Witness:
        """Add a client to the room with this code. Faults refer to the client by `name`."""
        if room not in self._rooms:
            self._rooms[room] = Ledger(room, self, self._window), []
        ledger, witnesses = self._rooms[room]
        witnesses.append(Witness(ledger, name or f"client {len(witnesses) + 1}"))
        return witnesses[-1]

    def forget(self, room: str) -> None:
        """Free the memory of a room that will get no more messages. Its faults are kept."""
        self._rooms.pop(room, None)

    def finish(self, *, games_over: bool = True) -> list[Fault]:
        """Make the final checks, and return the faults. Call this once.

        With `games_over=False`, a game that is still under way is no fault.
        """
        for ledger, witnesses in self._rooms.values():
            if self.lenient:
                _check_recovery(ledger, witnesses, games_over)
            elif games_over and ledger.latest is not None and is_under_way(ledger.latest):
                ledger.fault("unfinished", f"the game stopped in {ledger.latest['phase']}")
        self._rooms.clear()
        return self.faults


def _check_recovery(ledger: Ledger, witnesses: list[Witness], games_over: bool) -> None:
    """Check that the clients came to agree again after the store lost commits."""
    first_seen: dict[int, tuple[int, str]] = {}
    for witness in witnesses:
        code = witness.close_code
        if witness.state is None or (code is not None and is_final(code)):
            continue
        if games_over and is_under_way(witness.state):
            why = f"{witness.name} had no final close, and stopped in {witness.state['phase']}"
            ledger.fault("unfinished", why)
        if code is not None:
            continue  # It is disconnected and knows it, so its state may be out of date.
        for seq, state_or_digest in [*witness.trail, (witness.seq, witness.state)]:
            digest = (
                state_or_digest
                if isinstance(state_or_digest, int)
                else state_digest(state_or_digest)
            )
            first_digest, first = first_seen.setdefault(seq, (digest, witness.name))
            if digest != first_digest:
                ledger.fault("disagreement", f"{first} and {witness.name} still differ at {seq}")
                break
