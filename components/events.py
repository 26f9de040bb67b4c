"""Things that happened during a tick. Bikes are named by entity."""

from dataclasses import dataclass

from pyglm.glm import dvec3

from components.combat import CrashReason, Side
from components.recovery import RecoveryReason


@dataclass(frozen=True, slots=True)
class SceneryContact:
    """A body pressed on a barrier, an obstacle or, with its suspension used up, the ground."""

    body: int
    point: dvec3
    normal: dvec3
    closing_mps: float
    sliding_mps: float
    impulse_mps: float  # per unit of mass
    ground: bool


@dataclass(frozen=True, slots=True)
class BikeContact:
    striker: int
    struck: int
    closing_mps: float
    impulse_ns: float


@dataclass(frozen=True, slots=True)
class SurfaceImpact:
    """For sparks and sound only."""

    bike: int
    point: dvec3
    normal: dvec3
    severity: float


@dataclass(frozen=True, slots=True)
class KickAnnounced:
    bike: int
    side: Side


@dataclass(frozen=True, slots=True)
class KickLanded:
    bike: int
    victim: int
    side: Side


@dataclass(frozen=True, slots=True)
class Bumped:
    bike: int
    other: int


@dataclass(frozen=True, slots=True)
class Damaged:
    bike: int
    amount: float


@dataclass(frozen=True, slots=True)
class Crashed:
    bike: int
    reason: CrashReason
    takedown_by: int | None


@dataclass(frozen=True, slots=True)
class ClosePass:
    bike: int


@dataclass(frozen=True, slots=True)
class GateEarned:
    bike: int
    count: int  # of gates earned in this race, this one included
    time_s: float


@dataclass(frozen=True, slots=True)
class ProgressRefused:
    bike: int
    gate: int


@dataclass(frozen=True, slots=True)
class LapCompleted:
    bike: int
    lap: int
    time_s: float


@dataclass(frozen=True, slots=True)
class Finished:
    bike: int


@dataclass(frozen=True, slots=True)
class Eliminated:
    bike: int


@dataclass(frozen=True, slots=True)
class Alongside:
    """A bike is level with a prop's hitbox, and close to it. It is sent on every tick of that."""

    bike: int
    prop: int
    clearance_m: float
    passing_mps: float  # the speed between the two, along the hitbox


@dataclass(frozen=True, slots=True)
class Touched:
    """A bike met a prop's hitbox. It is sent on every tick of the contact."""

    bike: int
    prop: int
    closing_mps: float


@dataclass(frozen=True, slots=True)
class Announced:
    """News for the HUD's banner."""

    bike: int | None  # None tells everyone
    headline: str
    note: str


@dataclass(frozen=True, slots=True)
class Overtook:
    bike: int
    passed: int


@dataclass(frozen=True, slots=True)
class Serviced:
    bike: int


@dataclass(frozen=True, slots=True)
class Recovered:
    bike: int
    reason: RecoveryReason
