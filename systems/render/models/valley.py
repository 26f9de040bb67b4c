"""The floor of the valley that a mountain road looks down on. It is part of the horizon, at its foot."""

from dataclasses import replace

import numpy as np
from numpy.random import Generator

from components.theme import Land
from components.track import Floats
from systems.arrays import noise
from systems.render.models.mesh import Mesh, linear, merge
from systems.render.models.palette import SNOW
from systems.render.models.rocks import eroded, weathered
from systems.render.models.shapes import lathe

RINGS_M = (8500.0, 6000.0, 4600.0, 3700.0, 3000.0, 2450.0, 2000.0, 1600.0, 1250.0, 900.0, 0.0)
SECTORS, PATCH_M = 40, 700.0
WOODS = np.array([0.08, 0.17, 0.3])  # of the ground's colour
LAKE_RINGS_M = (2450.0, 4600.0)
HILLS, HILLS_M, HILL_HEIGHT_M = 34, (2300.0, 6000.0), (230.0, 480.0)
HILL = ((1.0, -0.05), (0.5, 0.62), (0.0, 1.0))


def valley(land: Land, downhill: Floats, seed: int) -> Mesh:
    """Fields, woods, a long lake and wooded hills. Its floor is at zero."""
    random = np.random.default_rng(seed)
    is_snowed_under = land.snow_m[1] < 0.0
    greens = linear([SNOW, SNOW] if is_snowed_under else land.ground)
    floor = lathe([(radius_m, 0.0) for radius_m in RINGS_M], SECTORS).faceted()
    middles = floor.positions[:, ::2].reshape(-1, 3, 2).mean(axis=1)
    ranges_m = np.linalg.norm(middles, axis=1)
    colours = 0.7 * (greens[0] + (greens[1] - greens[0]) * random.random((len(middles), 1)))
    colours[noise(middles[:, 0] / PATCH_M, middles[:, 1] / PATCH_M, seed) > 0.58] = greens[0] * WOODS
    is_lake = (
        (ranges_m > LAKE_RINGS_M[0]) & (ranges_m < LAKE_RINGS_M[1]) & (middles @ downhill > 0.45 * ranges_m)
    )
    colours[is_lake] = linear(land.water)
    hills = (_hill(greens[0] * WOODS, downhill, random) for _ in range(HILLS))
    return merge(replace(floor, colours=np.repeat(colours, 3, axis=0)), hills)


def _hill(colour: Floats, downhill: Floats, random: Generator) -> Mesh:
    angle = np.arctan2(downhill[1], downhill[0]) + random.uniform(-2.0, 2.0)
    place = random.uniform(*HILLS_M) * np.array([np.cos(angle), 0.0, np.sin(angle)])
    height_m = random.uniform(*HILL_HEIGHT_M) * np.linalg.norm(place) / HILLS_M[1]
    length_m, width_m = height_m * random.uniform(2.0, 3.6, 2)
    hill = eroded(HILL, 7, int(random.integers(2**31))).scaled(length_m, height_m, width_m).faceted()
    return weathered(replace(hill, colours=hill.colours * colour * random.uniform(0.7, 2.6))).moved(place)
