"""What is built along the road: barriers, signs, walls, bridges, the gantry, and paint."""

from collections.abc import Callable, Iterator
from itertools import pairwise

import numpy as np

from components.rules import RaceRules
from components.track import Floats, Gate, Ribbon, Track
from systems.arrays import blur, rightward, slope, unit
from systems.render.mesh import Mesh, Paint, box, merge, panel, repeat, sheet
from systems.render.models.land import edge_points
from systems.road.ground import terrain_heights
from systems.road.ribbon import frame_at, points_across, road_position
from systems.rules.spots import grid_spot

Lettering = Callable[[str], np.ndarray]  # a word as rows of booleans

STEEL, POST, CONCRETE = (196, 200, 206), (92, 80, 70), (150, 146, 138)
WHITE, DARK, RED, AMBER = (238, 236, 228), (26, 27, 33), (224, 44, 36), (255, 196, 40)
RAIL = (
    (0.0, 0.42),
    (0.09, 0.52),
    (0.02, 0.68),
    (0.09, 0.84),
    (0.0, 0.95),
    (0.0, 0.42),
)  # towards the road, up
SIGNED_RADIUS_M = 100.0
SIGN_EVERY_M = 12.0
PIER_EVERY_M = 14.0
DECK_M = 1.2
PAINT_M = 0.015  # above the road
GRID_ROWS = 4


def trackside(track: Track, rules: RaceRules, lettering: Lettering) -> Mesh:
    finish = [] if track.ribbon.closed else [(track.gates[-1], "FINISH")]
    parts = [
        *_barriers(track),
        *_chevrons(track.ribbon),
        *_walls(track),
        *_piers(track),
        *_grid_paint(track, rules),
    ]
    for gate, word in [(track.gates[0], "RAMPAGE"), *finish]:
        parts += [_gantry(gate, lettering(word)), finish_line(track.ribbon, gate)]
    return merge([*parts, *_pit(track, lettering("PIT"))])


def _barriers(track: Track) -> Iterator[Mesh]:
    post = box((-0.08, 0.25, 0), (0.14, 1.5, 0.16)).painted(POST)
    reflector = panel([(-0.15, 0.84, 0.085), (0.0, 0.84, 0.085), (0.0, 1.0, 0.085), (-0.15, 1.0, 0.085)])
    post = merge([post, merge([reflector, reflector.scaled(1, 1, -1)]).painted(AMBER)])
    for run in track.barriers:
        ahead = unit(slope(run[:, ::2], 1.0, closed=False))
        inward = np.insert(rightward(ahead), 1, 0.0, axis=1)
        edges = [run + inward * out + (0, up, 0) for out, up in RAIL]
        yield merge(sheet(np.stack([high, low], axis=1)) for low, high in pairwise(edges)).painted(STEEL)
        yield repeat(post, run, ahead)


def _chevrons(ribbon: Ribbon) -> Iterator[Mesh]:
    """Boards round the outside of each tight bend, pointing into it."""
    arms = [
        [(-0.42, 2.25), (0.02, 1.75), (0.46, 1.75), (0.02, 2.25)],
        [(0.02, 1.75), (-0.42, 1.25), (0.02, 1.25), (0.46, 1.75)],
    ]
    arrow = merge(panel([(x, y, 0.06) for x, y in arm]) for arm in arms).painted(DARK)
    board = box((0, 1.75, 0), (1.3, 1.25, 0.06)).painted((235, 180, 36), Paint.GLOWING)
    sign = merge([box((0, 0.3, -0.06), (0.1, 2.6, 0.08)).painted(POST), board, arrow])
    rows = np.arange(0, len(ribbon.centre), round(SIGN_EVERY_M / ribbon.step_m))
    bends = blur(ribbon.curvature, 4.0, ribbon.closed)[rows]
    for side, turn in enumerate((1, -1)):
        signed = rows[(bends * turn > 1 / SIGNED_RADIUS_M) & (ribbon.foot - ribbon.verge > 1.0)[rows, side]]
        places = points_across(ribbon, -turn * (ribbon.verge[:, side] + 0.9))[signed]
        towards = unit(ribbon.ahead[signed] - turn * 0.8 * rightward(ribbon.ahead[signed]))
        yield repeat(sign.scaled(turn, 1, 1), places, towards)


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
            yield sheet(np.stack([top[rows], bottom[rows]][:: 1 if side else -1], axis=1)).painted(CONCRETE)
    for rows in _stretches(ribbon.bridge):
        yield sheet(np.stack([bottoms[1][rows], bottoms[0][rows]], axis=1)).faceted().painted(CONCRETE)


def _stretches(flags: np.ndarray) -> Iterator[slice]:
    """Each run of true rows, with one more at each end."""
    for first, end in np.flatnonzero(np.diff(flags, prepend=False, append=False)).reshape(-1, 2):
        yield slice(max(first - 1, 0), end + 1)


def _piers(track: Track) -> Iterator[Mesh]:
    ribbon = track.ribbon
    below = ribbon.centre[~ribbon.bridge]
    rows = np.flatnonzero(ribbon.bridge)[:: round(PIER_EVERY_M / ribbon.step_m)]
    for side, sign in enumerate((-1, 1)):
        tops = points_across(ribbon, sign * (ribbon.verge[:, side] - 1.2))[rows]
        for top, land, ahead in zip(
            tops, terrain_heights(track.terrain, tops), ribbon.ahead[rows], strict=True
        ):
            on_a_road = np.hypot(*(below - top)[:, ::2].T) < ribbon.verge[~ribbon.bridge].max(axis=1) + 1.5
            height = top[1] - land + 1.0
            if height > DECK_M and not on_a_road.any():
                pier = box((0, -height / 2 - 0.5, 0), (1.3, height, 1.3)).painted(CONCRETE)
                yield repeat(pier, top[None], ahead[None])


def _gantry(gate: Gate, word: np.ndarray) -> Mesh:
    left, right = -gate.left_m - 0.3, gate.right_m + 0.3
    middle, span = (left + right) / 2, right - left
    frame = [box((x, 3.0, 0), (0.9, 12.0, 0.9)).painted(RED) for x in (left, right)]
    frame += [box((middle, 7.4, 0), (span, 2.6, 0.6)).painted(DARK)]
    frame += [box((middle, y, 0), (span, 0.22, 0.8)).painted(RED) for y in (6.05, 8.75)]
    face = [_written(word, 1.6).moved((middle, 6.6, 0.34))]
    for end, inward in (left + 0.6, 1), (right - 0.6, -1):
        squares = [(column, row) for column in range(6) for row in range(4) if (column + row) % 2 == 0]
        face += [
            _rectangle(end + inward * (c + 0.5) * 0.55 - 0.275, 6.3 + r * 0.55, 0.55, 0.55).moved(
                (0, 0, 0.34)
            )
            for c, r in squares
        ]
    front = merge(face).painted(WHITE, Paint.GLOWING)
    back = front.moved((-middle, 0, 0)).scaled(-1, 1, -1).moved((middle, 0, 0))
    return repeat(merge([*frame, front, back]), np.array([gate.centre]), np.array([gate.ahead.xz]))


def _rectangle(x: float, y: float, width: float, height: float) -> Mesh:
    return panel([(x, y, 0), (x + width, y, 0), (x + width, y + height, 0), (x, y + height, 0)])


def _written(word: np.ndarray, height_m: float) -> Mesh:
    """Upright letters, centred on X: a strip for each run of pixels."""
    pixel = height_m / len(word)
    rows, columns = np.nonzero(np.diff(word, axis=1, prepend=False, append=False))
    return merge(
        _rectangle(
            (first - word.shape[1] / 2) * pixel, height_m - (row + 1) * pixel, (end - first) * pixel, pixel
        )
        for row, first, end in zip(rows[::2], columns[::2], columns[1::2], strict=True)
    )


def _on_road(ribbon: Ribbon, distance_m: float, lateral_m: float) -> Floats:
    point = frame_at(ribbon, road_position(ribbon, distance_m, lateral_m))[0]
    return np.array([point.x, point.y + PAINT_M, point.z])


def _paint(ribbon: Ribbon, along_m: tuple[float, float], across_m: tuple[float, float]) -> Mesh:
    steps = np.linspace(*along_m, int((along_m[1] - along_m[0]) / ribbon.step_m) + 2)
    return sheet([[_on_road(ribbon, distance, lateral) for lateral in across_m] for distance in steps])


def finish_line(ribbon: Ribbon, gate: Gate) -> Mesh:
    """Chequers, centred on the gate."""
    left, right = ribbon.road[road_position(ribbon, gate.distance_m).station]
    edges = np.linspace(-left, right, round((left + right) / 0.6) + 1)
    return merge(
        _paint(ribbon, (gate.distance_m + row * 0.6, gate.distance_m + (row + 1) * 0.6), across).painted(
            WHITE if (row + column) % 2 else DARK
        )
        for row in range(-2, 2)
        for column, across in enumerate(pairwise(edges))
    )


def _grid_paint(track: Track, rules: RaceRules) -> Iterator[Mesh]:
    for slot in range(2 * GRID_ROWS):
        spot = grid_spot(track, rules, slot)
        nose_m, x = spot.distance_m + 1.3, spot.lateral_m
        yield _paint(track.ribbon, (nose_m, nose_m + 0.18), (x - 0.8, x + 0.8)).painted(WHITE)
        for edge in x - 0.8, x + 0.68:
            yield _paint(track.ribbon, (nose_m - 0.9, nose_m), (edge, edge + 0.12)).painted(WHITE)


def _pit(track: Track, word: np.ndarray) -> Iterator[Mesh]:
    if track.pit is None:
        return
    ribbon, (first, last), (left, right) = track.ribbon, track.pit.along_m, track.pit.lateral_m
    yield _paint(ribbon, (first + 0.4, last - 0.4), (left + 0.25, right - 0.25)).painted((44, 96, 170))
    for along in (first, first + 0.4), (last - 0.4, last):
        yield _paint(ribbon, along, (left, right)).painted(AMBER)
    for across in (left, left + 0.25), (right - 0.25, right):
        yield _paint(ribbon, (first + 0.4, last - 0.4), across).painted(AMBER)
    side, station = int(left > 0), road_position(ribbon, first).station
    place = _on_road(ribbon, first, (ribbon.verge[station, side] + 0.6) * (1 if side else -1))
    sign = [
        box((0, 1.2, -0.1), (0.16, 4.0, 0.12)).painted(POST),
        box((0, 3.4, 0), (2.4, 1.4, 0.1)).painted((44, 96, 170), Paint.GLOWING),
    ]
    sign.append(_written(word, 0.9).moved((0, 2.95, 0.08)).painted(WHITE, Paint.GLOWING))
    yield repeat(merge(sign), place[None], ribbon.ahead[[station]])
