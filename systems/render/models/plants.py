"""Scattered scenery. Each model comes in a near and a far form, and stands on its origin."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from systems.render.mesh import Mesh, Paint, ball, box, lathe, merge, rod

BARK = (84, 62, 48)


def _tinted(mesh: Mesh, dark_y: float, light_y: float) -> Mesh:
    """Coloured by each instance, and darker low down, where less sky reaches."""
    light = np.interp(mesh.positions[:, 1], (dark_y, light_y), (0.45, 1.15))
    return replace(mesh.painted(paint=Paint.MAIN), colours=np.repeat(light[:, None], 3, axis=1))


def _lumpy(mesh: Mesh, amount: float) -> Mesh:
    """Displaced by position, so that vertices in the same place move together."""
    waves = np.sin(mesh.positions.round(4) @ np.array([(12.9, 4.1, 7.3), (3.7, 9.2, 5.9), (6.1, 8.3, 11.7)]))
    return replace(mesh, positions=mesh.positions + waves * amount)


def _trunk(radius_m: float, height_m: float) -> Mesh:
    return lathe([(radius_m * 1.2, -1.0), (radius_m * 0.6, height_m)], 5).painted(BARK)


def pine(near: bool) -> Mesh:
    if not near:
        tiers = [lathe([(3.0, 1.2), (0.6, 9.0)], 4), lathe([(1.9, 6.6), (0.0, 14.0)], 4)]
        return _tinted(merge(tiers), 0.0, 12.0)
    boughs = []
    for radius, low, high in (3.0, 2.0, 7.0), (2.5, 4.6, 9.4), (1.9, 7.2, 11.8), (1.25, 9.9, 14.0):
        cone = _lumpy(lathe([(0.0, low + 0.7), (radius, low), (0.0, high)], 7), 0.22)
        boughs.append(_tinted(_without_slivers(cone), low - 1.5 - (14 - high) * 0.3, high - 1.5).faceted())
    return merge([_trunk(0.3, 3.2), *boughs])


def broadleaf(near: bool) -> Mesh:
    if not near:
        return merge([_trunk(0.3, 3.0), _tinted(_without_slivers(ball(3.0, 5)).moved((0, 5.2, 0)), 2.0, 7.5)])
    clumps = (2.6, (0, 5.6, 0)), (1.9, (1.7, 4.3, 0.6)), (1.8, (-1.4, 4.4, -0.9))
    crown = merge(_lumpy(_without_slivers(ball(radius, 6)).moved(at), 0.3) for radius, at in clumps)
    return merge([_trunk(0.3, 4.0), _tinted(crown, 2.0, 7.5).faceted()])


def bush(near: bool) -> Mesh:
    dome = lathe(
        [(0.8, -0.3), (1.0, 0.35), (0.6, 0.9), (0.0, 1.05)] if near else [(1.1, -0.2), (0.0, 1.1)], 6
    )
    return _tinted(_lumpy(_without_slivers(dome), 0.13), -0.3, 0.9).faceted()


def rock(near: bool) -> Mesh:
    lump = lathe(
        [(1.0, -0.6), (1.05, 0.35), (0.65, 1.0), (0.0, 1.15)] if near else [(1.2, -0.4), (0.0, 1.2)], 5
    )
    return _tinted(_lumpy(_without_slivers(lump), 0.17), -0.6, 0.8).faceted()


def cactus(near: bool) -> Mesh:
    sides = 6 if near else 3
    stems = [lathe([(0.3, -0.5), (0.33, 4.2), (0.0, 4.6)], sides)]
    for side, low, high in (1, 1.7, 3.5), (-1, 2.3, 3.9):
        elbow = (side * 0.9, low + 0.3, 0)
        stems += [
            rod((0, low, 0), elbow, 0.19, sides),
            rod((side * 0.85, low + 0.15, 0), (side * 0.9, high, 0), 0.21, sides, 0.16),
        ]
    return _tinted(_without_slivers(merge(stems)), -2.0, 3.5)


def tower(near: bool) -> Mesh:
    shell = _tinted(merge([box((0, 13, 0), (14, 34, 14)), box((1, 31.5, -1), (7, 3, 8))]), -20.0, 30.0)
    floors = range(3, 29, 3 if near else 6)
    bands = [box((0, y, 0), (14.2, 1.1, 10.5) if y % 2 else (10.5, 1.1, 14.2)) for y in floors]
    return merge([shell, merge(bands).painted((255, 208, 132), Paint.GLOWING)])


def _without_slivers(mesh: Mesh) -> Mesh:
    """Drop the triangles of no area that a lathe leaves on its axis."""
    a, b, c = (mesh.positions[corner] for corner in mesh.triangles.T)
    return replace(mesh, triangles=mesh.triangles[np.linalg.norm(np.cross(b - a, c - a), axis=1) > 1e-6])


MODELS: dict[str, Callable[[bool], Mesh]] = {
    model.__name__: model for model in (pine, broadleaf, bush, rock, cactus, tower)
}
