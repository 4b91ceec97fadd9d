"""Commits that cannot be read, and a second room that gets one in the middle of the storm."""

from dinotable.store.interface import Commit, number_of
from dinotable_protocol.errors import is_final
from tests.support.virtual_time import later

BODIES = (b"", b"not JSON", b'{"format":1}', b'{"format":2,"at":1,"events":[{"type":"marvel"}]}')


def unreadable_commit(store, code, rng):
    """Return one that would follow the room's last commit."""
    head = store._logs[code].commits[-1].id
    return Commit(f"{number_of(head) + 1}-1", head, rng.choice(BODIES))


class Neighbour:
    """The only player of that room. Like any client, it comes back until a close is final."""

    def __init__(self, world, code):
        self.world, self.code, self.close_code = world, code, None
        self._connect()

    def damage_room(self):
        store = self.world.store
        commit = unreadable_commit(store, self.code, self.world.rng)
        store.append(self.code, commit, 10**9, None, lambda answer: None)

    def received(self, raw):
        if raw["type"] == "ping":
            self._line.write({"type": "pong", "nonce": raw["nonce"]})

    def closed(self, code):
        self.close_code = code
        if not is_final(code):
            later(200, self._connect)

    def _connect(self):
        self._line = self.world.connect(self.code, self, lambda: 5)
        if self._line:
            self._line.write({"type": "join", "name": "Neighbour", "key": "the neighbour's secret"})
        else:
            later(200, self._connect)
