"""What the log says of an outage. Time is virtual."""

from dinotable.store.interface import StoreUnavailable
from tests.room.house import in_virtual_time, lobby
from tests.support.virtual_time import sleep_ms


@in_virtual_time
async def test_each_cause_of_an_outage_is_logged_once(caplog):
    house, _, _ = await lobby(0, 0)
    healthy = house.store.beat

    def failing(cause):
        async def beat(node):
            raise StoreUnavailable(cause)

        return beat

    down, locked = failing("down"), failing("wrong password")
    for beat in down, locked, down, healthy, down:
        house.store.beat = beat
        await sleep_ms(3 * house.limits.heartbeat_ms)
    logged = [line for line in caplog.messages if line.startswith("the store is unavailable")]
    assert [line.partition(": ")[2] for line in logged] == ["down", "wrong password", "down"]
