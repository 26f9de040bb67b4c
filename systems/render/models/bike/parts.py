"""What the bikes have in common: their bones, their wheelbase, and the parts that they are made of."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import IntEnum, auto
from itertools import pairwise

import numpy as np

from components.theme import Colour
from systems.render.models.bike.livery import in_trim
from systems.render.models.bike.palette import ALLOY, BLACK, CHROME, RUBBER, STEEL
from systems.render.models.mesh import Mesh, Paint, merge
from systems.render.models.shapes import ball, beam, box, lathe, loft, rod

Point = tuple[float, float, float]
Sections = Sequence[tuple[float, ...]]

WHEEL_RADIUS_M = 0.31
FRONT_AXLE = (0.0, WHEEL_RADIUS_M, -0.75)
REAR_AXLE = (0.0, WHEEL_RADIUS_M, 0.75)
SWINGARM_PIVOT = (0.0, 0.44, 0.14)
WEAPON_BONES = 8
CLOSE_SIDES = 12  # a model divided this finely is being seen from close by


class Bone(IntEnum):
    CHASSIS = 0
    FORK = auto()
    FRONT_WHEEL = auto()
    SWINGARM = auto()
    REAR_WHEEL = auto()
    FLAME = auto()
    FREE_FLAME = auto()
    TORSO = auto()
    HEAD = auto()
    PELVIS = auto()
    # Each left limb is followed by its right.
    UPPER_ARM = 10
    FOREARM = 12
    THIGH = 14
    SHIN = 16
    WEAPON = 18  # the first of WEAPON_BONES


@dataclass(frozen=True, slots=True, eq=False)
class Shape:
    """A kind of bike, and where things are on it. Of a pair, the right one is given."""

    build: Callable[[int], dict[Bone, Mesh]]  # the chassis, fork, swingarm and wheels
    headlamp: Point
    tail_lamp: Point
    exhausts: tuple[Point, ...]  # their tips, side by side
    grip: Point
    ankle: Point  # of a foot on its peg
    hips: Point
    spine_rad: tuple[float, float]  # above level: sitting up, and tucked in
    knee: Point = (0.3, 0.2, -1.0)  # the way that it points


def coarse(sides: int) -> int:
    """How finely to divide a small part."""
    return max(sides // 2, 4)


def medium(sides: int) -> int:
    """How finely to divide a part of middling size."""
    return sides // 2 + 4 if sides >= 16 else coarse(sides)


def hull(sections: Sections, sides: int, squareness: float = 2.0, taper: float = 0.0) -> Mesh:
    """A loft that is rounded along its length too, by cutting its corners, when it is seen from close by."""
    rows = np.array(sections)
    for _ in range((sides >= 16) + (sides >= 20)):
        cuts = np.stack([0.75 * rows[:-1] + 0.25 * rows[1:], 0.25 * rows[:-1] + 0.75 * rows[1:]], axis=1)
        rows = np.vstack([rows[0], cuts.reshape(-1, 4)[1:-1], rows[-1]])
    return loft(rows.tolist(), sides, squareness, taper)


def pipe(path: Sequence[Point], radius: float, sides: int) -> Mesh:
    if sides < 8:
        return merge(beam(start, end, 1.6 * radius) for start, end in pairwise(path))
    elbows = (ball(radius, sides).moved(point) for point in path[1:-1])
    return merge((rod(start, end, radius, sides) for start, end in pairwise(path)), elbows)


def silencer(start: Point, tip: Point, radii: tuple[float, float], sides: int) -> Mesh:
    mouth = np.add(tip, np.subtract(tip, start) * 0.015)
    can = rod(start, tip, radii[0], sides, radii[1]).painted(CHROME, gloss=1.0)
    return merge(can, rod(tip, mouth, radii[1] * 0.75, sides).painted(BLACK))


def finned(base: Point, head: Point, radius: float, sides: int) -> Mesh:
    """An air-cooled cylinder."""
    few, fine, run = coarse(sides), medium(sides), np.subtract(head, base)
    shares = np.linspace(0.3, 0.85, 6 if sides >= 16 else sides // 6)
    fins = [rod(base + run * share, base + run * (share + 0.04), radius, fine) for share in shares]
    cover = rod(base + run * 0.92, base + run * 1.08, radius * 0.95, fine, radius * 0.8)
    barrel = rod(base, head, radius * 0.78, few).painted(BLACK, gloss=0.4)
    return merge(barrel, merge(fins, cover).painted(CHROME, gloss=0.9))


def dials(centre: Point) -> Mesh:
    """A display that faces the rider."""
    revs = merge(
        box((0.02 * n - 0.06, 0.003 * n - 0.013, 0.015), (0.014, 0.012 + 0.006 * n, 0.01)) for n in range(7)
    )
    case = box((0, 0, 0), (0.17, 0.075, 0.03)).painted(BLACK)
    return merge(case, revs.painted((40, 150, 190), Paint.GLOWING)).moved(centre)


def wheel(half_width: float, sides: int, spokes: Mesh | None = None) -> Mesh:
    """About its own axle."""
    round_sides, rim = sides * 2, 0.215
    arc = np.linspace(-np.pi / 2, np.pi / 2, max(sides // 2, 3))
    tread = [(0.235 + (WHEEL_RADIUS_M - 0.235) * np.cos(angle), half_width * np.sin(angle)) for angle in arc]
    lip = half_width * 0.85
    spoke = rod((0, 0, 0), (0, rim, 0), 0.02, 4, 0.012)
    half_rim = [(rim + 0.014, lip + 0.004), (rim - 0.008, lip)]
    profile = [*half_rim, (rim - 0.02, 0), *((radius, -y) for radius, y in reversed(half_rim))]
    flat = merge(
        lathe([(rim + 0.012, -lip), *tread, (rim + 0.012, lip)], round_sides).painted(RUBBER, gloss=0.25),
        in_trim(lathe(profile, round_sides)),
        rod((0, -0.055, 0), (0, -0.047, 0), 0.135, sides).painted(STEEL, gloss=0.8),
        rod((0, -0.075, 0), (0, 0.075, 0), 0.055, sides // 2).painted(BLACK, gloss=0.5),
    )
    upright = flat.transformed([(0, -1, 0), (1, 0, 0), (0, 0, 1)])
    return merge(upright, spokes or merge(spoke.pitched(72 * n) for n in range(5)).painted(BLACK, gloss=0.6))


def swingarm(sides: int, apart: float = 0.135) -> Mesh:
    arm = loft(
        [(0.12, 0.37, 0.5, 0.025), (0.4, 0.33, 0.49, 0.028), (0.8, 0.28, 0.34, 0.02)], coarse(sides), 4.0
    )
    hugger = [(0.42, 0.46, 0.52, 0.09), (0.54, 0.52, 0.61, 0.11), (0.7, 0.6, 0.645, 0.08)]
    return merge(
        arm.moved((apart, 0, 0)).mirrored().painted(ALLOY, gloss=0.7),
        loft(hugger, coarse(sides)).painted(BLACK, gloss=0.6),
    )


def flame(core: Colour, plume: Colour, sides: int) -> Mesh:
    """From the exhaust's tip."""
    return merge(
        rod((0, 0, 0), (0, 0.03, 0.16), 0.04, sides, 0.085).painted(core, Paint.GLOWING),
        rod((0, 0.03, 0.16), (0, 0.1, 0.7), 0.085, sides, 0.0).painted(plume, Paint.GLOWING),
    )
