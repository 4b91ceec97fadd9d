"""Reads a Redis URL, and makes the redis-py client that it describes."""

from typing import Any, NamedTuple
from urllib.parse import urlsplit

from redis.asyncio import ConnectionPool, Redis, RedisCluster, Sentinel
from redis.asyncio.cluster import ClusterNode
from redis.asyncio.connection import parse_url
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff

_SCHEMES = (
    *("redis", "rediss", "unix"),
    *("redis+sentinel", "rediss+sentinel", "redis+cluster", "rediss+cluster"),
)


class RedisAddress(NamedTuple):
    kind: str  # "single", "sentinel" or "cluster"
    shown: str  # the URL without its login and options, which is safe to log
    options: dict[str, Any]
    hosts: list[tuple[str, int]]  # the sentinels, or the Cluster nodes to ask first
    service: str  # the name by which the sentinels know the master


def read_address(url: str) -> RedisAddress:
    """Parse a URL for a single Redis, for Sentinel or for Cluster.

    Raises ValueError. Its text never quotes the URL, because a mistyped URL may have its password
    anywhere.
    """
    scheme, _, rest = url.partition("://")
    if scheme not in _SCHEMES:
        raise ValueError("must begin with " + ", ".join(f"{known}://" for known in _SCHEMES))
    login, at, place = rest.rpartition("@")
    if set(login) & set("/?#"):
        raise ValueError("a password's / ? # @ must be written as %2F %3F %23 %40")
    shown = f"{scheme}://{place.partition('?')[0].partition('#')[0]}"
    plain, _, kind = scheme.partition("+")
    try:
        if not kind:
            return RedisAddress("single", shown, _options(url), [], "")
        where, _, query = place.partition("?")
        names, _, path = where.partition("/")
        service, _, db = path.partition("/") if kind == "sentinel" else ("", "", path)
        hosts = [_host(name, 26379 if kind == "sentinel" else 6379) for name in names.split(",")]
        options = _options(f"redis://{login}{at}/{db}?{query}")
    except ValueError:
        raise ValueError(
            "has a host, port, database number or option that cannot be read"
        ) from None
    if kind == "sentinel" and not service:
        raise ValueError("needs the master's name, as in redis+sentinel://h1,h2/name")
    if kind == "cluster" and options.get("db"):
        raise ValueError("can have no database number, since a Cluster has only database 0")
    if plain == "rediss":
        options["ssl"] = True
    return RedisAddress(kind, shown, options, hosts, service)


def _options(url: str) -> dict[str, Any]:
    options: dict[str, Any] = dict(parse_url(url))
    if "path" not in options and "db" not in options and urlsplit(url).path.strip("/"):
        # The path is not a number. redis-py would ignore it and silently use database 0.
        raise ValueError
    return options


def _host(name: str, default_port: int) -> tuple[str, int]:
    parts = urlsplit(f"//{name}")
    if not parts.hostname:
        raise ValueError
    return parts.hostname, parts.port or default_port


def client_for(address: RedisAddress, timeout_s: float) -> Redis | RedisCluster:
    """Make the client, without connecting yet.

    Retries are left to the callers, who know what is safe to send again and how long to keep
    trying.
    """
    timeouts = {"socket_timeout": timeout_s, "socket_connect_timeout": timeout_s}
    options: dict[str, Any] = (
        timeouts | address.options | {"protocol": 2, "decode_responses": False}
    )
    if address.kind == "cluster":
        nodes = [ClusterNode(host, port) for host, port in address.hosts]
        # Cluster needs one retry, which is when redis-py finds out that a key's shard has moved.
        retry = Retry(NoBackoff(), 1)
        return RedisCluster(
            startup_nodes=nodes, retry=retry, require_full_coverage=False, **options
        )
    options["retry"] = Retry(NoBackoff(), 0)
    if address.kind == "single":
        return Redis.from_pool(ConnectionPool(**options))
    # Each sentinel gets a quarter of the timeout, so a dead one leaves time to ask the next.
    sentinel_options = dict.fromkeys(timeouts, timeout_s / 4) | {
        "protocol": 2,
        "username": options.pop("sentinel_username", None),
        "password": options.pop("sentinel_password", None),
        **{name: value for name, value in options.items() if name.startswith("ssl")},
    }
    sentinel: Any = Sentinel(address.hosts, sentinel_kwargs=sentinel_options, **options)
    master: Redis = sentinel.master_for(address.service)
    return master
