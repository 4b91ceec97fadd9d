"""A rolling upgrade from the released server to today's, on one Redis, seen only from outside.

These tests hold whether or not the old node can read what the new one stores. If it cannot, it
closes a room's sockets with 1012 as soon as the new node has written there, and not only when it
is stopped. Either way each of its players is closed once, and resumes on the new node.
"""

import asyncio
import json
from contextlib import AsyncExitStack

import pytest

from dinotable_client import Site, Timing
from dinotable_client.checker import Checker
from tests.faults.deployments import key_of
from tests.faults.released import Release
from tests.faults.upgrade_rooms import SCENES, SETTINGS, WITH_A_REPLAY, Client, Party
from tests.support.processes import Node, Redis
from tests.support.sockets import Visitor, http
from tests.web.tables import choosing, timeless

pytestmark = pytest.mark.slow

# Scenes are played faster than anybody may, and a busy machine must not make a player away.
FLAGS = {"message_burst": 10_000, "away_ms": 60_000, "drain_ms": 500}
TIMING = Timing(http_s=60, open_s=60, enter_s=60, answer_s=60, silence_s=60, first_retry_s=0.01)
PATIENCE_S = 120
CLOCK_SLACK_MS = 1000  # each node has its own estimate of the store's clock


@pytest.fixture(scope="module")
def release(tmp_path_factory):
    return Release(tmp_path_factory.mktemp("released"))


@pytest.fixture(params=SCENES)
async def upgrade(request, release):
    """The old node has played every scene of one game, and then the new node has started."""
    with Redis() as redis, release.node(redis=redis.url, **FLAGS) as old:
        async with AsyncExitStack() as running, asyncio.timeout(PATIENCE_S) as limit:
            upgrade = Upgrade(release, old, Node(redis=redis.url, **FLAGS), running)
            await asyncio.gather(*(upgrade.stage(request.param, *s) for s in SCENES[request.param]))
            await asyncio.to_thread(running.enter_context, upgrade.new)
            limit.reschedule(None)
            yield upgrade


class Upgrade:
    def __init__(self, release, old, new, running):
        self.release, self.old, self.new = release, old, new
        self.parties = []
        self.checker = Checker()
        self._running = running
        self._site = Site(old.url, new.url, timing=TIMING)

    @property
    def players(self):
        return [player for party in self.parties for player in party.players]

    async def stage(self, game, name, scene, settings):
        code = await self._site.create_room(game=game, **SETTINGS | settings)
        ada = await self._enter(self._site.join, code, "Ada")
        ben = await self._enter(self._site.join, code, "Bén 🦕", adult=True)
        party = Party(name, code, await self._site.deck(), ada, ben)
        await scene(party)
        await party.in_step()
        self.parties.append(party)

    async def watch_on_the_new_node(self):
        """A watcher writes nothing, so the new node must follow what the old one stores."""
        for party in self.parties:
            party.watcher = await self._enter(Site(self.new.url, timing=TIMING).watch, party.code)

    async def _enter(self, way_in, code, *name, **options):
        client = Client(self.checker.witness(code, *name), self.release)
        room = way_in(code, *name, recorder=client, backlog=0, **options)
        client.room = await self._running.enter_async_context(room)
        return client

    async def stop_the_old_node(self):
        assert await asyncio.to_thread(self.old.terminate) == 0

    async def play_to_the_end(self):
        async with asyncio.timeout(PATIENCE_S), asyncio.TaskGroup() as games:
            for party in self.parties:
                games.create_task(party.play_to_the_end())


async def get(node, path):
    async with http(node) as client:
        return await client.get(f"/v1/rooms/{path}")


async def until(condition):
    async with asyncio.timeout(PATIENCE_S):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.002)


def compact(value):
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode()


def assert_same_replay(release, old, new):
    """Byte for byte, once any field that was added since the release is taken out."""
    assert new.status_code == old.status_code
    if old.status_code == 200:
        assert compact(new.json()) == new.content, "writing it out again would hide a difference"
        events = [release.known_part(event) for event in new.json()["events"]]
        assert compact({"events": events}) == old.content
    else:
        assert new.json()["code"] == old.json()["code"] == "wrong_phase"


async def assert_nothing_was_lost(upgrade):
    """Every game was won, and the clients, the new node's state and its replay tell one story."""
    for party in upgrade.parties:
        stored = (await get(upgrade.new, party.code)).json()
        assert stored["state"]["winners"], party.name
        for client in party.clients:
            await until(lambda client=client, stored=stored: client.room.seq >= stored["seq"])
            assert client.state == upgrade.release.known_state(stored["state"]), party.name
            assert client.room.url == upgrade.new.url
            assert not client.saw_away
            assert not client.store_errors

        # Ada heard all until the watcher came, and the watcher never lost its socket.
        heard = {event["seq"]: event for client in party.clients for event in client.events}
        assert sorted(heard) == list(range(2, stored["seq"] + 1)), party.name
        assert party.watcher.room.resumes == 0
        first = max(seq for seq, event in heard.items() if event["type"] == "game_started")
        last = max(seq for seq, event in heard.items() if event["type"] == "game_over")
        replay = (await get(upgrade.new, f"{party.code}/replay")).json()["events"]
        replayed = [upgrade.release.known_part(event) for event in replay]
        assert replayed == [heard[seq] for seq in range(first, last + 1)], party.name
    assert upgrade.checker.finish() == []
    assert upgrade.checker.compared > 0


async def test_the_new_node_shows_every_room_and_replay_as_the_old_one_does(upgrade):
    release, old, new = upgrade.release, upgrade.old, upgrade.new
    for party in upgrade.parties:
        before, shown, after = [(await get(node, party.code)).json() for node in (old, new, old)]
        assert shown["seq"] == before["seq"] == party.ada.room.seq, party.name
        assert timeless(release.known_state(shown["state"])) == timeless(before["state"]), (
            party.name
        )
        most, left, least = (each["state"]["timeout_ms"] for each in (before, shown, after))
        if left is not None:
            assert least - CLOCK_SLACK_MS <= left <= most + CLOCK_SLACK_MS, party.name

        replays = [await get(node, f"{party.code}/replay") for node in (old, new)]
        if party.name in WITH_A_REPLAY:
            assert replays[0].status_code == 200, party.name
        assert_same_replay(release, *replays)


async def test_the_old_node_leaves_a_packed_room_alone(release):
    with (
        Redis() as redis,
        release.node(redis=redis.url) as old,
        Node(redis=redis.url, store_timeout_ms=1500) as new,
    ):
        ada, _ = await choosing(new)
        await ada.ok("end_game")
        key = key_of(ada.code)
        await until(lambda: redis.client.xlen(key) == 1)
        packed = redis.client.xrange(key)
        assert (await get(old, ada.code)).status_code == 503
        assert await (await Visitor.open(old, ada.code)).closed() == 1012
        assert redis.client.xrange(key) == packed


async def test_waiting_players_resume_where_they_were_when_the_old_node_stops(upgrade):
    await upgrade.watch_on_the_new_node()
    states = {party: timeless(party.ada.state) for party in upgrade.parties}
    replays = {party: await get(upgrade.old, f"{party.code}/replay") for party in upgrade.parties}
    assert not any(player.closes for player in upgrade.players)

    await upgrade.stop_the_old_node()
    await until(lambda: all(player.room.resumes for player in upgrade.players))
    for party in upgrade.parties:
        await party.in_step()
        assert all(timeless(client.state) == states[party] for client in party.clients), party.name
        # The resumes were the new node's first writes to the room.
        replay = await get(upgrade.new, f"{party.code}/replay")
        assert_same_replay(upgrade.release, replays[party], replay)

    await upgrade.play_to_the_end()
    await assert_nothing_was_lost(upgrade)
    assert all(player.closes == [1012] for player in upgrade.players)


@pytest.mark.parametrize("split", [True, False], ids=["on both nodes", "on the old node"])
async def test_games_in_full_swing_lose_nothing_when_the_old_node_stops(upgrade, split):
    await upgrade.watch_on_the_new_node()
    for party in upgrade.parties:
        await party.ada.room.react("clap")
        await party.in_step()
    assert all(player.room.url == upgrade.old.url for player in upgrade.players)
    moved = [party.ben for party in upgrade.parties if split]
    stayed = [player for player in upgrade.players if player not in moved]

    # The games begin first, so that the new node's first write meets moves on the old one.
    async with asyncio.TaskGroup() as tasks:
        tasks.create_task(upgrade.play_to_the_end())
        for player in moved:
            player.room.cut()  # the SDK goes on to its next URL
        await until(lambda: all(player.room.resumes for player in moved))
        assert all(player.room.url == upgrade.new.url for player in moved)
        enough = upgrade.checker.acknowledged + len(upgrade.players)
        await until(lambda: upgrade.checker.acknowledged >= enough)
        assert any(party.phase != "over" for party in upgrade.parties)
        await upgrade.stop_the_old_node()

    await until(lambda: all(player.room.resumes for player in upgrade.players))
    await assert_nothing_was_lost(upgrade)
    assert all(player.closes == [1012] for player in stayed)
    assert all(player.room.resumes == 1 for player in upgrade.players)
