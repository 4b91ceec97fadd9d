"""A node behind a proxy, and bare players who say through that proxy where they are."""

import asyncio
import itertools
import json
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from typing import Any

import httpx
from websockets.asyncio.client import ClientConnection, connect

from bench.errors import BenchError
from bench.machine import Cores
from bench.processes import Server, dinotable_command, redis_server, serving
from dinotable.limits import flag

Json = dict[str, Any]
PATIENCE_S = 30
QUICK = {"countdown_ms": 0, "grab_gap_ms": 0, "max_credit_ms": 0}
GRABS_IN_A_ROUND = 32


@contextmanager
def proxied_node(cores: Cores, **limits: int) -> Iterator[tuple[Server, Server]]:
    """Yields a node that believes loopback's X-Forwarded-For, and its Redis."""
    flags = [f"{flag(name)}={value}" for name, value in limits.items()]
    with redis_server(cores.redis) as store:
        *command, port_flag = dinotable_command(store)
        command += ["--trusted-proxies=127.0.0.1", *flags, port_flag]
        with serving("pressure-space", command, cores.server) as node:
            yield node, store


class Player:
    def __init__(self, socket: ClientConnection) -> None:
        self.state: Json = {}
        self.id = ""
        self._socket = socket
        self._ids = itertools.count(1)
        self._answers: dict[int, Json] = {}
        self._news = asyncio.Event()

    async def ask(self, type: str, **fields: object) -> Json:
        id = next(self._ids)
        await self._socket.send(json.dumps({"type": type, "id": id, **fields}))
        await self.until(lambda: id in self._answers)
        return self._answers.pop(id)

    async def do(self, type: str, **fields: object) -> Json:
        answer = await self.ask(type, **fields)
        if answer["type"] == "error":
            raise BenchError(f"{type} was refused: {answer}")
        return answer

    async def until(self, condition: Callable[[], bool]) -> None:
        async with asyncio.timeout(PATIENCE_S):
            while not condition():
                self._news.clear()
                await self._news.wait()

    async def keep_reading(self) -> None:
        async for text in self._socket:
            message = json.loads(text)
            self.state = message.get("state", self.state)
            if message["type"] == "ping":
                await self._socket.send(json.dumps({"type": "pong", "nonce": message["nonce"]}))
            elif "id" in message:
                self._answers[message["id"]] = message
            self._news.set()


class Caller:
    """One address. None is loopback itself."""

    def __init__(
        self, node: Server, address: str | None, stack: AsyncExitStack, tasks: asyncio.TaskGroup
    ) -> None:
        self._host = f"127.0.0.1:{node.port}"
        self._headers = {"X-Forwarded-For": address} if address else {}
        self._stack = stack
        self._tasks = tasks
        self.http = httpx.AsyncClient(
            base_url=f"http://{self._host}",
            headers=self._headers,
            timeout=PATIENCE_S,
            limits=httpx.Limits(max_connections=None),
            trust_env=False,
            verify=False,  # It is plain HTTP, and loading certificates takes long.
        )
        stack.push_async_callback(self.http.aclose)

    async def table(self, seats: int) -> tuple[str, list[Player]]:
        """Returns a new room's code, and its players. The first is the host."""
        made = (await self.http.post("/v1/rooms", json=QUICK)).raise_for_status()
        code, players = made.json()["code"], []
        for seat in range(seats):
            url = f"ws://{self._host}/v1/rooms/{code}/socket"
            opening = connect(url, additional_headers=self._headers, proxy=None)
            player = Player(await self._stack.enter_async_context(opening))
            self._stack.callback(self._tasks.create_task(player.keep_reading()).cancel)
            player.id = (await player.do("join", name=f"Player {seat}"))["player"]
            players.append(player)
        return code, players


@asynccontextmanager
async def callers(node: Server, *addresses: str | None) -> AsyncIterator[list[Caller]]:
    async with asyncio.TaskGroup() as tasks, AsyncExitStack() as stack:
        yield [Caller(node, address, stack, tasks) for address in addresses]


async def play_to_the_end(players: list[Player]) -> None:
    """Plays a game of Manimals that has begun. Nearly every card is grabbed in every round."""
    host = players[0]
    while (state := (await host.do("sync"))["state"])["phase"] != "over":
        step, game = state["step"], state["game"]
        cards = [card for card in game["table"] if card and card != game["turned"]]
        if state["phase"] == "choosing":
            chooser = next(player for player in players if player.id == state["turn"])
            await chooser.do("turn_card", step=step, card=cards[0])
        elif state["phase"] == "searching":
            for player, card in zip(itertools.cycle(players), cards[:-1][:GRABS_IN_A_ROUND]):
                await player.do("grab", step=step, card=card)
            for player in players:
                await player.do("done", step=step)
        elif state["phase"] == "results":
            for player in players:
                await player.do("next", step=step)
