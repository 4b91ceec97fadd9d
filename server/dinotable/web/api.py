"""The HTTP calls under /v1 that are about rooms."""

import asyncio
import io
import logging
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager

import segno
from starlette.requests import ClientDisconnect, HTTPConnection, Request
from starlette.responses import Response, StreamingResponse

from dinotable.config import site_root
from dinotable.limits import Limits
from dinotable.node.node import Node
from dinotable.store.interface import StoreUnavailable
from dinotable.web.addresses import Addresses, address_of
from dinotable.web.answers import JSON, NO_STORE, TooLarge, answer
from dinotable_protocol.errors import Refusal
from dinotable_protocol.events import Event
from dinotable_protocol.http import NewRoom
from dinotable_protocol.reading import read_settings
from dinotable_protocol.room_code import ALPHABET, LENGTH, read_code

logger = logging.getLogger(__name__)

LONGEST_SITE = 200
# A replay yields to the event loop after this many events, so that it never holds up a race.
_EVENTS_AT_ONCE = 10


def room_code(request: HTTPConnection) -> str:
    code = read_code(request.path_params["code"])
    if code:
        return code
    raise Refusal("room_not_found", f"a room code is {LENGTH} characters out of {ALPHABET}")


class RoomEndpoints:
    def __init__(self, limits: Limits, node: Node, addresses: Addresses) -> None:
        self._max_body_bytes = limits.max_body_bytes
        self._node = node
        self._addresses = addresses

    async def create(self, request: Request) -> Response:
        address = address_of(request)
        # `rate_limited` comes before any other refusal, but a bad body does not use up the rate.
        self._addresses.new_rooms.check(address)
        settings = read_settings(await self._body(request))
        self._addresses.new_rooms.spend(address)
        code = await self._node.create_room(settings)
        return answer(NewRoom(code=code, settings=settings), 201)

    async def snapshot(self, request: Request) -> Response:
        with self._looking_up(request):
            return answer(await self._node.snapshot(room_code(request)))

    async def replay(self, request: Request) -> Response:
        with self._looking_up(request):
            events = self._node.replay(room_code(request))
            # Read one event before the response begins, so that a refusal can set the status.
            first = await anext(events)
        return StreamingResponse(_replay_json(first, events), media_type=JSON, headers=NO_STORE)

    async def qr_code(self, request: Request) -> Response:
        """Draw an invitation. The page passes `site`, since a proxy may hide our URL from us."""
        self._addresses.spend_lookup(address_of(request))
        site = request.query_params.get("site", "")
        try:
            if len(site) > LONGEST_SITE:
                raise ValueError(f"may have {LONGEST_SITE} characters at most")
            link = f"{site_root(site)}r/{room_code(request)}"
        except ValueError as error:
            raise Refusal("bad_message", f"site: {error}") from None
        picture = io.BytesIO()
        # Choosing the best mask takes as long as a hundred grabs, and any mask scans.
        segno.make_qr(link, error="m", mask=2).save(
            picture, kind="svg", light="#fff", omitsize=True
        )
        headers = {"Cache-Control": "private, max-age=86400"}
        return Response(picture.getvalue(), media_type="image/svg+xml", headers=headers)

    @contextmanager
    def _looking_up(self, request: Request) -> Iterator[None]:
        """Count a lookup against the caller, and a wrong code too if the block finds no room."""
        address = address_of(request)
        self._addresses.spend_lookup(address)
        try:
            yield
        except Refusal as refusal:
            if refusal.code == "room_not_found":
                self._addresses.wrong_codes.count(address)
            raise

    async def _body(self, request: Request) -> bytes:
        most, body = self._max_body_bytes, b""
        too_large = TooLarge("bad_message", f"the body is over {most} bytes (--max-body-bytes)")
        if int(request.headers.get("content-length", 0)) > most:
            raise too_large
        try:
            async for chunk in request.stream():
                body += chunk
                if len(body) > most:
                    raise too_large
        except ClientDisconnect:
            raise Refusal("bad_message", "the body was cut short") from None
        return body


async def _replay_json(first: Event, others: AsyncIterator[Event]) -> AsyncIterator[bytes]:
    chunk = [b'{"events":[' + first.encode()]
    try:
        async for event in others:
            chunk.append(b"," + event.encode())
            if len(chunk) == _EVENTS_AT_ONCE:
                yield b"".join(chunk)
                chunk.clear()
                await asyncio.sleep(0)
    except StoreUnavailable as fault:
        # The status 200 has already been sent. The JSON is left unfinished, so that no client
        # mistakes it for a whole game.
        logger.warning("a replay was cut short: %s", fault)
        return
    yield b"".join(chunk) + b"]}"
