"""Checks a history: all that a room's clients sent and received. It does no I/O.

    checker = Checker()
    ada = checker.witness(code, "Ada")      # one for each client, for all of its sockets
    ada.sent({"type": "join", "name": "Ada"})       # a message is a dict, or its JSON text
    ada.received({"type": "welcome", ...})
    ada.closed(1006)                        # or None, if the client itself hung up
    assert checker.finish() == []           # the faults

The SDK feeds a witness by itself: `site.join(code, "Ada", recorder=checker.witness(code))`.
Feed all witnesses in the order that things happened, and record all of a seat's sockets or none.

| `Fault.kind` | what did not hold |
| --- | --- |
| `order` | each socket's events follow its `welcome` with no gap and no repeat |
| `disagreement` | events, folded states, welcomes and snapshots of one `seq` agree |
| `lost` | an acknowledged command had its event, and no event was undone later |
| `doubled` | no command had two effects or two answers, and no refused one had any effect |
| `two_owners` | a card is in one place, and is taken only from the table |
| `unfinished` | at `finish`, no game is under way |

`timeout_ms` is never compared, because it depends on when a state was sent.

Use `lenient=True` when the store may have been emptied or gone backwards. Each socket's own
messages must still be consistent, and at `finish` the clients must agree and have finished, unless
they had a final close. `checker.lenient` may be switched on in mid-run.

A `Witness` checks what one client can check alone. It reports to its room's `Ledger`, which
compares the clients with each other. A ledger keeps about `window` small entries, however long the
room plays.
"""

from dinotable_client.checker.checker import Checker
from dinotable_client.checker.findings import Fault
from dinotable_client.checker.witness import Witness

__all__ = ["Checker", "Fault", "Witness"]
