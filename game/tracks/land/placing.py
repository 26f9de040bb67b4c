"""Scenery that a track's file puts somewhere in particular."""

import math
from collections.abc import Sequence

from pyglm.glm import dvec3

from components.track import Placed, Ribbon, Solid, Terrain
from game.tracks.plan import LayoutError, Piece
from systems.road.ground import ABYSS_M, terrain_under
from systems.road.ribbon import frame_at, road_position

SOLID_HEIGHT_M = 4.0


def place_pieces(
    ribbon: Ribbon, terrain: Terrain, pieces: Sequence[Piece], turned_m: Sequence[float] | None
) -> tuple[tuple[Placed, ...], list[Solid]]:
    """For a road in reverse, `turned_m` has each piece's distance along the reversed road."""
    placed, solids = [], []
    for number, each in enumerate(pieces):
        facing = 1 if turned_m is None else -1
        at = road_position(
            ribbon, each.at_m if turned_m is None else turned_m[number], each.across_m * facing
        )
        point, forward, _ = frame_at(ribbon, at)
        if abs(at.lateral_m) > ribbon.stations[at.station].verge[at.lateral_m > 0.0]:
            point.y = terrain_under(terrain, point.x, point.z)[0]
        if point.y == ABYSS_M or (turned_m is None and each.at_m > ribbon.length_m):
            raise LayoutError(
                f"this {each.model} is beyond the road's end, or its land", entry=f"scenery[{number}]"
            )
        point += dvec3(0, each.height_m, 0)
        heading_rad = math.atan2(forward.x * facing, -forward.z * facing) + math.radians(each.turn_deg)
        placed.append(Placed(each.model, point, heading_rad, each.scale, each.paint, at.station))
        if each.solid_m:
            solids.append(Solid(point.xz, point.xz, each.solid_m, point.y - 0.5, point.y + SOLID_HEIGHT_M))
    return tuple(placed), solids
