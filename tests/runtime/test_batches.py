import pytest

from dinotable.runtime.backlog import Backlog, WorkQueue
from dinotable.runtime.batches import Batches
from tests.room.house import in_virtual_time
from tests.support.virtual_time import now_ms, sleep_ms


@in_virtual_time
async def test_a_quiet_node_decides_at_once_and_a_busy_one_in_batches():
    batches, queue, done_at = Batches(batch_ms=10), WorkQueue(Backlog(now_ms, 1, 200)), []
    for pause_ms in 3, 3, 6, 100, 1:
        batches.add(queue, lambda: done_at.append(now_ms()))
        await sleep_ms(pause_ms)
    assert done_at == pytest.approx([0, 10, 10, 20, 112])
