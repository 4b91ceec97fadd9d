"""The limits for one address. Loopback is spared, so that tests and local load tests meet none."""

from collections import Counter, OrderedDict
from ipaddress import IPv6Address, ip_address, ip_network

from starlette.requests import HTTPConnection

from dinotable.clocks import NodeClock, NodeTime
from dinotable.limits import Limits, flag
from dinotable_protocol.errors import Refusal

MOST_ADDRESSES = 50_000  # for each rate; beyond that, the least recent is forgotten
_HOUSEHOLD_BITS = 64
_MINUTE_MS = 60_000
_ROUNDING_MS = 0.01


def address_of(request: HTTPConnection) -> str | None:
    """None for loopback. A household has a whole IPv6 network, which counts as one address."""
    host = request.client.host if request.client else "unknown"
    try:
        ip = ip_address(host)
    except ValueError:
        return "unknown"
    if isinstance(ip, IPv6Address):
        if ip.ipv4_mapped is None and not ip.is_loopback:
            return str(ip_network((int(ip), _HOUSEHOLD_BITS), strict=False))
        ip = ip.ipv4_mapped or ip
    return None if ip.is_loopback else str(ip)


class Rate:
    """So many a minute for each address, which may all come at once.

    Unlike a bucket it can run into debt. A wrong code is counted only when the store has answered,
    and by then many more guesses may have passed the check.
    """

    def __init__(self, limits: Limits, setting: str, things: str, now: NodeClock) -> None:
        most: int = getattr(limits, setting)
        self._why = f"more than {most} {things} a minute from one address ({flag(setting)})"
        self._cost_ms = _MINUTE_MS / most
        self._now = now
        self._paid_off_at: OrderedDict[str, NodeTime] = OrderedDict()

    def check(self, address: str | None) -> None:
        """Raises a Refusal if the address has none left."""
        paid_off_at = self._paid_off_at.get(address) if address else None
        if paid_off_at and paid_off_at + self._cost_ms > self._now() + _MINUTE_MS + _ROUNDING_MS:
            raise Refusal("rate_limited", self._why)

    def count(self, address: str | None) -> None:
        if address is None:
            return
        now, debts = self._now(), self._paid_off_at
        paid_off_at = max(now, debts.pop(address, now)) + self._cost_ms
        while debts and (len(debts) >= MOST_ADDRESSES or next(iter(debts.values())) <= now):
            debts.popitem(last=False)
        debts[address] = paid_off_at

    def spend(self, address: str | None) -> None:
        self.check(address)
        self.count(address)


class Addresses:
    def __init__(self, limits: Limits, now: NodeClock) -> None:
        self.new_rooms = Rate(limits, "address_rooms_per_minute", "new rooms", now)
        self.wrong_codes = Rate(limits, "address_wrong_codes_per_minute", "wrong codes", now)
        self._lookups = Rate(limits, "address_lookups_per_minute", "sockets and room calls", now)
        self._most_sockets = limits.address_sockets
        self._sockets: Counter[str] = Counter()

    def look_up(self, address: str | None) -> None:
        """After too many wrong codes a right one is refused too, or guessing would still work."""
        self.wrong_codes.check(address)
        self._lookups.spend(address)

    def require_space_for_socket(self, address: str | None) -> None:
        if address and self._sockets[address] >= (most := self._most_sockets):
            why = f"more than {most} sockets from one address (--address-sockets)"
            raise Refusal("rate_limited", why)

    def opened(self, address: str | None) -> None:
        if address:
            self._sockets[address] += 1

    def closed(self, address: str | None) -> None:
        if address:
            self._sockets[address] -= 1
            if not self._sockets[address]:
                del self._sockets[address]
