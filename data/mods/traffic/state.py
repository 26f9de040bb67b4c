"""The traffic's components."""

from dataclasses import dataclass, field


@dataclass(slots=True)
class Highway:
    """One to a race: what the road has room for."""

    lanes: list[int]  # 1, 2... outward with the race, and -1, -2... against it
    widest_m: float  # of a vehicle
    is_open: bool = False  # once the first vehicles have been put out


@dataclass(slots=True)
class Vehicle:
    lane: int
    width_m: float
    length_m: float
    cruise_mps: float
    wander_m: float  # outward from the middle of its lane
    spent_on: list[int] = field(default_factory=list)  # the bikes that have had its near miss, or have hit it
    is_lit: bool = False  # its brake lights
    lit_until_s: float = 0.0
    quiet_until_s: float = 0.0  # its horn

    @property
    def heading(self) -> int:
        return 1 if self.lane > 0 else -1


@dataclass(slots=True)
class Nerve:
    """On every rider."""

    near_misses: int = 0
    chain: int = 0
    last_s: float = 0.0


@dataclass(slots=True)
class Squeezes:
    """One to a race: the bikes and vehicles that are side by side, and close enough for a near miss."""

    pairs: list[tuple[int, int]] = field(default_factory=list)
