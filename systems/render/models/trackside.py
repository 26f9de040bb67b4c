"""The race's own fittings: gantries, and paint on the road."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from components.rules import RaceRules
from components.track import Floats, Gate, Ribbon, Track
from systems.render.models.mesh import Mesh, merge, repeat
from systems.render.models.palette import DARK, WHITE
from systems.render.models.shapes import sheet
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


def road_paint(track: Track, rules: RaceRules) -> Iterator[Mesh]:
    yield from (finish_line(track.ribbon, gate) for gate in _lines(track))
    yield from _grid_paint(track, rules)


def _lines(track: Track) -> list[Gate]:
    return [track.gates[0]] if track.ribbon.closed else [track.gates[0], track.gates[-1]]


def on_road(ribbon: Ribbon, distance_m: float, lateral_m: float, coats: int = 1) -> Floats:
    point = frame_at(ribbon, road_position(ribbon, distance_m, lateral_m))[0]
    return np.array([point.x, point.y + PAINT_M * coats, point.z])


def paint(
    ribbon: Ribbon, along_m: tuple[float, float], across_m: tuple[float, float], coats: int = 1
) -> Mesh:
    steps = np.linspace(*along_m, int((along_m[1] - along_m[0]) / ribbon.step_m) + 2)
    return sheet([[on_road(ribbon, distance, lateral, coats) for lateral in across_m] for distance in steps])


def finish_line(ribbon: Ribbon, gate: Gate) -> Mesh:
    """Chequers, centred on the gate."""
    left, right = ribbon.road[road_position(ribbon, gate.distance_m).station]
    edges = np.linspace(-left, right, round((left + right) / 0.6) + 1)
    return merge(
        paint(ribbon, (gate.distance_m + row * 0.6, gate.distance_m + (row + 1) * 0.6), across).painted(
            WHITE if (row + column) % 2 else DARK
        )
        for row in range(-2, 2)
        for column, across in enumerate(pairwise(edges))
    )


def _grid_paint(track: Track, rules: RaceRules) -> Iterator[Mesh]:
    for slot in range(2 * GRID_ROWS):
        spot = grid_spot(track, rules, slot)
        nose_m, x = spot.distance_m + 1.3, spot.lateral_m
        yield paint(track.ribbon, (nose_m, nose_m + 0.18), (x - 0.8, x + 0.8)).painted(WHITE)
        for edge in x - 0.8, x + 0.68:
            yield paint(track.ribbon, (nose_m - 0.9, nose_m), (edge, edge + 0.12)).painted(WHITE)
