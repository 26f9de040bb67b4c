"""The meshes of the parts that mods build their models from."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from pyglm import glm

from components.art import CORNER_FLOATS, MOST_TRIANGLES, Ball, Box, Hull, Part, Rod, Skin, Slab
from components.theme import Colour
from components.track import Floats
from systems.render.models import shapes
from systems.render.models.mesh import Mesh, Paint, from_triangles, linear, merge

SIDES, FAR_SIDES = 14, 7  # of a rod; a hull has more
WHITE = (255, 255, 255)


def lamps_of(parts: Sequence[Part]) -> list[tuple[glm.dvec3, float, Colour | None]]:
    lamps = []
    for part in parts:
        if part.halo_m > 0.0:
            corners = _shape(part, FAR_SIDES).positions
            x, y, z = (corners.min(axis=0) + corners.max(axis=0)) / 2
            sides = (1, -1) if part.mirrored else (1,)
            lamps += [(glm.dvec3(x * side, y, z), part.halo_m, part.colour) for side in sides]
    return lamps


def mesh_of(parts: Sequence[Part], sides: int = SIDES) -> Mesh:
    meshes = []
    for part in parts:
        if part.colour is None and not isinstance(part, Skin):
            paint = Paint.NEON if part.glows else Paint.MAIN
        else:
            paint = Paint.GLOWING if part.glows else Paint.OWN
        shape = _shape(part, sides)
        mesh = shape.painted(part.colour or WHITE, paint, min(max(part.gloss, 0.0), 1.0))
        if isinstance(part, Skin):
            mesh = replace(mesh, colours=shape.colours * linear(part.colour or WHITE))
        meshes.append(mesh.mirrored() if part.mirrored else mesh)
    return merge(meshes).without_slivers(1e-12)


def _shape(part: Part, sides: int) -> Mesh:
    match part:
        case Box(size, at):
            return shapes.box(at, size)
        case Ball(size, at):
            return shapes.ball(0.5, sides).scaled(*size).moved(at)
        case Rod(start, end, radius, end_radius):
            return shapes.rod(start, end, radius, sides * (3 if radius > 1.0 else 1), end_radius)
        case Hull(sections, squareness, taper):
            # The end sections are repeated, which gives the caps a crease.
            return shapes.loft([sections[0], *sections, sections[-1]], sides // 2 * 4 - 4, squareness, taper)
        case Slab(outline):
            return _slab(np.array(outline, dtype=float)[:, ::-1])
        case Skin():
            return _skin(part)
    raise TypeError(part)


def _skin(skin: Skin) -> Mesh:
    rows, triangles = np.frombuffer(skin.corners, "<f4"), np.frombuffer(skin.triangles, "<u4")
    if max(len(rows) // CORNER_FLOATS, len(triangles)) > 6 * MOST_TRIANGLES:  # only a replay can hold one
        raise ValueError("a model is larger than the limit")
    corners = rows.reshape(-1, CORNER_FLOATS).astype(float)
    extras = np.pad(corners[:, 9:], ((0, 0), (2, 0)))
    return Mesh(
        corners[:, :3], corners[:, 3:6], corners[:, 6:9], extras, triangles.reshape(-1, 3).astype(int)
    )


def _slab(right: Floats) -> Mesh:
    """From the corners of its right side. That is a fan from their middle, so it may be somewhat concave."""
    following = np.roll(right, -1, axis=0)
    if np.cross(right, following)[:, 0].sum() < 0.0:
        right = right[::-1]
    corners = np.arange(len(right))
    fan = np.stack([corners, np.roll(corners, -1), np.full_like(corners, len(right))], axis=1)
    side = from_triangles(np.vstack([right, right.mean(axis=0)]), fan)
    rim = shapes.sheet([right * (-1, 1, 1), right], wrap=True).faceted()
    return merge(side.mirrored(), rim)
