"""A full-face helmet, about the middle of the head and looking along -Z."""

import numpy as np
from numpy.typing import ArrayLike

from components.track import Floats
from systems.render.models.bike.livery import in_main, in_trim
from systems.render.models.bike.palette import BLACK, STEEL, VISOR
from systems.render.models.bike.parts import CLOSE_SIDES
from systems.render.models.mesh import Mesh, merge
from systems.render.models.shapes import box, loft, rod, sheet

# Level rings from the neck to the crown: height, half width, and how far each reaches ahead and behind.
RINGS = np.array(
    [
        (-0.141, 0.0, 0.0, 0.0),
        (-0.14, 0.095, 0.15, 0.09),
        (-0.115, 0.12, 0.192, 0.122),
        (-0.055, 0.136, 0.19, 0.148),
        (0.0, 0.142, 0.172, 0.16),
        (0.06, 0.135, 0.153, 0.153),
        (0.105, 0.11, 0.12, 0.126),
        (0.138, 0.066, 0.07, 0.078),
        (0.152, 0.0, 0.0, 0.0),
    ]
)


def helmet(sides: int) -> Mesh:
    if sides < CLOSE_SIDES:
        shell = _band(RINGS[[0, 2, 5, 7, 8], 0], sides + 2)
        return merge(in_trim(shell), _eye_port(5, 2, 0.0, 1.1).painted(VISOR, gloss=1.0))
    around = sides + 4
    crown = _band(RINGS[3:, 0], around)
    spoiler = loft([(0.07, 0.085, 0.125, 0.07), (0.15, 0.065, 0.108, 0.085), (0.2, 0.088, 0.1, 0.07)], 8, 4.0)
    vents = [
        box((0.026 * step, -0.088, -0.192), (0.014, 0.04 - 0.01 * abs(step), 0.016)) for step in (-1, 0, 1)
    ]
    hinge = rod((0.13, 0.012, -0.004), (0.153, 0.012, -0.004), 0.022, 8).mirrored()
    return merge(
        in_trim(crown),
        in_main(merge(_band(RINGS[2:4, 0], around), crown.scaled(0.5, 1.04, 1.025), spoiler)),
        merge(_band(RINGS[:3, 0], around), _eye_port(sides, 4, 0.011, 1.04), vents).painted(BLACK, gloss=0.3),
        _eye_port(sides, 4, 0.0, 1.06).painted(VISOR, gloss=1.0).shaded(-0.04, 0.07),
        hinge.painted(STEEL, gloss=1.0),
    )


def _band(heights: Floats, sides: int) -> Mesh:
    return sheet(_surface(np.linspace(0, 2 * np.pi, sides, endpoint=False), heights[:, None]), wrap=True)


def _eye_port(columns: int, rows: int, margin_m: float, swell: float) -> Mesh:
    """It dips over the nose and narrows to the hinges, which gives it a scowl."""
    across = np.linspace(-1.0, 1.0, columns | 1)
    low = -0.05 + 0.045 * across**2 - margin_m
    high = 0.048 + 0.04 * abs(across) - 0.055 * across**4 + margin_m
    return sheet(_surface(across * (1.45 + 6 * margin_m), np.linspace(low, high, rows), swell))


def _surface(bearings_rad: Floats, heights: ArrayLike, swell: float = 1.0) -> Floats:
    """Points on the shell. Bearings run from straight ahead towards the left."""
    y = np.asarray(heights) + 0 * bearings_rad
    wide, ahead, behind = (np.interp(y, RINGS[:, 0], column) * swell for column in RINGS.T[1:])
    forward = np.cos(bearings_rad)
    return np.stack(
        [-wide * np.sin(bearings_rad), y, -np.where(forward > 0, ahead, behind) * forward], axis=-1
    )
