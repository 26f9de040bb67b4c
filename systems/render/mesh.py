"""A small kit for describing models. Faces wind anticlockwise, seen from outside."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from components.track import Floats
from systems.arrays import unit


class Paint(IntEnum):
    """What a model's shader does with a vertex's colour."""

    OWN = 0
    MAIN = 1  # replaced by the livery's, or by the instance's
    TRIM = 2
    GLOWING = 3
    BRAKE_LIGHT = 4


@dataclass(frozen=True, slots=True)
class Mesh:
    positions: Floats
    normals: Floats
    colours: Floats  # linear
    extras: Floats  # four for the shader: on models paint, gloss and bone
    triangles: np.ndarray

    def painted(
        self, colour: ArrayLike = (255, 255, 255), paint: Paint = Paint.OWN, gloss: float = 0.0
    ) -> Self:
        extras = self.extras.copy()
        extras[:, :2] = paint, gloss
        return replace(self, colours=np.broadcast_to(linear(colour), self.positions.shape), extras=extras)

    def on_bone(self, bone: int) -> Self:
        extras = self.extras.copy()
        extras[:, 2] = bone
        return replace(self, extras=extras)

    def moved(self, offset: ArrayLike) -> Self:
        return replace(self, positions=self.positions + np.asarray(offset))

    def transformed(self, axes: ArrayLike) -> Self:
        """The rows of `axes` are where X, Y and Z go."""
        matrix = np.asarray(axes, dtype=float)
        triangles = self.triangles if np.linalg.det(matrix) > 0 else self.triangles[:, ::-1]
        normals = unit(self.normals @ np.linalg.inv(matrix).T)
        return replace(self, positions=self.positions @ matrix, normals=normals, triangles=triangles)

    def scaled(self, x: float, y: float, z: float) -> Self:
        return self.transformed(np.diag([x, y, z]))

    def pitched(self, degrees: float) -> Self:
        """Turned about X: positive lifts the nose, which points along -Z."""
        cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
        return self.transformed([(1, 0, 0), (0, cos, sin), (0, -sin, cos)])

    def mirrored(self) -> "Mesh":
        """This and its reflection, left to right."""
        return merge([self, self.scaled(-1, 1, 1)])

    def faceted(self) -> "Mesh":
        corners = self.triangles.ravel()
        normals = np.repeat(unit(_face_normals(self.positions, self.triangles)), 3, axis=0)
        triangles = np.arange(len(corners)).reshape(-1, 3)
        return Mesh(self.positions[corners], normals, self.colours[corners], self.extras[corners], triangles)

    def vertices(self) -> Floats:
        return np.hstack([self.positions, self.normals, self.colours, self.extras])


def linear(colour: ArrayLike) -> Floats:
    """From sRGB of 0 to 255, by the same gamma of 2 that the shaders undo with a square root."""
    return np.square(np.asarray(colour, dtype=np.float64) / 255)


def from_triangles(positions: Floats, triangles: np.ndarray) -> Mesh:
    """Smooth and white."""
    faces, count = np.repeat(_face_normals(positions, triangles), 3, axis=0), len(positions)
    normals = np.array([np.bincount(triangles.ravel(), axis, count) for axis in faces.T], dtype=float).T
    return Mesh(positions, unit(normals), np.ones((count, 3)), np.zeros((count, 4)), triangles)


def _face_normals(positions: Floats, triangles: np.ndarray) -> Floats:
    a, b, c = (positions[corner] for corner in triangles.T)
    return np.cross(b - a, c - a)


def merge(meshes: Iterable[Mesh]) -> Mesh:
    parts = list(meshes)
    firsts = np.cumsum([0, *(len(part.positions) for part in parts)])
    return Mesh(
        np.concatenate([part.positions for part in parts]),
        np.concatenate([part.normals for part in parts]),
        np.concatenate([part.colours for part in parts]),
        np.concatenate([part.extras for part in parts]),
        np.concatenate([part.triangles + first for part, first in zip(parts, firsts, strict=False)]),
    )


def repeat(mesh: Mesh, places: Floats, ahead: Floats) -> Mesh:
    """Upright copies, each with its -Z along a level (x, z) direction."""
    axes = np.zeros((len(places), 3, 3))
    axes[:, 0, 0], axes[:, 0, 2], axes[:, 1, 1], axes[:, 2, ::2] = -ahead[:, 1], ahead[:, 0], 1.0, -ahead
    firsts = np.arange(len(places))[:, None, None] * len(mesh.positions)
    return Mesh(
        (mesh.positions @ axes + places[:, None]).reshape(-1, 3),
        (mesh.normals @ axes).reshape(-1, 3),
        np.tile(mesh.colours, (len(places), 1)),
        np.tile(mesh.extras, (len(places), 1)),
        (mesh.triangles + firsts).reshape(-1, 3),
    )


def grid_triangles(rows: int, columns: int, wrap: bool = False) -> np.ndarray:
    """Seen with rows going away and columns going right, the faces are towards you."""
    index = np.arange(rows * columns).reshape(rows, columns)
    if wrap:
        index = np.hstack([index, index[:, :1]])
    near_left, near_right, far_left, far_right = (
        index[:-1, :-1],
        index[:-1, 1:],
        index[1:, :-1],
        index[1:, 1:],
    )
    return np.stack([near_left, near_right, far_left, far_left, near_right, far_right], axis=-1).reshape(
        -1, 3
    )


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


def lathe(profile: Sequence[tuple[float, float]], sides: int) -> Mesh:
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
    run = np.subtract(end, start).astype(float)
    length, along, tip = float(np.linalg.norm(run)), unit(run), radius if end_radius is None else end_radius
    across = unit(np.cross(along, (0, 0, 1) if abs(along[2]) < 0.9 else (0, 1, 0)))
    profile = [(0, 0), (radius, 0), (radius, 0), (tip, length), (tip, length), (0, length)]
    return lathe(profile, sides).transformed([across, along, np.cross(across, along)]).moved(start)


def box(centre: ArrayLike, size: tuple[float, float, float]) -> Mesh:
    corners = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) / 2
    rings = np.array([[(x, y, z) for x, y in corners] for z in (-0.5, 0.5)]).reshape(-1, 3)
    triangles = np.vstack([grid_triangles(2, 4, wrap=True), [(0, 2, 1), (0, 3, 2), (4, 5, 6), (4, 6, 7)]])
    return from_triangles(rings * size, triangles).faceted().moved(centre)


def panel(corners: ArrayLike) -> Mesh:
    """A flat convex polygon."""
    points = np.asarray(corners, dtype=float)
    return from_triangles(points, np.array([(0, index, index + 1) for index in range(1, len(points) - 1)]))
