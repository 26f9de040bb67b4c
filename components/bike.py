"""A bike's state, in the order in which a tick fills it in."""

from dataclasses import dataclass, field

from pyglm.glm import dvec3

from components.clock import LONG_AGO
from components.roles import Role, component
from components.specs import BikeSpec, Handling
from components.track import Surface


@component(Role.STATE)
class Bike:
    spec: BikeSpec
    handling: Handling
    ridden: bool = True  # false from a crash until its recovery
    damage: float = 0.0  # 0 to 1


@dataclass(slots=True)
class Wheel:
    compression_m: float = 0.0  # 0 at ride height, positive when squashed
    touching: bool = True
    lost_ticks: int = 0
    normal: dvec3 = field(default_factory=lambda: dvec3(0, 1, 0))
    surface: Surface = Surface.ROAD
    support_velocity: dvec3 = field(default_factory=dvec3)


@component(Role.STATE)
class Footing:
    """What the bike stands on, and how it moves relative to that."""

    front: Wheel = field(default_factory=Wheel)
    rear: Wheel = field(default_factory=Wheel)
    supported: bool = True
    airborne_ticks: int = 0
    normal: dvec3 = field(default_factory=lambda: dvec3(0, 1, 0))
    ahead: dvec3 = field(default_factory=lambda: dvec3(0, 0, -1))  # the heading, in the ground's plane
    across: dvec3 = field(default_factory=lambda: dvec3(1, 0, 0))
    forward_mps: float = 0.0
    slip_mps: float = 0.0  # sideways, right positive
    slip_ratio: float = 0.0  # sideways ÷ planar speed, right positive
    surface: Surface = Surface.ROAD
    blend_ticks: int = 0  # until the three figures below are those of `surface`
    grip: float = 1.0
    drive: float = 1.0
    bleed_per_s: float = 0.0
    dirt: float = 0.0  # on the tyres: 1 on terrain, and wearing off on the road


@component(Role.STATE)
class Pedals:
    """The command after validation and assists."""

    throttle: float = 0.0
    brake: float = 0.0
    steer: float = 0.0
    rear_brake: bool = False
    boost: bool = False
    reverse: bool = False
    brake_held: bool = False


@component(Role.STATE)
class Assists:
    """On bikes that people ride."""

    brake_assist: bool = True
    closing_assist: bool = True
    overshoot: float = 0.0  # the share of full braking that the worst bend ahead needs
    lifting: bool = False
    traction: float = 1.0  # what traction control left of the throttle
    is_away: bool = False  # online, so a rival rides for them


@component(Role.STATE)
class Boost:
    charge: float = 1.0
    free_s: float = 0.0  # won by fighting, and burnt before the charge
    firing: bool = False
    spent: bool = False  # emptied, and not yet released
    close_pass_tick: int = LONG_AGO
    closing_on: int | None = None


@component(Role.STATE)
class Slipstream:
    strength: float = 0.0  # 0 to 1


@component(Role.STATE)
class Demand:
    """What is asked of the tyres along the heading, forward positive."""

    drive_mps2: float = 0.0
    brake_mps2: float = 0.0
    road_load_mps2: float = 0.0  # not through the tyres, so outside the friction circle


@component(Role.STATE)
class Steering:
    yaw_rps: float = 0.0  # rad/s, right positive
    looseness: float = 0.0  # of the rear tyre: 0 gripping, 1 in a rear-brake slide
    wheelspin: float = 0.0  # at 1 the rear tyre lets go, until the throttle eases
    spin_side: int = 0  # the way that it then swings the bike, right positive; 0 while it grips
    lean_rad: float = 0.0  # for the eye only, right positive


@component(Role.STATE)
class Grip:
    available_mps2: float  # the friction circle's radius
    side_mps2: float = 0.0
    along_mps2: float = 0.0
    lost: float = 0.0  # the share of the demand that did not fit


@component(Role.STATE)
class Tyres:
    heat: float = 0.0
    wear: float = 0.0
    grip: float = 1.0


@component(Role.STATE)
class Brakes:
    heat: float = 0.0
    power: float = 1.0


@component(Role.STATE)
class Gearbox:
    """For the dials and the sound; no force depends on it."""

    gear: int = 1  # -1 is reverse
    rpm: float = 0.0
    load: float = 0.0
