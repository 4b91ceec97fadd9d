"""Keeps the pauses of Python's garbage collector short, since no grab is stamped during one.

Python collects when allocations outnumber deallocations by some threshold. That suits a race badly.
Each new state frees an old one, so the count stays low while young objects pile up, and the
collection is long when it comes. Its survivors then trigger full collections, which find nothing,
because sockets and rooms undo their own reference cycles as they close.
"""

import asyncio
import gc
import sys

_YOUNG_EVERY_S = 0.1
_YOUNG_PER_HEAP_CHECK = 50
_GROWTH = 2
_NEVER = 2**31 - 1


async def collect_garbage() -> None:
    """Collect young objects at short intervals, and all objects only when the heap has doubled."""
    gc.freeze()  # What start-up made is never freed, so collections need not look at it.
    least = sys.getallocatedblocks()
    if not least:
        return  # With PYTHONMALLOC=malloc the heap cannot be measured, so Python's defaults stay.
    young, middle, _ = gc.get_threshold()
    gc.set_threshold(young, middle, _NEVER)
    while True:
        for _ in range(_YOUNG_PER_HEAP_CHECK):
            await asyncio.sleep(_YOUNG_EVERY_S)
            gc.collect(1)
        blocks = sys.getallocatedblocks()
        least = min(least, blocks)
        if blocks >= _GROWTH * least:
            gc.collect()
            least = sys.getallocatedblocks()
