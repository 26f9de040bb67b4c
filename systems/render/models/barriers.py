"""What runs beside the road: its barriers, in the theme's style, and telegraph wires."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from components.theme import Theme
from components.track import Floats, Track
from systems.arrays import rightward, slope, unit
from systems.render.models import palette as p
from systems.render.models.furniture import WIRE_HOOKS
from systems.render.models.mesh import Mesh, Paint, merge, repeat
from systems.render.models.shapes import Outline, block, rectangle, sheet, sweep

RAIL = ((0.0, 0.42), (-0.09, 0.52), (-0.02, 0.68), (-0.09, 0.84), (0.0, 0.95), (0.0, 0.42))
WIRE_M, SAG_M = 0.035, 0.9


def _plank(low: float, high: float) -> Outline:
    return (0.03, low), (-0.08, low + 0.05), (-0.08, high - 0.05), (0.03, high), (0.03, low)


def _post(width_m: float, top_m: float, colour: tuple[int, int, int]) -> Mesh:
    reflector = rectangle(-0.06, top_m - 0.2, 0.12, 0.14).moved((0, 0, width_m / 2 + 0.01))
    post = block(0, 0, width_m, width_m, top_m, -1.0).painted(colour)
    reflectors = merge(reflector, reflector.turned(180)).painted(p.AMBER, Paint.GLOWING)
    return merge(post, reflectors).moved((0.03 - width_m / 2, 0, 0))


def _style(name: str) -> tuple[list[tuple[Outline, tuple[int, int, int], Paint]], Mesh]:
    """Each (out, up) profile with its paint, and a post."""
    if name == "rail":
        return [(RAIL, p.STEEL, Paint.OWN)], _post(0.16, 1.08, p.IRON)
    if name == "timber":
        return [(_plank(low, low + 0.26), p.PLANK, Paint.OWN) for low in (0.25, 0.69)], _post(
            0.26, 1.15, p.TIMBER
        )
    if name == "stone":
        wall, coping = (
            ((-0.04, -1.0), (-0.04, 0.74)),
            ((-0.04, 0.74), (-0.09, 0.76), (-0.06, 0.9), (0.42, 0.9), (0.42, -1.0)),
        )
        return [(wall, p.STONE, Paint.OWN), (coping, (216, 206, 188), Paint.OWN)], _post(
            0.55, 1.15, p.STONE
        ).moved((0.08, 0, 0))
    foot, top = (
        ((-0.12, -1.0), (-0.12, 0.12), (-0.03, 0.4), (-0.03, 0.8)),
        ((-0.03, 0.88), (-0.03, 0.98), (0.3, 0.98), (0.3, -1.0)),
    )
    concrete = [(profile, p.CONCRETE, Paint.OWN) for profile in (foot, top)]
    return [*concrete, (((-0.03, 0.8), (-0.03, 0.88)), p.CYAN, Paint.NEON)], _post(0.42, 1.02, p.IRON).moved(
        (0.14, 0, 0)
    )


def barriers(track: Track, theme: Theme) -> Iterator[Mesh]:
    profiles, post = _style(theme.works.barrier)
    for run in track.barriers:
        ahead = unit(slope(run[:, ::2], 1.0, closed=False))
        outward = -np.insert(rightward(ahead), 1, 0.0, axis=1)
        parts = [
            sweep(run, outward, profile, -1).painted(colour, paint) for profile, colour, paint in profiles
        ]
        yield merge(parts, repeat(post, run, ahead)).holding_snow()


def wires(track: Track, theme: Theme) -> Iterator[Mesh]:
    for patch in track.patches:
        if (kind := theme.scatter[patch.kind]).wired:
            for a, b in pairwise(patch.instances):
                if np.linalg.norm(a[:3] - b[:3]) < 2.2 * kind.spacing_m:
                    yield from (_wire(_hook(a, *hook), _hook(b, *hook)) for hook in WIRE_HOOKS)


def _hook(instance: Floats, x: float, y: float) -> Floats:
    scale, turn = instance[3:5]
    return np.asarray(instance[:3] + scale * np.array([x * np.cos(turn), y, -x * np.sin(turn)]))


def _wire(start: Floats, end: Floats) -> Mesh:
    share, up = np.linspace(0, 1, 6)[:, None, None], np.array([0.0, 1.0, 0.0])
    right = unit(np.cross(end - start, up))
    ring = WIRE_M * np.array([up, right - up, -right - up])
    return sheet(
        start + (end - start) * share - up * 4 * SAG_M * share * (1 - share) + ring, wrap=True
    ).painted(p.DARK)
