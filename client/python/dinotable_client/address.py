"""A node's URL, checked and normalised, with the proxy and TLS choices that go with it."""

import ipaddress
import ssl
from dataclasses import dataclass
from functools import cache
from typing import Self
from urllib.parse import quote, urlsplit

_SCHEME_IS_SECURE = {"http": False, "ws": False, "https": True, "wss": True}


@dataclass(frozen=True, slots=True)
class Address:
    root: str
    """The site's root over HTTP, with any sub-path and no slash at its end."""
    loopback: bool
    """Whether the node is on this machine. If so, the environment's proxy is not used for it."""
    tls: ssl.SSLContext | None

    @classmethod
    def of(cls, url: str, tls: ssl.SSLContext | None = None) -> Self:
        """Parse `url`. Raises ValueError if it cannot be a site's root."""
        try:
            parts = urlsplit(url.strip())
            host, _port = parts.hostname, parts.port
        except ValueError as error:
            raise ValueError(f"{url!r} is not a URL: {error}") from None
        if parts.scheme not in _SCHEME_IS_SECURE or not host:
            raise ValueError(f"{url!r} is not a site's URL, such as http://localhost:8000")
        if parts.username is not None:
            raise ValueError("a site's URL takes no user name or password")
        if parts.query or parts.fragment:
            raise ValueError(f"{url!r} is not a site's root: leave out what follows its path")
        secure = _SCHEME_IS_SECURE[parts.scheme]
        path = quote(parts.path.rstrip("/"), safe="/%")
        root = f"{'https' if secure else 'http'}://{parts.netloc}{path}"
        return cls(root, _is_loopback(host), (tls or _default_tls()) if secure else None)

    def socket_url(self, code: str) -> str:
        return f"ws{self.root.removeprefix('http')}/{room_path(code)}/socket"


def room_path(code: str) -> str:
    # Even a quoted slash would lead to another route, whose refusal says nothing of the code.
    return f"v1/rooms/{quote(code.replace('/', '-'), safe='')}"


def _is_loopback(host: str) -> bool:
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified


@cache
def _default_tls() -> ssl.SSLContext:
    return ssl.create_default_context()
