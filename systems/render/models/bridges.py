"""What holds the road up: retaining walls, decks, piers, trusses and cables."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from components.theme import Theme
from components.track import Flags, Floats, Ribbon, Track
from systems.render.models.land import edge_points
from systems.render.models.mesh import UP, Mesh, merge, repeat
from systems.render.models.palette import CONCRETE, PLANK, RED, TIMBER, WHITE
from systems.render.models.shapes import beam, block, strips
from systems.road.ground import terrain_heights
from systems.road.margins import verge_line
from systems.rows import runs_of

DECK_M = 1.2
PIER_EVERY_M = {"concrete": 16.0, "timber": 8.0, "cable": 60.0}
BAY_M, TRUSS_M = 8.0, 7.5
PYLON_EVERY_M, PYLON_M, STAYS = 340.0, 62.0, 8


def bridges(track: Track, theme: Theme) -> Iterator[Mesh]:
    ribbon, style = track.ribbon, theme.works.bridge
    colour = TIMBER if style == "timber" else CONCRETE
    yield from (mesh.painted(colour) for mesh in (*_walls(track), *_piers(track, PIER_EVERY_M[style])))
    for first, end in runs_of(ribbon.bridge).tolist():
        if style == "timber" and (end - first) * ribbon.step_m > 3 * BAY_M:
            yield _truss(ribbon, np.arange(first, end, round(BAY_M / ribbon.step_m))).holding_snow()
        pylons = int((end - first) * ribbon.step_m / PYLON_EVERY_M) if style == "cable" else 0
        for pylon in range(pylons):
            reach = (end - first) // (2 * pylons)
            yield _pylon(track, first + (2 * pylon + 1) * reach, reach - 1)


def _walls(track: Track) -> Iterator[Mesh]:
    """Close the gap under the ribbon: down to the land, or round the underside of a bridge."""
    ribbon, bottoms = track.ribbon, []
    for side in (0, 1):
        top = edge_points(ribbon, side)[2]
        land = terrain_heights(track.terrain, top)
        bottom = top.copy()
        bottom[:, 1] = np.where(ribbon.bridge, top[:, 1] - DECK_M, np.minimum(land, top[:, 1]) - 0.5)
        bottoms.append(bottom)
        for rows in _stretches(ribbon.bridge | (land < top[:, 1])):
            yield strips([top[rows], bottom[rows]], 1 if side else -1)
    for rows in _stretches(ribbon.bridge):
        yield strips([bottoms[1][rows], bottoms[0][rows]])


def _stretches(flags: Flags) -> Iterator[slice]:
    """Each run of true rows, with one more at each end."""
    for first, end in runs_of(flags):
        yield slice(max(first - 1, 0), end + 1)


def _piers(track: Track, every_m: float) -> Iterator[Mesh]:
    ribbon = track.ribbon
    below, half_widths = ribbon.centre[~ribbon.bridge], ribbon.verge[~ribbon.bridge].max(axis=1)
    rows, thickness_m = np.flatnonzero(ribbon.bridge)[:: round(every_m / ribbon.step_m)], 0.6 + every_m / 24
    for side in (-1, 1):
        tops = _beside(ribbon, side, -thickness_m)[rows]
        lands = terrain_heights(track.terrain, tops)
        for top, land, ahead in zip(tops, lands, ribbon.ahead[rows], strict=True):
            on_a_road = np.hypot(*(below - top)[:, ::2].T) < half_widths + 1.5
            if top[1] - land > DECK_M and not on_a_road.any():
                pier = block(0, 0, thickness_m, thickness_m, -0.5, land - top[1] - 1.5)
                yield repeat(pier, top[None], ahead[None])


def _beside(ribbon: Ribbon, side: int, out_m: float) -> Floats:
    edge, outward = verge_line(ribbon, side)
    return np.asarray(edge + outward * out_m)


def _truss(ribbon: Ribbon, rows: np.ndarray) -> Mesh:
    feet = [_beside(ribbon, side, 0.45)[rows] - 0.6 * UP for side in (-1, 1)]
    heads = [line[1:-1] + TRUSS_M * UP for line in feet]
    frame, braces = [], []
    for low, high in zip(feet, heads, strict=True):
        frame += [beam(a, b, 0.6) for line in (low, [low[0], *high, low[-1]]) for a, b in pairwise(line)]
        frame += [beam(a, b, 0.45) for a, b in zip(low[1:], high, strict=False)]
        for bay in range(len(high) - 1):
            braces += [beam(low[bay + 1], high[bay + 1], 0.28), beam(low[bay + 2], high[bay], 0.28)]
    frame += [beam(a, b, 0.5) for a, b in zip(*heads, strict=True)]
    braces += [
        beam(heads[bay % 2][bay], heads[1 - bay % 2][bay + 1], 0.28) for bay in range(len(heads[0]) - 1)
    ]
    return merge(merge(frame).faceted().painted(TIMBER), merge(braces).faceted().painted(PLANK))


def _pylon(track: Track, row: int, reach: int) -> Mesh:
    """An A-frame astride the deck, with fans of cables to `reach` rows before and after it."""
    ribbon = track.ribbon
    top = ribbon.centre[row] + PYLON_M * UP
    legs, cables = [beam(top - 14 * UP, top + 8 * UP, 3.0)], []
    for side in (-1, 1):
        hip, deck = _beside(ribbon, side, 2.2)[row], _beside(ribbon, side, 0.2)
        foot = hip + UP * (terrain_heights(track.terrain, hip[None])[0] - 2.0 - hip[1])
        legs += [beam(foot, hip, 2.8), beam(hip - UP, top - 12 * UP, 2.4)]
        for stay, share in enumerate(np.linspace(1.0, 0.16, STAYS)):
            anchor, out = top + (5 - 2.2 * stay) * UP, round(share * reach)
            cables += [beam(anchor, deck[row - out], 0.24), beam(anchor, deck[row + out], 0.24)]
    return merge(merge(legs).faceted().painted(RED), merge(cables).painted(WHITE))
