"""Getting back on the road."""

from dataclasses import dataclass
from enum import StrEnum

from components.clock import LONG_AGO
from components.roles import Role, component


class RecoveryReason(StrEnum):
    CRASH = "crash"
    FAR_FROM_ROAD = "far from the road"
    AIRBORNE = "airborne too long"
    BELOW_ROAD = "below the road"
    STALLED = "stalled"
    REQUESTED = "requested"


@component(Role.STATE)
class Recovery:
    """Set `pending` to ask for a recovery. Where it leads is for the rules alone to say."""

    pending: RecoveryReason | None = None
    protected_until_tick: int = LONG_AGO
    reset_held: bool = False


@dataclass(frozen=True, slots=True)
class StallWindow:
    """How long a rival has gone without getting anywhere."""

    gate: int
    nearest_m: float
    gained_tick: int
    moved_tick: int  # last seen moving
    idle_tick: int  # last seen outside the busy range of speeds


@component(Role.STATE)
class Watchdog:
    window: StallWindow | None = None
    protected_until_tick: int = LONG_AGO  # as last seen: a change means that the bike has been moved


@component(Role.STATE)
class StallLedger:
    """The race's watchdog requests, and what came of them."""

    budget: int
    placed: int = 0
    refused: int = 0
