"""Things that happened during a tick. Bikes are named by entity."""

from pyglm.glm import dvec3

from components.combat import CrashReason, Side
from components.recovery import RecoveryReason
from components.roles import event


@event
class SceneryContact:
    """A body pressed on a barrier, an obstacle or, with its suspension used up, the ground."""

    body: int
    point: dvec3
    normal: dvec3
    closing_mps: float
    sliding_mps: float
    impulse_mps: float  # per unit of mass
    ground: bool


@event
class BikeContact:
    striker: int
    struck: int
    closing_mps: float
    impulse_ns: float


@event
class SurfaceImpact:
    """For sparks and sound only."""

    bike: int
    point: dvec3
    normal: dvec3
    severity: float


@event
class KickAnnounced:
    bike: int
    side: Side


@event
class KickLanded:
    bike: int
    victim: int
    side: Side


@event
class SwingAnnounced:
    bike: int
    side: Side
    weapon: str


@event
class SwingLanded:
    bike: int
    victim: int
    side: Side
    weapon: str


@event
class Hurt:
    """By a mod's `hurt`."""

    bike: int
    by: int | None
    amount: float
    blow: str


@event
class Missed:
    bike: int
    side: Side
    move: str


@event
class Blocked:
    bike: int
    attacker: int
    side: Side  # the attacker's, as in the swing
    weapon: str


@event
class Parried:
    bike: int
    attacker: int
    side: Side  # the attacker's, as in the swing
    weapon: str


@event
class GuardBroken:
    """It comes with the `KickLanded` that did it."""

    bike: int
    attacker: int


@event
class WeaponTaken:
    bike: int
    weapon: str
    stolen_from: int | None  # None if it lay on the road


@event
class Slammed:
    """A rider was shoved into a wall, a vehicle or another rider."""

    bike: int
    attacker: int


@event
class Takedown:
    """It comes with the victim's `Crashed`."""

    bike: int
    victim: int
    blow: str  # a strike's name, "parry" or "bump"


@event
class Bumped:
    bike: int
    other: int


@event
class Damaged:
    bike: int
    amount: float


@event
class Crashed:
    bike: int
    reason: CrashReason
    takedown_by: int | None


@event
class ClosePass:
    bike: int


@event
class GateEarned:
    bike: int
    count: int  # of gates earned in this race, this one included
    time_s: float


@event
class ProgressRefused:
    bike: int
    gate: int


@event
class LapCompleted:
    bike: int
    lap: int
    time_s: float


@event
class Finished:
    bike: int


@event
class Eliminated:
    bike: int


@event
class Alongside:
    """A bike is level with a prop's hitbox, and close to it. It is sent on every tick of that."""

    bike: int
    prop: int
    clearance_m: float
    passing_mps: float  # the speed between the two, along the hitbox


@event
class Touched:
    """A bike met a prop's hitbox. It is sent on every tick of the contact."""

    bike: int
    prop: int
    closing_mps: float


@event
class Announced:
    """News for the HUD's banner."""

    bike: int | None  # None tells everyone
    headline: str
    note: str


@event
class Overtook:
    bike: int
    passed: int


@event
class Serviced:
    bike: int


@event
class Recovered:
    bike: int
    reason: RecoveryReason


@event
class Pressed:
    """One of the mods' actions has just gone down."""

    bike: int
    action: str


@event
class Joined:
    bike: int


@event
class Reported:
    """A mode or a mod wants the police after this rider, for the rest of the race."""

    bike: int


@event
class Busted:
    bike: int
    by: int


@event
class Escaped:
    """The rider has outrun or unseated one officer."""

    bike: int


@event
class Sounded:
    """One of the mods' sounds: from an entity, from a place, or from nowhere."""

    sound: str
    entity: int | None
    position: dvec3 | None
    volume: float


# The fields that name a rider, or any entity, in our events and in those of mods that follow us.
RIDER_FIELDS = (
    *("bike", "rider", "striker", "struck", "victim", "attacker", "by", "stolen_from"),
    *("other", "passed", "takedown_by"),
)
ENTITY_FIELDS = (*RIDER_FIELDS, "body", "entity", "prop")
