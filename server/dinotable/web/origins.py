"""Refuses calls from the pages of sites that `--origins` does not list.

CORS alone is not enough, because browsers do not apply it to WebSockets.
"""

from collections.abc import Collection

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Receive, Scope, Send

from dinotable.web.answers import refused
from dinotable_protocol.errors import Refusal


class OriginMiddleware:
    """The site's own pages, and a call with no Origin, always pass."""

    def __init__(self, app: ASGIApp, origins: Collection[str]) -> None:
        self._app = app
        self._origins = origins

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = Headers(scope=scope)
        origin, host = headers.get("origin"), headers.get("host")
        if origin in (None, f"http://{host}", f"https://{host}", *self._origins):
            await self._app(scope, receive, send)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close"})
        else:
            refusal = Refusal("origin_refused", "pages of that origin may not call (--origins)")
            await refused(refusal)(scope, receive, send)
