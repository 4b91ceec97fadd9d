"""The limits for one IP address. Loopback has none, so that a local load test is not throttled."""

from collections import Counter, OrderedDict
from ipaddress import IPv6Address, ip_address, ip_network

from starlette.requests import HTTPConnection

from dinotable.clocks import NodeClock, NodeTime
from dinotable.limits import Limits, flag
from dinotable_protocol.errors import Refusal

MOST_ADDRESSES = 50_000  # A rate remembers this many, and then forgets the least recent.
_HOUSEHOLD_BITS = 64
_MINUTE_MS = 60_000
_ROUNDING_MS = 0.01


def address_of(request: HTTPConnection) -> str | None:
    """Return the address that the caller's limits are counted under, or None for loopback.

    A household is given a whole IPv6 network, so that network counts as one address.
    """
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
    """Allows each address so many uses a minute, which may all come at once.

    Each use adds its share of a minute to the address's debt, and the debt shrinks as time passes.
    A use is refused if it would bring the debt above one minute. (This is the algorithm GCRA.)

    Unlike a token bucket, it also counts uses beyond the limit. Wrong codes need that: one is
    counted only when the store has answered, and by then many more may have passed the check.
    """

    def __init__(self, limits: Limits, setting: str, things: str, now: NodeClock) -> None:
        most: int = getattr(limits, setting)
        self._why = f"more than {most} {things} a minute from one address ({flag(setting)})"
        self._cost_ms = _MINUTE_MS / most
        self._now = now
        self._paid_off_at: OrderedDict[str, NodeTime] = OrderedDict()

    def check(self, address: str | None) -> None:
        """Raise a Refusal if the address has no use left. This counts nothing."""
        paid_off_at = self._paid_off_at.get(address) if address else None
        if paid_off_at and paid_off_at + self._cost_ms > self._now() + _MINUTE_MS + _ROUNDING_MS:
            raise Refusal("rate_limited", self._why)

    def count(self, address: str | None) -> None:
        if address is None:
            return
        now, debts = self._now(), self._paid_off_at
        paid_off_at = max(now, debts.pop(address, now)) + self._cost_ms
        # Forget the least recent addresses, while there are too many or they owe nothing.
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

    def spend_lookup(self, address: str | None) -> None:
        """Count one use of a room code, or raise a Refusal.

        After too many wrong codes, a right one is refused too. Otherwise a guesser could still
        see which codes are right.
        """
        self.wrong_codes.check(address)
        self._lookups.spend(address)

    def require_space_for_socket(self, address: str | None) -> None:
        most = self._most_sockets
        if address and self._sockets[address] >= most:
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
