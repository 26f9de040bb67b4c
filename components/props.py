"""What mods put on the road. Props are placed in the road's own terms, so they work on any track."""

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
    """Draws a prop as one of the models that mods have added."""

    model: str
    paint: Colour = (255, 255, 255)  # for the parts that have no colour of their own
    scale: float = 1.0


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
