"""Which piece of map and which height tiles a ride needs. The game fetches neither."""

from dataclasses import dataclass

import numpy as np

from components.track import Floats
from game.tracks.formats.survey import Origin, degrees_from, distances_along, to_degrees
from game.tracks.maps.hgt_file import tiles_for

EXPORT = "https://overpass-api.de/api/map?bbox="
EXTRACTS = "extract.bbbike.org"
MAP_MARGIN_M, TILE_MARGIN_M = 1000.0, 8000.0
LIKELY_KM2 = 100.0  # a larger area of town is hundreds of megabytes, which the server may refuse
STEP_M, MOST_SPOTS, MOST_NAMED = 100.0, 2000, 6
AROUND = np.array([(east, north) for east in (-1, 0, 1) for north in (-1, 0, 1)])


@dataclass(frozen=True, slots=True)
class Wanted:
    link: str
    area_km2: float
    crosses_date_line: bool
    tiles: list[str]  # that the road is on
    far_tiles: list[str]  # that only its horizon is on

    @property
    def warning(self) -> str:
        instead = f"cut a .osm.pbf at {EXTRACTS}"
        if self.crosses_date_line:
            return f"It crosses the date line, so the server may refuse it. If so, {instead}."
        if self.area_km2 > LIKELY_KM2:
            return f"That is {self.area_km2:,.0f} km², which the server may refuse. If so, {instead}."
        return ""

    @property
    def tiles_in_words(self) -> str:
        far = f", and for the horizon {_named(self.far_tiles)}" if self.far_tiles else ""
        return _named(self.tiles) + far


def wanted_for(line: Floats, origin: Origin) -> Wanted:
    """For a line in metres east and north of the origin."""
    along_m = distances_along(line)
    steps_m = np.linspace(0.0, along_m[-1], min(int(along_m[-1] / STEP_M) + 2, MOST_SPOTS))
    spots = np.column_stack([np.interp(steps_m, along_m, line[:, axis]) for axis in (0, 1)])
    mapped, seen = (
        (spots[:, None] + AROUND * margin_m).reshape(-1, 2) for margin_m in (MAP_MARGIN_M, TILE_MARGIN_M)
    )
    offsets = degrees_from(mapped, origin)
    corners = np.array([offsets.min(axis=0), offsets.max(axis=0)]) + origin
    west, south, east, north = ((corners + 180) % 360 - 180).ravel().tolist()
    tiles = tiles_for(to_degrees(spots, origin))
    far_tiles = [name for name in tiles_for(to_degrees(seen, origin)) if name not in tiles]
    link = f"{EXPORT}{west:.4f},{south:.4f},{east:.4f},{north:.4f}"
    return Wanted(link, float(np.ptp(mapped, axis=0).prod()) / 1e6, west > east, tiles, far_tiles)


def _named(tiles: list[str]) -> str:
    return ", ".join(tiles[:MOST_NAMED]) + ", ..." * (len(tiles) > MOST_NAMED)
