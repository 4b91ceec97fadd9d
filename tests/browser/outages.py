"""One device's line to a node, which can be lost altogether, in any browser."""

from tests.support.relays import NodeRelay


class FailingLine(NodeRelay):
    """While it is down, it carries neither sockets nor HTTP calls, old or new."""

    is_down = False

    def go_down(self):
        self.is_down = True
        for connection in self.connections:
            connection.cut()

    def come_back(self):
        self.is_down = False

    async def read_up(self, connection):
        chunk = await super().read_up(connection)
        return b"" if self.is_down else chunk
