"""A ring of mountains, mesas or towers that travels with the camera, so that no horizon is empty."""

from dataclasses import replace

import numpy as np
from numpy.random import Generator

from components.theme import Horizon
from components.track import Floats, Sea
from systems.arrays import smoothstep, unit
from systems.render.models.mesh import Mesh, linear, merge
from systems.render.models.palette import SNOW
from systems.render.models.rocks import STRATA, banded, eroded
from systems.render.models.shapes import block

RINGS = ((3300.0, 0.5), (4600.0, 0.85), (6000.0, 1.3))  # how far off, and how high
IN_A_RING = {"peaks": 17, "mesas": 13, "towers": 90}
# Each ends a little below the level at which ridge.vert's haze has made it the colour of the sky.
PEAK = ((1.5, -0.14), (1.35, 0.0), (0.9, 0.3), (0.55, 0.55), (0.25, 0.78), (0.0, 1.0))
MESA = ((1.75, -0.25), (1.6, 0.0), (1.15, 0.42), (1.12, 0.62), (1.0, 0.66), (0.97, 1.0), (0.0, 1.0))
HIDDEN_BEYOND = 0.15  # the sine of the steepest angle at which a camera looks down on the ring
OPEN_BEYOND = -0.3  # the cosine of the angle from downhill
VALLEY_M, ACROSS_VALLEY = 4400.0, (0.45, 0.85)  # how far back the peaks stand there, and their size
TREE_LINE, WOODED = 0.4, (30, 62, 52)  # over a valley, as a share of the snow line
ISLAND = 0.24  # the share of its height that a shape keeps out at sea


def horizon(look: Horizon, sea: Sea | None, seed: int, downhill: Floats | None = None) -> Mesh:
    """With `downhill`, the rings stand back that way, for a valley."""
    random, count, parts = np.random.default_rng(seed), IN_A_RING[look.shape], []
    for range_m, share in RINGS:
        slots = np.arange(count) + random.uniform(-0.4, 0.4, count) + random.random()
        for angle in slots * 2 * np.pi / count:
            way = np.array([np.cos(angle), 0.0, np.sin(angle)])
            if downhill is not None and way[::2] @ downhill > OPEN_BEYOND:
                if range_m > RINGS[0][0]:
                    shape = _shape(look, share * random.uniform(*ACROSS_VALLEY), random)
                    parts.append(shape.turned(random.uniform(0, 360)).moved(way * (range_m / 2 + VALLEY_M)))
                continue
            seaward = 0.0 if sea is None else smoothstep(-0.55, -0.05, way[::2] @ sea.towards).item()
            if seaward < 1.0 or random.random() < 0.4:
                size = share * random.uniform(0.55, 1.1) * (1.0 - (1.0 - ISLAND) * seaward)
                shape = _shape(look, size, random).turned(random.uniform(0, 360))
                parts.append(shape.moved(way * range_m * random.uniform(0.94, 1.08)))
    return _near_sides(merge(parts))


def _near_sides(ring: Mesh) -> Mesh:
    """The camera is always in the middle, so what faces well away from there is never seen."""
    a, b, c = (ring.positions[corner] for corner in ring.triangles.T)
    away = (unit(np.cross(b - a, c - a)) * unit(a)).sum(axis=1)
    return replace(ring, triangles=ring.triangles[away < HIDDEN_BEYOND])


def _shape(look: Horizon, size: float, random: Generator) -> Mesh:
    height_m, seed = look.height_m * size, int(random.integers(2**31))
    if look.shape == "towers":
        width_m = random.uniform(70, 150)
        base = block(0, 0, width_m, width_m, 0.8 * height_m, -300)
        return merge(base, block(0, 0, width_m * 0.6, width_m * 0.6, height_m, 0)).painted(look.colour)
    if look.shape == "mesas":
        length_m, width_m = height_m * random.uniform(0.5, 2.6), height_m * random.uniform(0.5, 1.2)
        mesa = eroded(MESA, 9, seed).scaled(length_m, height_m, width_m)
        return banded(mesa, linear(look.colour) * np.resize(STRATA, (len(MESA) - 1, 3)))
    spread_m = max(height_m, 1000.0 * size)
    peak = eroded(PEAK, 10, seed).lumpy(0.07).scaled(spread_m * 1.15, height_m, spread_m * 0.9).faceted()
    heights = np.repeat(peak.positions[:, 1].reshape(-1, 3).mean(axis=1), 3) / look.height_m
    snowy = (heights + 0.8 * (peak.normals[:, 1] - 0.72) > look.snow_line)[:, None]
    bare = np.where(
        (heights < TREE_LINE * look.snow_line)[:, None] & look.valley, linear(WOODED), linear(look.colour)
    )
    return replace(peak, colours=np.where(snowy, linear(SNOW), bare))
