"""Kicking, being hit, and falling off."""

from dataclasses import field
from enum import Enum, IntEnum, StrEnum, auto

from pyglm.glm import dvec3

from components.clock import LONG_AGO
from components.roles import Role, component


class Side(IntEnum):
    LEFT = -1
    RIGHT = 1


class KickPhase(Enum):
    READY = auto()
    WINDUP = auto()
    ACTIVE = auto()
    RECOVERY = auto()


class CrashReason(StrEnum):
    UNSEATED = "unseated"
    OBSTACLE = "obstacle"
    LANDING = "landing"


@component(Role.STATE)
class Kick:
    phase: KickPhase = KickPhase.READY
    phase_tick: int = 0
    side: Side = Side.RIGHT
    queued: Side | None = None
    wait_until_tick: int = 0  # a queued kick starts no sooner
    landed_on: list[int] = field(default_factory=list)
    landed_tick: int = LONG_AGO
    left_held: bool = False
    right_held: bool = False


@component(Role.STATE)
class Stability:
    value: float = 1.0
    hurt_tick: int = LONG_AGO
    grace_until_tick: int = LONG_AGO
    kicked_from: Side = Side.LEFT
    bump_tick: int = LONG_AGO
    impact_tick: int = LONG_AGO
    blamed: int | None = None  # who gets the takedown if a crash follows soon
    blamed_tick: int = LONG_AGO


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


@component(Role.STATE)
class ThrownRider:
    bike: int
