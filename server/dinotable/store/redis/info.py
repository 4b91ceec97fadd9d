"""What Redis says about itself. A hosted Redis may deny INFO, and a node works without it."""

import logging
from typing import Any

from redis.asyncio import RedisCluster
from redis.exceptions import ResponseError

logger = logging.getLogger(__name__)

_OLDEST_VERSION = 7

Info = dict[str, Any]


async def read_info(client: Any, section: str) -> list[Info]:
    """Return a section of INFO from each master, or an empty list if Redis denies it."""
    try:
        if isinstance(client, RedisCluster):
            masters = client.get_primaries()
            return [await client.info(section, target_nodes=master) for master in masters]
        return [await client.info(section)]
    except ResponseError:
        return []


def memory_of(info: Info) -> tuple[int, int] | None:
    """Return the bytes that count against `maxmemory`, and that limit, if there is one."""
    if not info.get("maxmemory"):
        return None
    return info["used_memory"] - info.get("mem_not_counted_for_evict", 0), info["maxmemory"]


async def warn_of_risks(client: Any) -> None:
    masters = await read_info(client, "default")
    if not masters:
        logger.info("Redis denies INFO, so its version, memory and eviction are not checked")
    for risk in sorted({risk for info in masters for risk in risks_of(info)}):
        logger.warning("%s", risk)


def risks_of(info: Info) -> list[str]:
    risks = []
    version = str(info.get("redis_version", _OLDEST_VERSION))
    major = version.partition(".")[0]
    if major.isdecimal() and int(major) < _OLDEST_VERSION:
        risks.append(f"Redis {version} is too old: use Redis {_OLDEST_VERSION} or later")
    policy = info.get("maxmemory_policy", "noeviction")
    if policy != "noeviction":
        risks.append(
            f"Redis's maxmemory-policy is {policy}, so when it is full it deletes rooms, "
            "even in mid-game: set it to noeviction"
        )
    return risks
