"""Striking, guarding, being hit, and falling off."""

from dataclasses import dataclass, field
from enum import Enum, IntEnum, StrEnum, auto

from pyglm.glm import dvec3

from components.clock import LONG_AGO
from components.roles import Role, component

KICK, FIST = "kick", "fist"  # the two strikes that everyone has
PARRY, BUMP = "parry", "bump"  # the other blows that can unseat
HIT = "hit"  # a mod's, unless it names it


class Side(IntEnum):
    LEFT = -1
    RIGHT = 1


class StrikePhase(Enum):
    READY = auto()
    WINDUP = auto()
    ACTIVE = auto()
    RECOVERY = auto()


_COMING = (StrikePhase.WINDUP, StrikePhase.ACTIVE)  # enum look-ups are slow


class CrashReason(StrEnum):
    UNSEATED = "unseated"
    OBSTACLE = "obstacle"
    LANDING = "landing"


@component(Role.STATE)
class Strike:
    """The kick or the swing that a rider is making. `move` names its row of `FightRules.strikes`."""

    phase: StrikePhase = StrikePhase.READY
    phase_tick: int = 0
    side: Side = Side.RIGHT
    move: str = KICK
    queued: Side | None = None  # a kick
    swing_queued: bool = False
    wait_until_tick: int = 0  # a queued strike starts no sooner
    landed_on: list[int] = field(default_factory=list)  # or on their guard
    landed_tick: int = LONG_AGO
    left_held: bool = False
    right_held: bool = False
    swing_held: bool = False

    @property
    def is_coming(self) -> bool:
        return self.phase in _COMING

    @property
    def has_missed(self) -> bool:
        return self.phase is StrikePhase.RECOVERY and not self.landed_on


@component(Role.STATE)
class Guard:
    up: bool = False
    held: bool = False
    raised_tick: int = LONG_AGO
    parry_until_tick: int = LONG_AGO
    rested_tick: int = LONG_AGO  # a press from here on can parry
    has_stopped: bool = False  # a swing, since the press
    stops_kicks: bool = False  # with a perk of the Run


@component(Role.STATE)
class Weapon:
    name: str = FIST


@component(Role.STATE)
class DroppedWeapon:
    """Lying on the road."""

    name: str
    position: dvec3
    distance_m: float
    lateral_m: float


@component(Role.STATE)
class WeaponSpot:
    """A place on a long straight where a weapon is laid, and laid again once it has been taken."""

    distance_m: float
    lateral_m: float
    laid: int | None = None  # the `DroppedWeapon`
    due_tick: int = 0


@component(Role.STATE)
class Stagger:
    """What a blow does to the ride, as `Stability` is what it does to the rider."""

    until_tick: int = LONG_AGO  # no drive
    scrub_per_s: float = 0.0  # of the speed
    reeling_until_tick: int = LONG_AGO  # no striking or guarding
    winded_until_tick: int = LONG_AGO  # no slipstream, and the boost tank does not refill
    shoved_by: int | None = None  # until the grace is over, or the shove has met something


@component(Role.STATE)
class Stability:
    value: float = 1.0
    bruise: float = 0.0  # what swings have taken: `value` returns only to 1 less this
    hurt_tick: int = LONG_AGO
    grace_until_tick: int = LONG_AGO
    kicked_from: Side = Side.LEFT
    bump_tick: int = LONG_AGO
    impact_tick: int = LONG_AGO
    blamed: int | None = None  # who gets the takedown if a crash follows soon
    blamed_tick: int = LONG_AGO
    blow: str = BUMP  # what they did: a strike's name, PARRY or BUMP

    def restore(self) -> None:
        self.value, self.bruise = 1.0, 0.0


@component(Role.STATE)
class Sparks:
    """Collects contacts with scenery and ground between reports."""

    reported_tick: int = LONG_AGO
    touched_tick: int = LONG_AGO
    severity: float = 0.0
    point: dvec3 = field(default_factory=dvec3)
    normal: dvec3 = field(default_factory=dvec3)


@component(Role.STATE)
class Crash:
    """On a bike from its crash until its recovery."""

    reason: CrashReason
    tick: int


@dataclass(frozen=True, slots=True)
class Fall:
    reason: CrashReason
    by: int | None = None
    blow: str | None = None


@component(Role.STATE)
class Falls:
    """Why a rider fell, each time in this race."""

    each: list[Fall] = field(default_factory=list)


@component(Role.STATE)
class ThrownRider:
    bike: int
