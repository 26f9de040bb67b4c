"""Plants. Like all scattered scenery, each has a near and a far form, and stands on its origin."""

from dataclasses import replace

import numpy as np

from systems.render.models.mesh import Mesh, Paint, merge
from systems.render.models.palette import BARK
from systems.render.models.shapes import ball, lathe, panel, rod


def _leafy(mesh: Mesh, dark_y: float, light_y: float) -> Mesh:
    return mesh.without_slivers().painted(paint=Paint.MAIN).shaded(dark_y, light_y)


def _trunk(radius_m: float, height_m: float, sides: int = 5) -> Mesh:
    return lathe([(radius_m * 1.2, -1.5), (radius_m * 0.6, height_m)], sides).painted(BARK)


def _conifer(near: bool, radius_m: float, bare_m: float, height_m: float, tiers: int) -> Mesh:
    crown_m = height_m - bare_m
    if not near:
        skirt = lathe([(radius_m, bare_m * 0.4), (0.25 * radius_m, bare_m + 0.55 * crown_m)], 4)
        tip = lathe([(0.62 * radius_m, bare_m + 0.4 * crown_m), (0.0, height_m)], 4).turned(45)
        return _leafy(merge(skirt, tip), 0.0, 0.85 * height_m)
    boughs = []
    for tier, share in enumerate(np.linspace(0.0, 0.72, tiers)):
        low, high = bare_m + share * crown_m, bare_m + min(share + 0.38, 1.0) * crown_m
        cone = lathe([(0.0, low + 0.7), (radius_m * (1 - 0.85 * share), low), (0.0, high)], 7).turned(
            25 * tier
        )
        boughs.append(_leafy(cone.lumpy(0.2), low - 1.5 - (height_m - high) * 0.3, high - 1.5).faceted())
    return merge(_trunk(0.3, bare_m + 1.2), boughs)


def pine(near: bool) -> Mesh:
    return _conifer(near, 3.1, 2.0, 14.0, 4)


def fir(near: bool) -> Mesh:
    return _conifer(near, 2.5, 3.6, 19.0, 5)


def _clumped(clumps: list[tuple[float, float, float, float]], squash: float) -> Mesh:
    """From the radius and place of each clump of leaves."""
    return merge(ball(radius, 6).scaled(1, squash, 1).moved(at) for radius, *at in clumps).lumpy(0.28)


def broadleaf(near: bool) -> Mesh:
    if not near:
        return merge(_trunk(0.3, 3.0, 3), _leafy(ball(3.1, 5).moved((0, 5.4, 0)), 2.0, 7.5))
    crown = _clumped(
        [(2.5, 0, 6.2, 0), (1.9, 1.8, 4.6, 0.6), (1.9, -1.5, 4.8, -0.9), (1.5, -0.3, 4.4, 1.7)], 0.9
    )
    return merge(_trunk(0.3, 4.5), _leafy(crown, 2.0, 7.5).faceted())


def stone_pine(near: bool) -> Mesh:
    if not near:
        crown = lathe([(0.0, 7.2), (4.6, 7.7), (3.2, 10.0), (0.0, 10.8)], 5)
        return merge(_trunk(0.3, 7.5, 3), _leafy(crown, 6.0, 10.0))
    clumps = [(3.2, 0.3, 9.6, 0.0), (2.5, 2.9, 8.4, 0.8), (2.6, -2.4, 8.6, -1.0)]
    limbs = merge(rod((0, 4.6, 0), at, 0.17, 4, 0.1) for _, *at in clumps).painted(BARK)
    return merge(_trunk(0.3, 5.0), limbs, _leafy(_clumped(clumps, 0.45), 6.5, 10.0).faceted())


def cypress(near: bool) -> Mesh:
    profile = [(0.2, -1.0), (1.0, 1.2), (1.25, 3.6), (0.85, 7.5), (0.0, 11.5)]
    return _leafy(lathe(profile if near else profile[::2], 6 if near else 4).lumpy(0.12), 0.0, 9.0).faceted()


def bush(near: bool) -> Mesh:
    profile = [(0.8, -0.4), (1.0, 0.35), (0.6, 0.9), (0.0, 1.05)] if near else [(1.1, -0.3), (0.0, 1.1)]
    return _leafy(lathe(profile, 6 if near else 4).lumpy(0.13), -0.3, 0.9).faceted()


def grass(near: bool) -> Mesh:
    """A tuft of two-sided blades, lit like the ground that it grows from."""
    count = 7 if near else 3
    blade = panel([(-0.5 / count, -0.05, 0.06), (0.5 / count, -0.05, 0.06), (0.0, 0.5, 0.26)])
    blade = merge(blade, replace(blade, triangles=blade.triangles[:, ::-1]))
    tuft = merge(blade.scaled(1, 0.7 + 0.25 * (n % 3), 1).turned(360 * n / count) for n in range(count))
    return _leafy(replace(tuft, normals=np.tile((0.0, 1.0, 0.0), (len(tuft.normals), 1))), -0.2, 0.35)


def cactus(near: bool) -> Mesh:
    sides = 7 if near else 3
    stems = [lathe([(0.3, -0.8), (0.36, 4.2), (0.25, 4.55), (0.0, 4.7)], sides)]
    for side, low, high in (1, 1.7, 3.4), (-1, 2.3, 3.8):
        arm = lathe([(0.0, low), (0.24, low + 0.25), (0.24, high), (0.0, high + 0.28)], sides)
        stems += [rod((0, low, 0), (side * 0.9, low + 0.25, 0), 0.2, sides), arm.moved((side * 0.9, 0, 0))]
    return _leafy(merge(stems), -2.0, 3.5)
