"""Rate limits. Each server counts for itself."""

import math
import time
from collections import OrderedDict
from collections.abc import Callable
from ipaddress import IPv6Address

from coedit_engine.errors import RateLimited

_MAX_KEYS = 20_000


class Rate:
    """For each key, a bucket that holds a minute's allowance and refills evenly."""

    def __init__(self, setting: str, per_minute: int, key_of: Callable[[str], str] = str) -> None:
        self._setting = setting
        self._per_minute = per_minute
        self._key_of = key_of
        self._full_at: OrderedDict[str, float] = OrderedDict()

    def check(self, caller: str) -> None:
        if (key := self._key_of(caller)) in self._full_at:
            wait = self._full_at[key] - time.monotonic() - 60 + 60 / self._per_minute
            if wait > 0:
                raise RateLimited(
                    f"This is over the limit `{self._setting}` of {self._per_minute:,}. "
                    f"Nothing was written. Try again in {math.ceil(wait)} s.",
                    limit=self._setting,
                    retryAfterSeconds=math.ceil(wait),
                )

    def count(self, caller: str) -> None:
        if self._per_minute:
            key, now = self._key_of(caller), time.monotonic()
            full_at = max(self._full_at.pop(key, 0), now) + 60 / self._per_minute
            self._full_at[key] = min(full_at, now + 60)
            if len(self._full_at) > _MAX_KEYS or next(iter(self._full_at.values())) < now:
                self._full_at.popitem(last=False)

    def refund(self, caller: str) -> None:
        """Takes back one that was counted."""
        if (key := self._key_of(caller)) in self._full_at:
            self._full_at[key] -= 60 / self._per_minute

    def spend(self, caller: str) -> None:
        self.check(caller)
        self.count(caller)


def network_of(address: str) -> str:
    """One IPv6 subscriber has a whole /64 of addresses, so they count as one."""
    if ":" not in address:
        return address
    try:
        parsed = IPv6Address(address)
    except ValueError:  # a proxy may pass on anything
        return address[:64]
    return str(parsed.ipv4_mapped or int(parsed) >> 64)
