"""What runs beside the road: its barriers, in the theme's style, and telegraph wires."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from components.theme import Colour, Theme
from components.track import Floats, Track
from systems.arrays import rightward, slope, unit
from systems.render.models import palette as p
from systems.render.models.furniture import WIRE_HOOKS
from systems.render.models.mesh import UP, Mesh, Paint, merge, repeat
from systems.render.models.shapes import Outline, block, rectangle, sheet, sweep

# Profiles, of (out, up) points.
RAIL = ((0.0, 0.42), (-0.09, 0.52), (-0.02, 0.68), (-0.09, 0.84), (0.0, 0.95), (0.0, 0.42))
PLANKS = [
    ((0.03, low), (-0.08, low + 0.05), (-0.08, high - 0.05), (0.03, high), (0.03, low))
    for low, high in ((0.25, 0.51), (0.69, 0.95))
]
BARS = [((0.03, low), (-0.06, low + 0.05), (0.03, low + 0.1), (0.03, low)) for low in (0.4, 0.85)]
WALL = ((-0.04, -1.0), (-0.04, 0.74))
COPING = ((-0.04, 0.74), (-0.09, 0.76), (-0.06, 0.9), (0.42, 0.9), (0.42, -1.0))
FOOT = ((-0.12, -1.0), (-0.12, 0.12), (-0.03, 0.4), (-0.03, 0.8))
STRIPE = ((-0.03, 0.8), (-0.03, 0.88))
CAP = ((-0.03, 0.88), (-0.03, 0.98), (0.3, 0.98), (0.3, -1.0))

SWEEPS: dict[str, list[tuple[Outline, Colour, Paint]]] = {
    "rail": [(RAIL, p.STEEL, Paint.OWN)],
    "timber": [(plank, p.PLANK, Paint.OWN) for plank in PLANKS],
    "stone": [(WALL, p.STONE, Paint.OWN), (COPING, (216, 206, 188), Paint.OWN)],
    "pillars": [(bar, (170, 62, 46), Paint.OWN) for bar in BARS],
    "neon": [(FOOT, p.CONCRETE, Paint.OWN), (CAP, p.CONCRETE, Paint.OWN), (STRIPE, p.CYAN, Paint.NEON)],
}
POSTS = {  # width, top, how far towards the road, and colour
    "rail": (0.16, 1.08, 0.0, p.IRON),
    "timber": (0.26, 1.15, 0.0, p.TIMBER),
    "stone": (0.55, 1.15, 0.08, p.STONE),
    "pillars": (0.34, 1.12, 0.08, (216, 206, 188)),
    "neon": (0.42, 1.02, 0.14, p.IRON),
}
WIRE_M, SAG_M = 0.035, 0.9


def _post(width_m: float, top_m: float, proud_m: float, colour: Colour) -> Mesh:
    reflector = rectangle(-0.06, top_m - 0.2, 0.12, 0.14).moved((0, 0, width_m / 2 + 0.01))
    post = block(0, 0, width_m, width_m, top_m, -1.0).painted(colour)
    reflectors = merge(reflector, reflector.turned(180)).painted(p.AMBER, Paint.GLOWING)
    return merge(post, reflectors).moved((0.03 - width_m / 2, 0, 0)).moved((proud_m, 0, 0))


def barriers(track: Track, theme: Theme) -> Iterator[Mesh]:
    sweeps, post = SWEEPS[theme.works.barrier], _post(*POSTS[theme.works.barrier])
    for run in track.barriers:
        ahead = unit(slope(run[:, ::2], 1.0, closed=False))
        outward = -np.insert(rightward(ahead), 1, 0.0, axis=1)
        parts = [sweep(run, outward, profile, -1).painted(colour, paint) for profile, colour, paint in sweeps]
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
    share = np.linspace(0, 1, 6)[:, None, None]
    right = unit(np.cross(end - start, UP))
    ring = WIRE_M * np.array([UP, right - UP, -right - UP])
    path = start + (end - start) * share - UP * 4 * SAG_M * share * (1 - share)
    return sheet(path + ring, wrap=True).painted(p.DARK)
