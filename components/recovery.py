"""Getting back on the road."""

from dataclasses import dataclass
from enum import StrEnum

from components.clock import LONG_AGO


class RecoveryReason(StrEnum):
    CRASH = "crash"
    FAR_FROM_ROAD = "far from the road"
    AIRBORNE = "airborne too long"
    BELOW_ROAD = "below the road"
    STALLED = "stalled"
    REQUESTED = "requested"


@dataclass(slots=True)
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


@dataclass(slots=True)
class Watchdog:
    window: StallWindow | None = None
    protected_until_tick: int = LONG_AGO  # as last seen: a change means that the bike has been moved


@dataclass(slots=True)
class StallLedger:
    """The race's watchdog requests, and what came of them."""

    budget: int
    placed: int = 0
    refused: int = 0
