"""The pit lane: its paving, its numbered bays and the sign at its entry."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from components.theme import Colour, Land
from components.track import PitBox, Ribbon, Track
from systems.render.models.mesh import Mesh, Paint, merge, repeat
from systems.render.models.palette import AMBER, BLUE, IRON, WHITE
from systems.render.models.shapes import box, sheet
from systems.render.models.signs import Lettering, written
from systems.render.models.trackside import on_road, paint
from systems.road.ribbon import road_position

BAYS_FROM = 0.46  # of the way across the lane
LINE_M, BAY_GAP_M = 0.2, 0.5
SIGN_BEFORE_M = 26.0


def pit_paint(track: Track, land: Land, lettering: Lettering) -> Iterator[Mesh]:
    if (pit := track.pit) is None:
        return
    ribbon, (first_m, last_m) = track.ribbon, pit.along_m

    def coat(along_m: tuple[float, float], across_m: tuple[float, float], colour: Colour, coats: int) -> Mesh:
        return paint(ribbon, along_m, (min(across_m), max(across_m)), coats).painted(colour)

    yield _paving(ribbon, pit).painted(np.multiply(land.asphalt, 1.15).clip(max=255))
    edge_m, near_m, far_m = pit.across(0.0), pit.across(BAYS_FROM), pit.across(0.97)
    yield coat(pit.along_m, (edge_m, edge_m + pit.side * 2 * LINE_M), AMBER, 2)
    for bay in range(pit.bays):
        start_m = first_m + bay * pit.bay_length_m + BAY_GAP_M
        end_m, inset_m = start_m + pit.bay_length_m - 2 * BAY_GAP_M, pit.side * LINE_M
        yield coat((start_m, end_m), (near_m, far_m), WHITE, 2)
        yield coat((start_m + 2 * LINE_M, end_m - 2 * LINE_M), (near_m + inset_m, far_m - inset_m), BLUE, 3)
        yield _lying(
            ribbon, written(lettering, str(bay + 1), 2.0, 2.0), pit.middle_of(bay), (near_m + far_m) / 2
        )
    for distance_m in first_m - 8.0, (first_m + last_m) / 2:
        yield _lying(
            ribbon, written(lettering, "PIT", 1.3, 1.9), distance_m, pit.across(BAYS_FROM / 2 + 0.03)
        )


def pit_sign(track: Track, lettering: Lettering) -> Iterator[Mesh]:
    if (pit := track.pit) is None:
        return
    ribbon, distance_m = track.ribbon, pit.along_m[0] - SIGN_BEFORE_M
    station = road_position(ribbon, distance_m).station
    place = on_road(ribbon, distance_m, (ribbon.verge[station, int(pit.side > 0)] + 0.6) * pit.side)
    sign = merge(
        box((0, 1.2, -0.1), (0.16, 4.0, 0.12)).painted(IRON),
        box((0, 3.6, 0), (3.0, 1.8, 0.1)).painted(BLUE, Paint.GLOWING),
        written(lettering, "PIT", 1.2, 2.6).moved((0, 3.6, 0.08)).painted(WHITE, Paint.GLOWING),
    )
    yield repeat(sign, place[None], ribbon.ahead[[station]])


def _paving(ribbon: Ribbon, pit: PitBox) -> Mesh:
    """Over the shoulder, which widens for the lane."""
    rows, side = [], int(pit.side > 0)
    for distance_m in np.arange(*pit.paved_m, ribbon.step_m).tolist():
        station = ribbon.stations[road_position(ribbon, distance_m).station]
        edges_m = sorted((station.road[side] * pit.side, station.shoulder[side] * pit.side))
        rows.append([on_road(ribbon, distance_m, lateral_m) for lateral_m in edges_m])
    return sheet(rows)


def _lying(ribbon: Ribbon, words: Mesh, distance_m: float, lateral_m: float) -> Mesh:
    """Drawn out along the road, to be read from a saddle."""
    places = [on_road(ribbon, distance_m + 3 * y, lateral_m + x, 4) for x, y, _ in words.positions.tolist()]
    upward = np.broadcast_to((0.0, 1.0, 0.0), words.normals.shape)
    return replace(words, positions=np.array(places), normals=upward).painted(WHITE)
