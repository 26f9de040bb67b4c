"""Meshes, and what can be done to them. Faces wind anticlockwise, seen from outside."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import IntEnum
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from components.track import Floats
from systems.arrays import unit

UP = np.array([0.0, 1.0, 0.0])
NEXT, LAST = np.array([1, 2, 0]), np.array([2, 0, 1])  # each axis's
LUMPS = np.array([(12.9, 4.1, 7.3), (3.7, 9.2, 5.9), (6.1, 8.3, 11.7)])


class Paint(IntEnum):
    """What a model's shader does with a vertex's colour."""

    OWN = 0
    MAIN = 1  # replaced by the livery's, or by the instance's
    TRIM = 2
    GLOWING = 3
    BRAKE_LIGHT = 4
    NEON = 5  # glows in the instance's colour
    WINDOWS = 6


@dataclass(frozen=True, slots=True)
class Mesh:
    positions: Floats
    normals: Floats
    colours: Floats  # linear
    extras: Floats  # four for the shader: on models paint, gloss, bone, and whether snow settles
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

    def holding_snow(self) -> Self:
        extras = self.extras.copy()
        extras[:, 3] = 1.0
        return replace(self, extras=extras)

    def shaded(self, dark_y: float, light_y: float) -> Self:
        """Darker low down, where less sky reaches."""
        light = np.interp(self.positions[:, 1], (dark_y, light_y), (0.45, 1.15))
        return replace(self, colours=self.colours * light[:, None])

    def lumpy(self, amount: float) -> Self:
        """Displaced by position, so that vertices in the same place move together."""
        return replace(self, positions=self.positions + amount * np.sin(self.positions.round(4) @ LUMPS))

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

    def turned(self, degrees: float) -> Self:
        """About Y: positive swings the nose left."""
        cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
        return self.transformed([(cos, 0, -sin), (0, 1, 0), (sin, 0, cos)])

    def fourfold(self) -> "Mesh":
        return merge(self.turned(90 * quarter) for quarter in range(4))

    def mirrored(self) -> "Mesh":
        """This and its reflection, left to right."""
        return merge(self, self.scaled(-1, 1, 1))

    def faceted(self) -> "Mesh":
        corners = self.without_slivers().triangles.ravel()
        normals = np.repeat(unit(_face_normals(self.positions, corners.reshape(-1, 3))), 3, axis=0)
        triangles = np.arange(len(corners)).reshape(-1, 3)
        return Mesh(self.positions[corners], normals, self.colours[corners], self.extras[corners], triangles)

    def without_slivers(self, least_m2: float = 1e-9) -> Self:
        """Without the triangles of no area that a lathe leaves on its axis, or any too small to be seen."""
        areas = np.linalg.norm(_face_normals(self.positions, self.triangles), axis=1) / 2
        return replace(self, triangles=self.triangles[areas > least_m2])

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


def from_corners(corners: np.ndarray) -> Mesh:
    """From three corners for each triangle. They share no vertices, so each is flat."""
    positions = corners.reshape(-1, 3).astype(float)
    return from_triangles(positions, np.arange(len(positions)).reshape(-1, 3))


def from_quads(corners: Floats) -> Mesh:
    """From four corners for each quad, in order round it."""
    positions = corners.reshape(-1, 3)
    firsts = np.arange(0, len(positions), 4)[:, None]
    return from_triangles(positions, np.add(firsts, (0, 1, 2, 0, 2, 3)).reshape(-1, 3))


def crossed(a: Floats, b: Floats) -> Floats:
    """`np.cross`, at a third of its cost for a small mesh."""
    return a[..., NEXT] * b[..., LAST] - a[..., LAST] * b[..., NEXT]


def _face_normals(positions: Floats, triangles: np.ndarray) -> Floats:
    a, b, c = (positions[corner] for corner in triangles.T)
    return crossed(b - a, c - a)


def merge(*meshes: Mesh | Iterable[Mesh]) -> Mesh:
    """Each argument is a mesh, or an iterable of them."""
    parts = [part for each in meshes for part in ([each] if isinstance(each, Mesh) else each)]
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
