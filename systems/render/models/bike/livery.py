"""Marking the surfaces that take a rider's colours and race number."""

from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from systems.render.models.mesh import Mesh, Paint, merge


def in_main(mesh: Mesh, gloss: float = 1.0) -> Mesh:
    return mesh.painted((0, 0, 0), Paint.MAIN, gloss)


def numbered(mesh: Mesh, centre: ArrayLike, right: ArrayLike, up: ArrayLike) -> Mesh:
    """Put the race number on the livery's paint. `right` and `up` run from its plate's centre to its edge."""
    axes = np.array([right, up])
    plate = (mesh.positions - np.asarray(centre)) @ (axes / np.square(axes).sum(axis=1, keepdims=True)).T
    facing = mesh.normals @ np.cross(*axes) > 0.0
    return replace(mesh, colours=np.column_stack([plate, facing]))


def in_trim(mesh: Mesh, gloss: float = 1.0) -> Mesh:
    return mesh.painted(paint=Paint.TRIM, gloss=gloss)


def numbered_sides(mesh: Mesh, y: float, z: float, half_height: float) -> Mesh:
    """In the livery's paint, with the number on each side."""
    half = replace(mesh, triangles=mesh.triangles[mesh.positions[mesh.triangles, 0].sum(axis=1) > 0.0])
    right, up = np.array([0, 0, -1.18 * half_height]), (0, half_height, 0)
    return merge(numbered(in_main(half.scaled(side, 1, 1)), (0, y, z), right * side, up) for side in (-1, 1))
