"""The cross-section along a centre line: road, shoulders, verges with run-off, and skirts."""

import numpy as np

from components.track import Floats, PitBox, Ribbon, Station
from game.tracks.layout.centreline import Centreline
from game.tracks.plan import Building, LayoutError
from systems.arrays import blur, curvature, limit_slope, slope, smoothstep, unit

BARRIER_ROOM_M = 0.5  # kept free on each side of the line half-way between two stretches
LEAST_SHOULDER_M = 0.4
LEAST_HALF_WIDTH_M = 1.0
RUN_OFF_LATE_M = 25.0  # riders run wide after a bend, not before it
CURVATURE_EASING_M = 3.0
EDGE_EASING_M = 4.0
PINCH_FLARE = 0.4
PIT_APRON_M = 4.0  # of full width, beyond each end of the lane


def road_widths(line: Centreline, room: Floats) -> tuple[Floats, Floats]:
    """How far each side may reach, and how much of that is road: less than the line asks, in a squeeze."""
    reach = limit_slope(room, PINCH_FLARE * line.step_m, line.closed) - BARRIER_ROOM_M
    road = np.minimum(line.half_widths, reach - LEAST_SHOULDER_M)
    if road.min() < LEAST_HALF_WIDTH_M:
        cause = "the road runs into itself here. Move the two stretches apart"
        raise LayoutError(cause, int(line.source[road.min(axis=1).argmin()]))
    return reach, road


def build_ribbon(line: Centreline, room: Floats, building: Building) -> tuple[Ribbon, PitBox | None]:
    step_m, closed = line.step_m, line.closed
    reach, road = road_widths(line, room)
    bends = blur(curvature(line.plan, closed), CURVATURE_EASING_M / step_m, closed)

    distances = line.start_m + np.arange(len(road)) * step_m
    first, last = building.pit_along_m
    outside_m = np.maximum(first - distances, distances - last) - PIT_APRON_M
    by_pit = smoothstep(building.pit_taper_m, 0.0, outside_m) * closed
    pit_side = int(reach[by_pit > 0, 1].min() >= reach[by_pit > 0, 0].min() - 1.0) if closed else 1
    shoulder = road + building.shoulder_m
    shoulder[:, pit_side] += by_pit * (building.pit_width_m + 0.6 - building.shoulder_m)

    verge = shoulder + building.verge_m + _run_off(line, bends, building)
    verge = np.where(line.bridge[:, None], road + building.bridge_shoulder_m, verge)
    verge = road + limit_slope(np.minimum(verge, reach) - road, building.flare * step_m, closed)
    verge = np.clip(blur(verge, EDGE_EASING_M / step_m, closed), road + LEAST_SHOULDER_M, reach)
    shoulder = np.minimum(shoulder, verge)
    foot = np.where(line.bridge[:, None], verge, np.minimum(verge + building.skirt_m, reach + BARRIER_ROOM_M))

    centre = np.column_stack([line.plan[:, 0], line.height, line.plan[:, 1]])
    ahead, grade = unit(slope(line.plan, step_m, closed)), slope(line.height, step_m, closed)
    scalars = np.column_stack(
        [centre, ahead, bends, grade, line.bank, slope(line.bank, step_m, closed)]
    ).tolist()
    edges = zip(*(map(tuple, edge.tolist()) for edge in (road, shoulder, verge, foot)), strict=True)
    ribbon = Ribbon(
        closed=closed,
        length_m=line.length_m,
        start_m=line.start_m,
        step_m=step_m,
        skirt_slope=building.skirt_slope,
        centre=centre,
        ahead=ahead,
        curvature=bends,
        grade=grade,
        bank=line.bank,
        road=road,
        shoulder=shoulder,
        verge=verge,
        foot=foot,
        bridge=line.bridge,
        stations=tuple(Station(*row, *edge) for row, edge in zip(scalars, edges, strict=True)),
    )
    return ribbon, _pit_box(ribbon, pit_side, by_pit >= 1.0, building) if closed else None


def _run_off(line: Centreline, bends: Floats, building: Building) -> Floats:
    tight_m, gentle_m = building.run_off_radius_m
    outside = smoothstep(1 / gentle_m, 1 / tight_m, np.column_stack([bends, -bends])) * line.run_off_m
    late = np.arange(len(outside)) - round(RUN_OFF_LATE_M / line.step_m)
    outside = np.maximum(outside, outside[late % (len(outside) - 1) if line.closed else np.maximum(late, 0)])
    return -limit_slope(-outside, building.flare * line.step_m, line.closed)


def _pit_box(ribbon: Ribbon, side: int, rows: np.ndarray, building: Building) -> PitBox | None:
    """None where the start straight has no room beside it."""
    inner, outer = float(ribbon.road[rows, side].max()), float(ribbon.shoulder[rows, side].min())
    if outer - inner < building.pit_width_m / 2:
        return None
    lateral_m = (inner, outer) if side else (-outer, -inner)
    return PitBox(building.pit_along_m, lateral_m, building.pit_bays, building.pit_taper_m)
