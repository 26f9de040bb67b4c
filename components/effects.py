"""Particles, flashes, skid marks and flattened scenery. They are only for the eye."""

from collections import deque
from dataclasses import dataclass, field
from random import Random

import numpy as np
from pyglm.glm import dvec3

from components.roles import Role, component
from components.specs import Span
from components.track import Floats
from components.view import Ink


@dataclass(frozen=True, slots=True)
class ParticleKind:
    """`data/effects.toml` explains each figure."""

    count: float
    life_s: Span
    radius_m: Span
    inks: tuple[Ink, Ink]
    spread_mps: float
    carried: float
    lift_mps: float = 0.0
    gravity_mps2: float = 0.0
    drag_s: float = 1e3
    streak_s: float = 0.0
    glows: bool = False
    earthy: bool = False


@dataclass(frozen=True, slots=True)
class FlashKind:
    """A star, a ring or some crescents. `data/effects.toml` explains each figure."""

    radius_m: Span
    inks: tuple[Ink, Ink]
    life_s: float = 1.0
    delay_s: float = 0.0
    points: int = 0
    dent: float = 1.0
    crescent: float = 0.0
    hollow: Span = (0.0, 0.0)
    turn_deg: Span = (0.0, 0.0)


@dataclass(frozen=True, slots=True)
class Signs:
    """What a rider shows for as long as they are doing something."""

    glint: FlashKind
    aim: FlashKind
    swish: FlashKind
    guard: FlashKind
    parrying: FlashKind
    dizzy: FlashKind
    dropped: FlashKind
    pointer: FlashKind


@dataclass(frozen=True, slots=True)
class BikeLights:
    head: Ink
    tail: Ink
    brake: Ink
    flare: Ink
    beam: Ink
    reflection: Ink
    head_m: tuple[float, float]
    head_most_rad: float
    tail_m: float
    flare_m: tuple[float, float]
    beam_m: tuple[float, float]


@dataclass(frozen=True, slots=True)
class Rainfall:
    drops: int
    box_m: float
    fall_mps: float
    streak_s: float
    opacity: float
    lens_drops: int
    spray_mps: Span


@component(Role.VIEW, frozen=True)
class EffectRules:
    within_m: float
    most_particles: int
    most_skid_marks: int
    skid_slip_mps: Span
    skid_every_m: float
    dust_mps: Span
    flatten_within_m: float
    lights: BikeLights
    rain: Rainfall
    particles: dict[str, ParticleKind]
    flashes: dict[str, tuple[FlashKind, ...]]
    signs: Signs


@component(Role.VIEW)
class Particles:
    share: float  # of the full number, by the quality preset
    alive: dict[str, deque[bytes]] = field(default_factory=dict)  # by kind, oldest first, and packed
    clock_s: float = 0.0
    born: int = 0  # so far
    random: Random = field(default_factory=lambda: Random(0))


@dataclass(slots=True)
class Flash:
    kind: FlashKind
    bike: int  # it travels with this one
    offset: dvec3
    age: float  # from 0 to 1, after its delay


@component(Role.VIEW)
class Flashes:
    alive: list[Flash] = field(default_factory=list)


@component(Role.VIEW)
class SkidMarks:
    # Rows of middle, half length, half width and darkness.
    marks: Floats = field(default_factory=lambda: np.empty((0, 10)))
    ends: dict[int, dvec3] = field(default_factory=dict)  # of the mark that each sliding bike is laying


@component(Role.VIEW)
class Flattened:
    """Scenery that gives way to a bike."""

    places: Floats  # x, y, z of all that can, from west to east
    sorted_xs: Floats
    xs: list[float] = field(default_factory=list)  # no two pieces have the same x, so it names them
