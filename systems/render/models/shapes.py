"""The shapes that models are made of. Each comes out white."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

from components.track import Floats
from systems.arrays import unit
from systems.render.models.mesh import Mesh, crossed, from_triangles, merge

Outline = Sequence[tuple[float, float]]


def grid_triangles(rows: int, columns: int, wrap: bool = False) -> np.ndarray:
    """Seen with rows going away and columns going right, the faces are towards you."""
    index = np.arange(rows * columns).reshape(rows, columns)
    if wrap:
        index = np.hstack([index, index[:, :1]])
    near_left, near_right = index[:-1, :-1], index[:-1, 1:]
    far_left, far_right = index[1:, :-1], index[1:, 1:]
    cells = np.stack([near_left, near_right, far_left, far_left, near_right, far_right], axis=-1)
    return cells.reshape(-1, 3)


def sheet(points: ArrayLike, wrap: bool = False) -> Mesh:
    """A surface through a grid of points; with `wrap`, each row is a ring."""
    grid = np.asarray(points, dtype=float)
    return from_triangles(grid.reshape(-1, 3), grid_triangles(grid.shape[0], grid.shape[1], wrap))


def loft(
    sections: Sequence[tuple[float, ...]], sides: int, squareness: float = 2.0, taper: float = 0.0
) -> Mesh:
    """A closed body through (z, bottom, top, half width) sections, from nose to tail.

    Squareness 2 is an ellipse. A positive taper narrows the top, and a negative one the bottom.
    """
    ends = [(z, (low + high) / 2, (low + high) / 2, 0.0) for z, low, high, _ in (sections[0], sections[-1])]
    z, low, high, half = np.array([ends[0], *sections, ends[1]]).T[:, :, None]
    angles = np.linspace(0, 2 * np.pi, sides, endpoint=False) + np.pi / 2
    across, up = (
        np.sign(wave) * np.abs(wave) ** (2 / squareness) for wave in (np.cos(angles), np.sin(angles))
    )
    x, y = half * across * (1 - taper * up) / (1 + abs(taper) / 2), low + (high - low) * (up + 1) / 2
    return sheet(np.stack([x, y, z + 0 * x], axis=-1), wrap=True)


def lathe(profile: Outline, sides: int) -> Mesh:
    """A (radius, y) profile turned about Y. Its outside is on the right as it rises."""
    radius, y = np.array(profile).T[:, :, None]
    angles = np.linspace(0, 2 * np.pi, sides, endpoint=False)
    return sheet(
        np.stack([radius * np.cos(angles), y + 0 * angles, -radius * np.sin(angles)], axis=-1), wrap=True
    )


def ball(radius: float, sides: int) -> Mesh:
    angles = np.linspace(0, np.pi, sides * 2 // 3 + 1)
    return lathe([(radius * np.sin(angle), -radius * np.cos(angle)) for angle in angles], sides)


def rod(start: ArrayLike, end: ArrayLike, radius: float, sides: int, end_radius: float | None = None) -> Mesh:
    tip = radius if end_radius is None else end_radius
    return _along(lathe([(0, 0), (radius, 0), (radius, 0), (tip, 1), (tip, 1), (0, 1)], sides), start, end)


def box(centre: ArrayLike, size: tuple[float, float, float]) -> Mesh:
    corners = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) / 2
    rings = np.array([[(x, y, z) for x, y in corners] for z in (-0.5, 0.5)]).reshape(-1, 3)
    triangles = np.vstack([grid_triangles(2, 4, wrap=True), [(0, 2, 1), (0, 3, 2), (4, 5, 6), (4, 6, 7)]])
    return from_triangles(rings * size, triangles).faceted().moved(centre)


def panel(corners: ArrayLike) -> Mesh:
    """A flat convex polygon."""
    points = np.asarray(corners, dtype=float)
    return from_triangles(points, np.array([(0, index, index + 1) for index in range(1, len(points) - 1)]))


def block(x: float, z: float, width: float, length: float, top: float, bottom: float = -4.0) -> Mesh:
    """A box by its plan and heights. It has foundations, so that it does not float on a slope."""
    return box((x, (top + bottom) / 2, z), (width, top - bottom, length))


def rectangle(x: float, y: float, width: float, height: float) -> Mesh:
    """Upright and facing +Z, from its bottom left corner."""
    return panel([(x, y, 0), (x + width, y, 0), (x + width, y + height, 0), (x, y + height, 0)])


def beam(start: ArrayLike, end: ArrayLike, thickness: float) -> Mesh:
    """A square strut with open ends."""
    return _along(lathe([(0.7 * thickness, 0), (0.7 * thickness, 1)], 4), start, end)


def _along(upright: Mesh, start: ArrayLike, end: ArrayLike) -> Mesh:
    """Lay a shape of unit height between two points."""
    run = np.subtract(end, start).astype(float)
    along = unit(run)
    across = unit(crossed(along, np.array((0, 0, 1) if abs(along[2]) < 0.9 else (0, 1, 0))))
    return upright.transformed([across, run, crossed(across, along)]).moved(start)


def extrude(outline: Outline, length: float) -> Mesh:
    """A convex, anticlockwise (x, y) outline, drawn out along Z and centred."""
    back, front = ([(x, y, z) for x, y in outline] for z in (-length / 2, length / 2))
    return merge(sheet([back, front], wrap=True).faceted(), panel(front), panel(back[::-1]))


def strips(lines: Sequence[Floats], side: int = 1) -> Mesh:
    """Surfaces between neighbouring lines, smooth along them and creased across.

    Lines that are listed from left to right face up. A `side` of -1 turns the faces over.
    """
    return merge(sheet(np.stack(pair[::side], axis=1)) for pair in pairwise(lines))


def sweep(path: Floats, outward: Floats, profile: Outline, side: int) -> Mesh:
    """An (out, up) profile drawn along a path on the left (-1) or right (1), from the road's side outward."""
    return strips([path + outward * out + (0, up, 0) for out, up in profile], side)
