"""Today's SDK on the released server, and the released SDK on today's server."""

import asyncio
import json
from pathlib import Path

import pytest

from dinotable_client import play
from dinotable_client.checker import Checker
from tests.client.tables import site_of, until
from tests.faults.released import Release
from tests.support.relays import NodeRelay
from tests.web.test_terminal import terminal

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def release(tmp_path_factory):
    return Release(tmp_path_factory.mktemp("released"))


async def test_todays_sdk_resumes_on_the_released_server_without_missed_events(release):
    with release.node() as old:
        site, checker = site_of(old), Checker()
        code = await site.create_room(game="dinos", footprints=3, show_ms=0)
        deck = await site.deck()
        async with (
            site.join(code, "Ada", recorder=checker.witness(code)) as ada,
            site.join(code, "Ben", recorder=checker.witness(code)) as ben,
            site.watch(code, recorder=checker.witness(code)) as watcher,
        ):
            await ada.start()
            ben.cut()
            watcher.cut()
            await until(lambda: ben.resumes and watcher.resumes)
            assert (ben.missed, watcher.missed) == (None, None)
            await asyncio.gather(*(play(room, deck, "hard", speed=50) for room in (ada, ben)))
            assert ben.state.winners
        assert old.metric('dinotable_commands_total{result="bad_message"}') == 2
    assert checker.finish() == []


async def test_the_terminal_resumes_on_the_released_server_and_warns_of_the_gap(release):
    with release.node() as old:
        async with NodeRelay(old) as relay, terminal(relay.url, "Ada") as person:
            await person.reads("> Type start")
            relay.sockets[-1].cut()
            assert "Refused" not in await person.reads("The cards may have moved")
            person.type("react roar")
            await person.reads(r"Ada: \*roar\*")


@pytest.mark.parametrize("game", ["manimals", "dinos"])
def test_the_released_sdk_plays_on_todays_server_and_its_checker_finds_nothing(release, node, game):
    seen = json.loads(release.run(Path(__file__).with_name("released_players.py"), node.url, game))
    assert Path(seen["sdk"]).is_relative_to(release.folder)
    assert seen["faults"] == []
    assert seen["winners"]
    assert seen["resumes"] > 0
    assert ("grab_lost" in seen["events"]) == ("grab_lost" in seen["replay"]) == (game != "dinos")
