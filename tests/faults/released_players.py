"""A program on the released SDK: `python released_players.py URL GAME`. It prints what it saw.

Two robots play a game under the checker, and one of them loses its socket now and then.
"""

import asyncio
import json
import sys
from contextlib import suppress

import dinotable_client
from dinotable_client import Refusal, Site, Timing, play
from dinotable_client.checker import Checker


async def main(url, game):
    timing = Timing(http_s=60, open_s=60, enter_s=60, first_retry_s=0.01)
    site, checker = Site(url, timing=timing), Checker()
    quick = {"rounds": 2, "footprints": 3, "countdown_ms": 0, "show_ms": 0, "grab_gap_ms": 0}
    code, deck = await site.create_room(game=game, **quick), await site.deck()
    async with (
        site.join(code, "Ada", recorder=checker.witness(code)) as ada,
        site.join(code, "Ben", recorder=checker.witness(code)) as ben,
    ):
        await ada.start()
        if game == "manimals":
            turned, contested, *_ = ada.state.game.table
            await ada.turn_card(turned)
            for room in ada, ben:
                await room.wait_for(lambda state: state.phase == "searching")
                with suppress(Refusal):
                    await room.grab(contested)

        def cut_now_and_then(state, event):
            if event is not None and event.seq % 5 == 0:
                ben.cut()

        with ada.listening(cut_now_and_then):
            await asyncio.gather(*(play(room, deck, "hard", speed=50) for room in (ada, ben)))
        await ben.sync()
    seen = {
        "sdk": dinotable_client.__file__,
        "faults": list(map(str, checker.finish())),
        "winners": ben.state.winners,
        "resumes": ben.resumes,
        "events": [event.type async for event in ada],
        "replay": [event.type for event in await site.replay(code)],
    }
    print(json.dumps(seen))


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
