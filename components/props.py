"""What mods put on the road. Props are placed in the road's own terms, so they work on any track."""

from typing import Literal

from components.roles import Role, component
from components.theme import Colour


@component(Role.STATE)
class Prop:
    """A place on or beside the road. The game moves it by its speeds, and keeps it on the ground."""

    distance_m: float
    lateral_m: float = 0.0  # right of the centre line
    height_m: float = 0.0  # of its underside, above the ground
    turn_deg: float = 0.0  # 0 faces along the road, 90 right, 180 back
    speed_mps: float = 0.0  # along the road; negative is against the race
    drift_mps: float = 0.0  # across it, right positive


@component(Role.STATE)
class Hitbox:
    """A box that stands on a prop's place, and turns with it."""

    width_m: float
    height_m: float
    length_m: float
    solid: bool = True  # bikes bounce off it, and a hard hit is a crash
    avoided: bool = True  # rivals steer round it


@component(Role.STATE)
class Look:
    """Draws a prop, or what is attached to a rider, as a model."""

    model: str
    paint: Colour = (255, 255, 255)  # for the parts that have no colour of their own
    scale: float = 1.0
    pitch_deg: float = 0.0  # lifts its nose
    roll_deg: float = 0.0  # lowers its right side


@component(Role.STATE)
class Attached:
    """In place of a `Prop`: it goes where a part of a rider goes."""

    bike: int
    to: Literal["bike", "head", "left_hand", "right_hand"] = "bike"
    at: tuple[float, float, float] = (0.0, 0.0, 0.0)  # metres right, up and back
    turn_deg: float = 0.0


@component(Role.STATE)
class Noise:
    """One of the mods' sounds, over and over, from a prop or from what is attached to a rider."""

    sound: str
    volume: float = 1.0
    pitch: float = 1.0  # 2 is an octave up


@component(Role.STATE)
class Origin:
    """On every entity that a mod has spawned."""

    mod: str
    start_number: int | None = None  # its place among those that were spawned as the race started
    active: bool = True  # while its mod is off, it is kept, but nothing sees or touches it
    view_only: bool = False


@component(Role.STATE)
class Reloads:
    """How many of each mod's reloads this world has been brought up to date with. Rewinding takes it back."""

    counts: dict[str, int]
