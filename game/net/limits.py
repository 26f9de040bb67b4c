"""The most that a peer may send. Past these it is dropped, and the race goes on."""

from dataclasses import dataclass
from typing import NamedTuple

MAX_TRACK_BYTES, MAX_REPLAY_BYTES = 2**23, 2**25
MAX_MODS = 32
MAX_STRANGERS = 16  # connections that have yet to be let in
MAX_UNSENT_BYTES = MAX_REPLAY_BYTES + MAX_TRACK_BYTES  # for a peer that does not take what it is sent


class Rate(NamedTuple):
    per_s: float
    burst: float


class Limits(NamedTuple):
    message_bytes: int  # once unpacked
    messages: Rate
    packets: Rate
    unpacked_bytes: Rate


FROM_PLAYER = Limits(2**13, Rate(20, 100), Rate(400, 2000), Rate(2**14, 2**16))
FROM_LEADER = Limits(MAX_TRACK_BYTES + 2**13, Rate(20, 100), Rate(1000, 10_000), Rate(2**19, 2**25))
FROM_HOST = Limits(MAX_REPLAY_BYTES + 2**13, Rate(200, 2000), Rate(4000, 40_000), Rate(2**21, 2**27))
HANDSHAKES, HANDSHAKES_FROM_ONE = Rate(20, 40), Rate(2, 16)
GUESSES, GUESSES_FROM_ONE = Rate(1, 30), Rate(0.1, 5)  # wrong passwords
TAUNTS = Rate(0.3, 2)
MAX_REMEMBERED = 4096  # addresses


class PeerError(Exception):
    """The other end has broken the protocol."""


@dataclass(slots=True)
class Allowance:
    """A token bucket."""

    rate: Rate
    used: float = 0.0
    at_s: float = 0.0

    def has(self, now_s: float, amount: float = 1.0) -> bool:
        self.used, self.at_s = max(self.used - (now_s - self.at_s) * self.rate.per_s, 0.0), now_s
        return self.used + amount <= self.rate.burst

    def spend(self, now_s: float, amount: float = 1.0) -> bool:
        if has := self.has(now_s, amount):
            self.used += amount
        return has


class Allowances:
    """One for each address, and one for them all."""

    def __init__(self, each: Rate, together: Rate) -> None:
        self._each, self._together, self._by_address = each, Allowance(together), dict[str, Allowance]()

    def has(self, address: str, now_s: float) -> bool:
        own = self._by_address.get(address)
        return (own is None or own.has(now_s)) and self._together.has(now_s)

    def spend(self, address: str, now_s: float) -> bool:
        if not self.has(address, now_s):
            return False
        if len(self._by_address) >= MAX_REMEMBERED:
            del self._by_address[next(iter(self._by_address))]
        own = self._by_address.setdefault(address, Allowance(self._each))
        return own.spend(now_s) and self._together.spend(now_s)
