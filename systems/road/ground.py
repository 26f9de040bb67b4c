"""The surface under a point: the ribbon where there is one, otherwise the terrain."""

import math

import numpy as np
from pyglm.glm import dvec3, normalize

from components.track import Floats, Surface, Terrain, Track
from systems.road.features import GAP_DEPTH_M, SURFACES, feature_at
from systems.road.ribbon import project

Ground = tuple[float, dvec3, Surface]  # height, unit normal, material

OVERHEAD_M = 1.5  # a road this far above a point is a bridge over it, not the ground
ABYSS_M = -1e6
_ROAD, _SHOULDER, _TERRAIN = Surface.ROAD, Surface.SHOULDER, Surface.TERRAIN  # enum look-ups are slow


def ground_under(track: Track, point: dvec3, near_station: int) -> Ground:
    ribbon = track.ribbon
    x, y, z = point
    station, fraction, lateral = project(ribbon, x, z, near_station)
    near, far = ribbon.stations[station], ribbon.stations[station + 1]
    bank = near.bank + (far.bank - near.bank) * fraction
    height = near.y + (far.y - near.y) * fraction + bank * lateral
    if height - y > OVERHEAD_M or not 0.0 <= fraction <= 1.0:
        return terrain_under(track.terrain, x, z)

    if lateral > 0.0:
        side, out = 1, lateral
    else:
        side, out = 0, -lateral
    if out <= near.road[side]:
        surface = _ROAD
    elif out <= near.shoulder[side]:
        surface = _ROAD if _is_pit_lane(track, station, lateral) else _SHOULDER
    else:
        surface = _TERRAIN
        down_skirt = out - near.verge[side] - (far.verge[side] - near.verge[side]) * fraction
        if down_skirt > 0.0:
            height -= down_skirt * ribbon.skirt_slope
            bank -= math.copysign(ribbon.skirt_slope, lateral)
            land = terrain_under(track.terrain, x, z)
            if out > near.foot[side] or land[0] > height:
                return land

    if track.features and surface is not _TERRAIN and (feature := feature_at(track, station)):
        surface = SURFACES.get(feature.kind, surface)
        height -= GAP_DEPTH_M * (feature.kind == "gap")

    # The inside of a bend climbs as much as the centre line in less distance.
    stretch = 1.0 - near.curvature * lateral
    grade = near.grade + (far.grade - near.grade) * fraction + near.twist * lateral
    grade /= stretch if stretch > 0.3 else 0.3
    tx, tz = near.ahead_x, near.ahead_z
    return height, normalize(dvec3(bank * tz - grade * tx, 1.0, -bank * tx - grade * tz)), surface


def _is_pit_lane(track: Track, station: int, lateral_m: float) -> bool:
    if (pit := track.pit) is None or pit.side * lateral_m < 0.0:
        return False
    return pit.paved_m[0] <= station * track.ribbon.step_m <= pit.paved_m[1]


def terrain_under(terrain: Terrain, x: float, z: float) -> Ground:
    """Each cell is two triangles, split where u + v = 1, exactly as it is drawn."""
    cell_x, u = divmod(x / terrain.cell_m, 1.0)
    cell_z, v = divmod(z / terrain.cell_m, 1.0)
    tile_x, i = divmod(int(cell_x), terrain.tile_cells)
    tile_z, j = divmod(int(cell_z), terrain.tile_cells)
    tile = terrain.heights.get((tile_x, tile_z))
    if tile is None:
        return ABYSS_M, dvec3(0, 1, 0), _TERRAIN
    (h00, h01), (h10, h11) = tile[i : i + 2, j : j + 2].tolist()
    if u + v <= 1.0:
        rise_x, rise_z = h10 - h00, h01 - h00
        height = h00 + rise_x * u + rise_z * v
    else:
        rise_x, rise_z = h11 - h01, h11 - h10
        height = h11 - rise_x * (1 - u) - rise_z * (1 - v)
    return height, normalize(dvec3(-rise_x, terrain.cell_m, -rise_z)), _TERRAIN


def terrain_heights(terrain: Terrain, points: Floats) -> Floats:
    """The terrain's height under each of many x, y, z points."""
    return np.array([terrain_under(terrain, x, z)[0] for x, _, z in points.tolist()])
