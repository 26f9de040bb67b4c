"""What rivals wear on their helmets, so that each has an outline of their own. A livery names one."""

from collections.abc import Callable, Sequence
from itertools import pairwise

import numpy as np

from systems.render.models.bike.livery import in_trim
from systems.render.models.bike.palette import BLACK, BRICK, GOLD, IVORY, LAMP, RED, STEEL
from systems.render.models.bike.parts import Point
from systems.render.models.mesh import Mesh, Paint, merge
from systems.render.models.shapes import ball, box, lathe, rod

SIDES = 6


def _horn(path: Sequence[Point], radius: float) -> Mesh:
    """It tapers to a point."""
    radii = radius * np.linspace(1.0, 0.0, len(path)) ** 0.6
    lengths = zip(pairwise(path), pairwise(radii), strict=True)
    return merge(rod(start, end, thick, SIDES, thin) for (start, end), (thick, thin) in lengths)


def _ring(radius: float, low: float, high: float, thickness: float) -> Mesh:
    inner = radius - thickness
    return lathe([(inner, low), (radius, low), (radius, high), (inner, high), (inner, low)], 2 * SIDES)


def _wings() -> Mesh:
    feathers = (_horn([(0.13, 0.04, 0.02), (0.24, 0.25 - 0.07 * n, 0.1 + 0.05 * n)], 0.034) for n in range(3))
    return merge(feathers).mirrored().painted(IVORY, gloss=0.6)


def _mohawk() -> Mesh:
    spike = _horn([(0, 0.13, 0), (0, 0.3, 0.02)], 0.04)
    return merge(spike.pitched(22 * n - 30) for n in range(6)).painted(BRICK, gloss=0.4)


def _fuse() -> Mesh:
    cord = _horn([(0, 0.18, 0), (0.01, 0.25, 0.02), (0.05, 0.29, 0.06), (0.1, 0.3, 0.1)], 0.016)
    spark = ball(0.032, SIDES).moved((0.1, 0.3, 0.1)).painted((255, 150, 40), Paint.GLOWING)
    return merge(
        rod((0, 0.13, 0), (0, 0.19, 0), 0.045, SIDES).painted(STEEL, gloss=1.0), cord.painted(IVORY), spark
    )


def _plume() -> Mesh:
    feathers = (
        _horn([(0, 0.12, 0.02), (0.05 * n, 0.25, 0.1), (0.12 * n, 0.3, 0.3)], 0.035) for n in (-1, 0, 1)
    )
    return in_trim(merge(feathers), 0.6)


def _stacks() -> Mesh:
    stack = rod((0.155, -0.03, 0.05), (0.17, 0.24, 0.08), 0.028, SIDES, 0.036)
    return stack.mirrored().painted(STEEL, gloss=1.0)


def _halo() -> Mesh:
    return _ring(0.14, 0.22, 0.24, 0.025).pitched(14).painted((255, 214, 110), Paint.GLOWING)


def _battlements() -> Mesh:
    merlons = (box((0, 0.205, 0.098), (0.062, 0.06, 0.03)).turned(60 * n) for n in range(6))
    return in_trim(merge(_ring(0.118, 0.09, 0.18, 0.04), merlons), 0.4)


def _tusks() -> Mesh:
    tusk = _horn([(0.09, -0.09, -0.12), (0.19, -0.08, -0.18), (0.25, 0.0, -0.2), (0.25, 0.13, -0.19)], 0.036)
    return tusk.mirrored().painted(IVORY, gloss=0.6)


def _wisp() -> Mesh:
    path = [(0, 0.12, 0), (0.02, 0.21, 0.04), (-0.03, 0.28, 0.1), (0.03, 0.37, 0.18)]
    return _horn(path, 0.06).painted((110, 190, 230), Paint.GLOWING)


def _hat() -> Mesh:
    brim = [
        (0, 0.1),
        (0.23, 0.1),
        (0.23, 0.112),
        (0.125, 0.115),
        (0.125, 0.115),
        (0.11, 0.24),
        (0.11, 0.24),
        (0, 0.24),
    ]
    return merge(
        lathe(brim, 2 * SIDES).painted(BLACK, gloss=0.3), _ring(0.13, 0.115, 0.15, 0.02).painted(LAMP)
    )


def _cat_ears() -> Mesh:
    return in_trim(_horn([(0.07, 0.09, 0), (0.14, 0.26, 0)], 0.065).scaled(1, 1, 0.5).mirrored())


def _horns() -> Mesh:
    horn = _horn([(0.11, 0.07, 0), (0.21, 0.1, 0), (0.26, 0.18, -0.02), (0.24, 0.29, -0.04)], 0.045)
    return horn.mirrored().painted(IVORY, gloss=0.6)


def _long_ears() -> Mesh:
    ear = ball(1.0, SIDES).scaled(0.042, 0.14, 0.022).moved((0, 0.24, 0.02))
    return in_trim(ear.transformed([(0.92, -0.39, 0), (0.39, 0.92, 0), (0, 0, 1)]).mirrored(), 0.3)


def _cog() -> Mesh:
    teeth = (box((0, 0.125, 0), (0.03, 0.05, 0.04)).pitched(36 * n) for n in range(10))
    wheel = rod((-0.015, 0, 0), (0.015, 0, 0), 0.11, 2 * SIDES)
    return merge(wheel, teeth).turned(90).moved((0, 0.12, 0.03)).painted(STEEL, gloss=1.0)


def _crown() -> Mesh:
    points = (_horn([(0, 0.17, 0.075), (0, 0.28, 0.11)], 0.028).turned(60 * n) for n in range(6))
    jewel = ball(0.022, SIDES).moved((0, 0.155, -0.095)).painted(RED, gloss=1.0)
    return merge(merge(_ring(0.095, 0.11, 0.18, 0.03), points).painted(GOLD, gloss=1.0), jewel)


def _peaked_cap() -> Mesh:
    top = lathe([(0.13, 0.13), (0.2, 0.2), (0.2, 0.2), (0, 0.23)], 2 * SIDES).painted(LAMP, gloss=0.4)
    peak = box((0, 0.085, -0.17), (0.2, 0.016, 0.12))
    return merge(top, merge(_ring(0.148, 0.07, 0.145, 0.05), peak).painted(BLACK, gloss=0.8))


CRESTS: dict[str, Callable[[], Mesh]] = {
    "wings": _wings,
    "mohawk": _mohawk,
    "fuse": _fuse,
    "plume": _plume,
    "stacks": _stacks,
    "halo": _halo,
    "battlements": _battlements,
    "tusks": _tusks,
    "wisp": _wisp,
    "hat": _hat,
    "cat ears": _cat_ears,
    "horns": _horns,
    "long ears": _long_ears,
    "cog": _cog,
    "crown": _crown,
    "peaked cap": _peaked_cap,
}
