"""Checking what a mod did to the game's components, before the game's own systems can trip over it."""

from collections.abc import Callable, Sequence
from functools import cache
from operator import attrgetter, is_
from typing import Any

import numpy as np
from pyglm.glm import dquat, dvec3, length

from components.art import Art
from components.bike import Bike, Boost, Demand, Footing, Grip, Pedals, Slipstream, Tyres, Wheel
from components.body import Body
from components.combat import Guard, Stability, Weapon
from components.command import Command
from components.controls import Player
from components.props import Attached, Hitbox, Look, Noise, Prop
from components.race import Progress, Race, Rider, Standings, Tally
from components.rival import Intent
from components.roles import ROLES, Role
from components.theme import Theme
from components.track import RoadPosition
from game.base import tuning
from game.base.limits import MAX_LAPS
from game.mods.failures import ModError
from game.mods.kinds import check_known, check_value, hints_of
from game.mods.pen import check_colour, short_line
from systems.values import cached_by_kind
from systems.world import World

Range = tuple[float, float] | None  # a number is held within it, and a vector's length must be
Reader = Callable[[Any], Any]

SHARE, SPEED, SIZE = (0.0, 1.0), (-500.0, 500.0), (0.01, 200.0)
CHANGED_IN_PLACE = (dvec3, dquat, list, dict)
SWITCHES = dict.fromkeys(("boost", "kick_left", "kick_right"))

# What mods may write in the components that `game.api` offers. Their other fields are for reading.
WRITABLE: dict[type, dict[str, Range]] = {
    Body: {
        "mass_kg": (1.0, 1e5),
        "position": (0.0, 1e6),
        "velocity": (0.0, 1e3),
        "spin": (0.0, 1e3),
        "force": (0.0, 1e7),
    },
    Bike: {"damage": SHARE},
    Boost: {"charge": SHARE},
    Command: {"throttle": SHARE, "brake": SHARE, "steer": (-1.0, 1.0)}
    | dict.fromkeys(("rear_brake", "reset", "swing", "guard", "actions"))
    | SWITCHES,
    Demand: dict.fromkeys(("drive_mps2", "brake_mps2", "road_load_mps2"), SPEED),
    Grip: {"available_mps2": (0.1, 500.0)},
    Slipstream: {"strength": SHARE},
    Stability: {"value": SHARE},
    Tyres: {"heat": SHARE, "wear": SHARE},
    Race: {"laps": (1, MAX_LAPS), "combat": None, "boost": None},
    Rider: {"name": None, "livery": None},
    Intent: {"lane_m": None, "speed_mps": (0.0, 500.0), "swing": None, "actions": None} | SWITCHES,
    Prop: {"distance_m": None, "lateral_m": (-1e3, 1e3), "height_m": (-1e3, 1e3), "turn_deg": None}
    | {"speed_mps": SPEED, "drift_mps": SPEED},
    Hitbox: {"width_m": SIZE, "height_m": SIZE, "length_m": SIZE, "solid": None, "avoided": None},
    Look: {"model": None, "paint": None, "scale": SIZE, "pitch_deg": None, "roll_deg": None},
    Attached: dict.fromkeys(("bike", "to", "at", "turn_deg")),
    Noise: {"sound": None, "volume": SHARE, "pitch": (0.25, 4.0)},
    **{kind: {} for kind in (Footing, Wheel, Pedals, Player, Progress, RoadPosition, Standings, Tally)},
    **{kind: {} for kind in (Weapon, Guard)},
}


class WriteGuard:
    """Remembers the components of each kind that a mod asks for, so that only those need be checked."""

    def __init__(self, world: World) -> None:
        self.seen: set[type] = set()
        self.written: set[type] = set()  # for `mod check`
        self.changed = False  # whether the mod has changed the simulation since this was last cleared
        self._world, self.has_had_bodies = world, False
        # Components, a field's name and its reader, the values, and copies of any that can change in place.
        self._saved: list[tuple[list[Any], str, Reader, list[Any], list[Any] | None]] = []

    def begin(self) -> None:
        """A mod may have kept a body from an earlier call, and one bad force would spread to every bike."""
        if self.has_had_bodies:
            self.note(Body)

    def note(self, kind: type) -> None:
        if not isinstance(kind, type):
            raise ModError(f"ask for a component by its class, such as Body, not {kind!r:.60}")
        self.seen.add(kind)
        self.has_had_bodies |= kind is Body
        if ROLES.get(kind) is Role.STATE:
            rows: Sequence[tuple[int, Any]] = self._world.query(kind)
            self._remember(kind, [component for _, component in rows])
            if kind is Footing:
                self._remember(Wheel, [wheel for _, each in rows for wheel in (each.front, each.rear)])

    def remember(self, component: object) -> None:
        self._remember(type(component), [component])

    def _remember(self, kind: type, components: list[Any]) -> None:
        """A field at a time, for all of them at once, which leaves the loops to C."""
        for name, read, copy in _fields(kind):
            values = list(map(read, components))
            self._saved.append((components, name, read, values, copy and list(map(copy, values))))

    def check(self) -> None:
        """Judge every write since the last check. All bad ones are undone, and then the first is raised."""
        saved, self._saved, faults = self._saved, [], []
        self.seen.clear()
        for components, name, read, values, copies in saved:
            if all(map(is_, map(read, components), values)) and (copies is None or copies == values):
                continue
            for component, old in zip(components, copies or values, strict=True):
                value = read(component)
                if value is not old and (type(value) is not type(old) or value != old):
                    faults += self._judge(component, name, old)
        if faults:
            raise faults[0]

    def _judge(self, component: Any, name: str, old: object) -> list[ModError]:
        try:
            settle(component, name)
            check_names(self._world, component)
        except ModError as fault:
            setattr(component, name, old)
            return [fault]
        self.changed = True
        self.written.add(type(component))
        return []


def settle(component: Any, name: str) -> None:
    """Bring a field that a mod has written within its limits, or raise."""
    kind: type = type(component)
    what, hint, value = f"{kind.__name__}.{name}", hints_of(kind)[name], getattr(component, name)
    if kind in WRITABLE and name not in WRITABLE[kind]:
        raise ModError(f"{what} is the game's to write, and a mod's to read")
    limits = WRITABLE.get(kind, {}).get(name)
    if limits and type(value) is dvec3 and hint is dvec3:
        if not length(value) <= limits[1]:  # written so that NaN fails
            raise ModError(f"{what} must be finite and at most {limits[1]:g} long, not {value!r}")
        setattr(component, name, dvec3(value))  # a mod may have given every bike the same one
        return
    if isinstance(value, np.generic):
        value = value.item()
    if hint is bool and not isinstance(value, np.ndarray):
        value = bool(value)
    if kind is Look and name == "paint":
        check_colour(value)
        value = tuple(round(each) for each in value[:3])
    if name in ("actions", "at") and isinstance(value, list | set | dvec3):
        value = tuple(sorted(value) if isinstance(value, set) else value)
    check_value(what, value, hint)
    if kind is Rider and name == "name":
        value = short_line(value)
    if limits and value is not None:
        value = min(max(value, limits[0]), limits[1])
    setattr(component, name, value)


def check_names(world: World, component: object) -> None:
    """Raise unless the model, the sound or the rider that it names exists."""
    if isinstance(component, Look) and component.model not in (models := world.single(Art).models):
        if component.model not in scenery_models():
            check_known("model", component.model, models, "Add it with app.add_model().")
    elif isinstance(component, Noise):
        check_known("sound", component.sound, world.single(Art).sounds, "Add it with app.add_sound().")
    elif isinstance(component, Attached) and world.find(component.bike, Rider) is None:
        raise ModError(f"Attached.bike must be a rider, and entity {component.bike} is not one")


@cache
def scenery_models() -> frozenset[str]:
    """The names of the game's own. A `Look` may name one of these, or a mod's model."""
    return frozenset(
        model
        for name in tuning.own_names("themes")
        for kind in tuning.load(f"themes/{name}", Theme).scatter
        for model in kind.models
    )


def settle_all(component: object) -> None:
    """For one of the game's components that a mod has made."""
    kind: type = type(component)
    for name, hint in hints_of(kind).items():
        if name in WRITABLE.get(kind, ()):
            settle(component, name)
        else:
            check_value(f"{kind.__name__}.{name}", getattr(component, name), hint)


@cached_by_kind
def _fields(kind: type) -> list[tuple[str, Reader, Reader | None]]:
    """The name of each, its reader, and how to copy it if it can be changed in place."""
    kinds = {name: getattr(hint, "__origin__", hint) for name, hint in hints_of(kind).items()}
    return [
        (name, attrgetter(name), each if each in CHANGED_IN_PLACE else None) for name, each in kinds.items()
    ]
