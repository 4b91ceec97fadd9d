import pytest

from dinotable_client.socket import Socket
from tests.support.conformance import check_server_message


@pytest.fixture
def messages_fit_the_schema(monkeypatch):
    """Checks all that the SDK received against the published schema, when the test is over."""
    messages, receive = [], Socket.receive

    async def receive_and_keep(socket):
        messages.append(await receive(socket))
        return messages[-1]

    monkeypatch.setattr(Socket, "receive", receive_and_keep)
    yield
    for message in messages:
        check_server_message(message)
