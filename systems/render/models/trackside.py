"""The race's own fittings: gantries, the pit, and paint on the road."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from components.rules import RaceRules
from components.track import Floats, Gate, Ribbon, Track
from systems.render.models.mesh import Mesh, Paint, merge, repeat
from systems.render.models.palette import AMBER, BLUE, DARK, IRON, WHITE
from systems.render.models.shapes import box, sheet
from systems.render.models.signs import Lettering, gantry, written
from systems.road.ribbon import frame_at, road_position
from systems.rules.spots import grid_spot

PAINT_M = 0.015  # above the road
GRID_ROWS = 4


def gantries(track: Track, lettering: Lettering) -> Iterator[Mesh]:
    for gate, word in zip(_lines(track), ("RAMPAGE", "FINISH"), strict=False):
        frame = gantry(
            -gate.left_m - 0.3, gate.right_m + 0.3, written(lettering, word, 1.7, 10.0), chequered=True
        )
        yield repeat(frame, np.array([gate.centre]), np.array([gate.ahead.xz]))
    if track.pit is not None:
        ribbon, first_m, side = track.ribbon, track.pit.along_m[0], int(track.pit.lateral_m[0] > 0)
        station = road_position(ribbon, first_m).station
        place = _on_road(ribbon, first_m, (ribbon.verge[station, side] + 0.6) * (1 if side else -1))
        sign = [
            box((0, 1.2, -0.1), (0.16, 4.0, 0.12)).painted(IRON),
            box((0, 3.4, 0), (2.4, 1.4, 0.1)).painted(BLUE, Paint.GLOWING),
            written(lettering, "PIT", 0.9, 2.0).moved((0, 3.4, 0.08)).painted(WHITE, Paint.GLOWING),
        ]
        yield repeat(merge(sign), place[None], ribbon.ahead[[station]])


def road_paint(track: Track, rules: RaceRules) -> Iterator[Mesh]:
    yield from (finish_line(track.ribbon, gate) for gate in _lines(track))
    yield from _grid_paint(track, rules)
    if track.pit is not None:
        ribbon, (first, last), (left, right) = track.ribbon, track.pit.along_m, track.pit.lateral_m
        yield _paint(ribbon, (first + 0.4, last - 0.4), (left + 0.25, right - 0.25)).painted(BLUE)
        for along in (first, first + 0.4), (last - 0.4, last):
            yield _paint(ribbon, along, (left, right)).painted(AMBER)
        for across in (left, left + 0.25), (right - 0.25, right):
            yield _paint(ribbon, (first + 0.4, last - 0.4), across).painted(AMBER)


def _lines(track: Track) -> list[Gate]:
    return [track.gates[0]] if track.ribbon.closed else [track.gates[0], track.gates[-1]]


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
