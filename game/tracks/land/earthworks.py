"""What water and landmarks do to the land: shores, basins, level plots and mounds."""

import math
from collections.abc import Sequence

import numpy as np

from components.theme import Relief
from components.track import Floats, Lake, Landmark, Ribbon, Sea
from game.tracks.land.landmarks import footprint
from systems.arrays import noise, rightward, smoothstep, unit

DEPTH_M = 7.0
LAKE_BELOW_ROAD_M = 2.2
RIM = 1.25  # of a lake's radius: land here is always above the water
ROAD_SHAPES_M = 55.0
MOUND_SLOPE, MOUND_TOP_M, MOUND_REACH_M = 0.35, 18.0, 110.0
CUT_SLOPE, CUT_FROM_M = 1.7, 7.0
LEDGE_M, LEDGE_SPARE_M = (50.0, 26.0), 5.0  # from a landmark: where its ledge starts, and is whole
HEADLAND_M, HEADLAND_SIZE_M = 330.0, 170.0  # how far out to sea one reaches, and roughly how wide it is
HEADLAND_HILLS = 0.35  # their height there, as a share of that inland
SHEER_M, CLIFF_FOOT_M = 18.0, 42.0  # a cliff's width in plan, and the nearest that it ends to the centre line
REEF = (6.0, 24.0, 40.0), (0.7, -0.3, -DEPTH_M)  # out from that foot, and above the sea: the surf lies on it
LOWLAND_M = (13.0, 28.0)  # land less high above the sea than this has no cliff behind the road


def sea_beside(ribbon: Ribbon, relief: Relief, reverse: bool) -> Sea | None:
    """To the left of a stage as it was drawn, and outside a circuit."""
    if relief.sea_below_m is None:
        return None
    side = 1 if (ribbon.curvature.sum() < 0.0 if ribbon.closed else reverse) else -1
    towards = (0.0, 0.0) if ribbon.closed else unit(side * rightward(ribbon.ahead).mean(axis=0)).tolist()
    return Sea(float(ribbon.centre[:, 1].min()) - relief.sea_below_m, side, (towards[0], towards[1]))


def lake_at(ribbon: Ribbon, landmark: Landmark) -> Lake:
    """Lower than any road near it, so that none is flooded."""
    radius_m, (x, y, z) = RIM * landmark.kind.depth_m / 2, landmark.place.to_list()
    near = np.hypot(*(ribbon.centre[:, ::2] - (x, z)).T) < radius_m + ROAD_SHAPES_M
    return Lake(float(ribbon.centre[near, 1].min(initial=y)) - LAKE_BELOW_ROAD_M, (x, z), radius_m)


def with_shore(vertices: Floats, land: Floats, sea: Sea, seaward: Floats, distance: Floats) -> Floats:
    """`seaward` is near 1 on the sea's side of the road, and near -1 on the other."""
    coves = 22.0 + 90.0 * smoothstep(0.5, 0.85, noise(vertices[:, 0] / 150, vertices[:, 1] / 150, 3, 2))
    share = smoothstep(0.0, 0.25, seaward) * smoothstep(0.15 * coves, coves, distance)
    return np.asarray(land + (sea.level_m - DEPTH_M - land) * share)


def capes_at(x: Floats, z: Floats) -> Floats:
    """High where the shore has a headland."""
    return noise(x / HEADLAND_SIZE_M, z / HEADLAND_SIZE_M, 3, 2)


def with_cliffs(
    capes: Floats, land: Floats, level: Floats, sea: Sea, seaward: Floats, distance: Floats, cliff_m: float
) -> Floats:
    """A shore that falls sheer from the road, between headlands, with a wall of `cliff_m` behind it."""
    walls = smoothstep(0.25, 0.6, 1.0 - capes) * smoothstep(*LOWLAND_M, level - sea.level_m)
    land = land + cliff_m * walls * smoothstep(0.0, -0.3, seaward)
    land -= (land - level).clip(min=0.0) * (1.0 - HEADLAND_HILLS) * smoothstep(0.0, 0.15, seaward)
    brink_m = HEADLAND_M * smoothstep(0.62, 0.85, capes)
    reef = sea.level_m + np.interp(distance - np.maximum(brink_m + SHEER_M, CLIFF_FOOT_M), *REEF)
    share = smoothstep(0.0, 0.15, seaward) * smoothstep(brink_m, brink_m + SHEER_M, distance)
    return np.asarray(land + (np.minimum(reef, land) - land) * share)


def lakes_near(vertices: Floats, lakes: Sequence[Lake]) -> list[Lake]:
    """Those whose basins may reach a tile."""
    first, last = vertices[[0, -1]].tolist()
    across_m = math.dist(first, last)
    return [lake for lake in lakes if math.dist(first, lake.centre) < 2.0 * lake.radius_m / RIM + across_m]


def with_basin(vertices: Floats, land: Floats, lake: Lake) -> Floats:
    out = np.hypot(*(vertices - lake.centre).T) * RIM / lake.radius_m
    bays = out + 0.3 * (noise(vertices[:, 0] / 60, vertices[:, 1] / 60, 4, 2) - 0.5) * smoothstep(
        RIM, 1.0, out
    )
    bowl = lake.level_m + np.interp(bays, (0.6, 1.0, RIM), (-DEPTH_M, 0.0, 3.0))
    return np.asarray(land + (bowl - land) * smoothstep(2.0, RIM, out))


class Groundworks:
    """Levels the landmarks' plots, and heaps up land behind their walls."""

    def __init__(self, ribbon: Ribbon, landmarks: Sequence[Landmark]) -> None:
        self._plots = [each for each in landmarks if each.kind.layout == "plot"]
        self._plot_spots = np.array([each.place.xz for each in self._plots]).reshape(-1, 2)
        tops = [np.empty((0, 3))]
        for landmark in (each for each in landmarks if each.kind.mound_m):
            for wall, side in zip(
                np.split(footprint(ribbon, landmark), len(landmark.sides)), landmark.sides, strict=True
            ):
                if side == landmark.side or not landmark.kind.roof_m:  # a gallery is open on one side
                    from_end_m = np.minimum(*(np.arange(len(wall))[::way] for way in (1, -1))) * ribbon.step_m
                    rise = landmark.kind.mound_m * smoothstep(0.0, 45.0, from_end_m)
                    tops.append((wall + np.outer(rise, (0, 1, 0)))[from_end_m > 20.0][::4])
        self._tops = np.concatenate(tops)
        self._stretches = [
            (spots, spots.min(axis=0), spots.max(axis=0), each.kind.gap_m + each.kind.depth_m)
            for each in landmarks
            if each.kind.is_stretch
            for spots in [footprint(ribbon, each)[::3, ::2]]
        ]

    def reach(self, vertices: Floats) -> Floats:
        """How far from the verge the land has to stay level, to carry what stands along the road."""
        reach_m = np.zeros(len(vertices))
        for spots, low, high, back_m in self._stretches:
            if (vertices[0] < high + LEDGE_M[0]).all() and (vertices[-1] > low - LEDGE_M[0]).all():
                apart = np.linalg.norm(vertices[:, None] - spots, axis=2).min(axis=1)
                reach_m = np.maximum(reach_m, (back_m + LEDGE_SPARE_M) * smoothstep(*LEDGE_M, apart))
        return reach_m

    def shape(self, vertices: Floats, land: Floats, verge_level: Floats, road_gaps: Floats) -> Floats:
        low, high = vertices[0] - MOUND_REACH_M, vertices[-1] + MOUND_REACH_M
        tops = self._tops[((self._tops[:, ::2] > low) & (self._tops[:, ::2] < high)).all(axis=1)]
        if len(tops):
            apart = np.linalg.norm(vertices[:, None] - tops[:, ::2], axis=2)
            mound = (tops[:, 1] - MOUND_SLOPE * (apart - MOUND_TOP_M).clip(min=0.0)).max(axis=1)
            cut = verge_level + CUT_SLOPE * (road_gaps - CUT_FROM_M)
            rise = (np.minimum(mound, cut) - land).clip(min=0.0)
            land = land + rise * smoothstep(60.0, 25.0, apart.min(axis=1)) * smoothstep(70.0, 50.0, road_gaps)
        for number in np.flatnonzero(((self._plot_spots > low) & (self._plot_spots < high)).all(axis=1)):
            plot = self._plots[number]
            x, y, z = plot.place.to_list()
            beyond_m = np.hypot(*(vertices - (x, z)).T) - plot.kind.depth_m / 2
            land = land + (y - 0.3 - land) * smoothstep(26.0, 5.0, beyond_m)
        return land
