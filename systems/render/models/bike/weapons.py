"""The weapons. Each runs along -Z from the hand, and shows its outline when it is seen along Y."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from components.combat import FIST
from components.view import Ink
from systems.render.models.bike.palette import BLACK, GOLD, RED, WOOD
from systems.render.models.bike.parts import WEAPON_BONES, Bone, pipe
from systems.render.models.bike.rider import fist
from systems.render.models.mesh import Mesh, merge
from systems.render.models.shapes import Outline, box, extrude, lathe, rod, sheet

BRIGHT_STEEL, PIPE_GREEN = (232, 238, 248), (90, 214, 96)
CHAIN_M = 1.5


@dataclass(frozen=True, slots=True, eq=False)
class WeaponModel:
    build: Callable[[int], Mesh]
    length_m: float  # as built; it is scaled to the reach of its rule
    ink: Ink  # of its swish, and of its beacon on the road
    joints: int = 1


def _turned(profile: Outline, sides: int) -> Mesh:
    """From (radius, distance from the hand)."""
    return lathe(profile, sides).pitched(-90)


def _fist(sides: int) -> Mesh:
    return fist(sides).on_bone(Bone.WEAPON)


def _wrench(sides: int) -> Mesh:
    def plate(outline: Outline, thickness: float) -> Mesh:
        return extrude(outline, thickness).pitched(-90)

    shaft = plate([(-0.034, -0.1), (0.034, -0.1), (0.046, 0.42), (-0.046, 0.42)], 0.045)
    throat = plate(
        [(-0.05, 0.36), (0.05, 0.36), (0.135, 0.44), (0.145, 0.5), (-0.145, 0.5), (-0.135, 0.44)], 0.06
    )
    jaw = plate([(0.055, 0.5), (0.145, 0.5), (0.135, 0.59), (0.085, 0.66), (0.062, 0.66)], 0.06)
    eye = rod((0, -0.028, 0.11), (0, 0.028, 0.11), 0.058, sides)
    head = merge(throat, jaw.mirrored(), eye).painted(BRIGHT_STEEL, gloss=0.7)
    return merge(shaft.painted(RED, gloss=0.8), head).on_bone(Bone.WEAPON)


def _bat(sides: int) -> Mesh:
    barrel = [
        (0.028, 0.18),
        (0.04, 0.38),
        (0.072, 0.62),
        (0.086, 0.9),
        (0.078, 0.97),
        (0.045, 1.0),
        (0, 1.005),
    ]
    tape = [(0, -0.13), (0.048, -0.125), (0.048, -0.1), (0.029, -0.085), (0.032, 0.2)]
    bands = (
        _turned([(radius, at), (radius + 0.002, at + 0.045)], sides)
        for radius, at in ((0.079, 0.68), (0.083, 0.76))
    )
    return merge(
        _turned(barrel, sides).painted(WOOD, gloss=0.5),
        _turned(tape, sides).painted(BLACK, gloss=0.2),
        merge(bands).painted(RED, gloss=0.5),
    ).on_bone(Bone.WEAPON)


def _chain(sides: int) -> Mesh:
    """Two links to a bone, and a padlock on the end."""
    pitch = CHAIN_M / WEAPON_BONES / 2
    along = np.linspace(0, 2 * np.pi, max(sides // 4 * 2, 4), endpoint=False)
    around = np.linspace(0, 2 * np.pi, 4 if sides > 6 else 3, endpoint=False)[:, None]
    around = np.vstack([around, around[:1]])
    wide, long = 0.046 + 0.02 * np.cos(around), 0.62 * pitch + 0.02 * np.cos(around)
    link = sheet(
        np.stack([wide * np.sin(along), 0.02 * np.sin(around) + 0 * along, long * np.cos(along)], -1), True
    )
    crossed = link.transformed([(0, 1, 0), (-1, 0, 0), (0, 0, 1)]).moved((0, 0, -1.5 * pitch))
    pair = merge(link.moved((0, 0, -0.5 * pitch)), crossed).painted(BRIGHT_STEEL, gloss=0.7)
    padlock = box((0, 0, -2 * pitch), (0.17, 0.08, 0.15)).painted(GOLD, gloss=0.8)
    bones = range(Bone.WEAPON, Bone.WEAPON + WEAPON_BONES)
    return merge((pair.on_bone(bone) for bone in bones), padlock.on_bone(bones[-1]))


def _lead_pipe(sides: int) -> Mesh:
    tube = pipe([(0, 0, 0.12), (0, 0, -0.85), (0.16, 0, -0.92)], 0.042, sides).painted(PIPE_GREEN, gloss=0.7)
    return merge(
        tube, rod((0, 0, -0.68), (0, 0, -0.78), 0.062, sides).painted(BRIGHT_STEEL, gloss=0.7)
    ).on_bone(Bone.WEAPON)


def _grip(sides: int) -> Mesh:
    return box((0, 0, 0), (0.02, 0.02, 0.02)).painted(BLACK).on_bone(Bone.WEAPON)


BARE_FIST = WeaponModel(_fist, 0.06, (1.0, 1.0, 1.0, 1.0))
ANY_OTHER = WeaponModel(_lead_pipe, 0.9, (0.45, 1.0, 0.45, 1.0))
DRAWN_APART = WeaponModel(_grip, 1.0, ANY_OTHER.ink)  # only a bone, for a mod's model to follow
WEAPONS = {
    FIST: BARE_FIST,
    "wrench": WeaponModel(_wrench, 0.62, (1.0, 0.3, 0.24, 1.0)),
    "bat": WeaponModel(_bat, 1.0, (1.0, 0.76, 0.2, 1.0)),
    "chain": WeaponModel(_chain, CHAIN_M, (0.75, 0.88, 1.0, 1.0), WEAPON_BONES),
}


def model_of(weapon: str) -> WeaponModel:
    return WEAPONS.get(weapon, ANY_OTHER)
