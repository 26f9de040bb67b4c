"""The road, as mods ask about it."""

from dataclasses import dataclass

from pyglm.glm import cross, dvec3, normalize

from components.rival import Route
from components.rules import Rules
from components.track import Track
from game.mods.kinds import check_value
from systems.road.props import ground_frame, station_at
from systems.road.ribbon import gap_along, project, road_position
from systems.rules.spots import respawn_distance
from systems.world import World


@dataclass(frozen=True, slots=True)
class RoadPoint:
    position: dvec3  # on the ground
    forward: dvec3  # these three are of unit length
    right: dvec3
    up: dvec3
    left_m: float  # from the centre line to each edge of the asphalt
    right_m: float
    curvature: float  # 1 ÷ the bend's radius in metres, right positive


class Road:
    """Distances run along the centre line. They wrap round a circuit, and stop at the ends of a stage."""

    def __init__(self, world: World) -> None:
        self._world, self._track = world, world.single(Track)
        self.name = self._track.name
        self.length_m = self._track.ribbon.length_m
        self.closed = self._track.ribbon.closed  # a circuit, rather than a stage
        self.start_line_m = world.single(Rules).race.line_m

    def at(self, distance_m: float, lateral_m: float = 0.0) -> RoadPoint:
        """The ground at a distance along the road, and an offset to the right of its centre line."""
        check_value("lateral_m", lateral_m, float)
        spot = road_position(self._track.ribbon, _distance(distance_m), float(lateral_m))
        point, forward, up = ground_frame(self._track, spot)
        station = self._track.ribbon.stations[spot.station]
        return RoadPoint(point, forward, normalize(cross(forward, up)), up, *station.road, station.curvature)

    def gap(self, from_m: float, to_m: float) -> float:
        """How far ahead one distance is of another: negative if behind, and the shorter way round."""
        return gap_along(self._track.ribbon, from_m, to_m)

    def sharpest(self, from_m: float, to_m: float) -> float:
        """The greatest curvature, left or right, between two distances in either order."""
        ribbon, (low_m, high_m) = self._track.ribbon, sorted((_distance(from_m), _distance(to_m)))
        first, last, bends = station_at(ribbon, low_m), station_at(ribbon, high_m), ribbon.curvature
        if ribbon.closed and high_m - low_m >= ribbon.length_m - ribbon.step_m:
            return float(abs(bends).max())
        stations = ribbon.stations
        stretch = stations[first : last + 1] if first <= last else stations[first:] + stations[: last + 1]
        return max([abs(station.curvature) for station in stretch])

    def narrowest(self) -> float:
        """The asphalt's least width anywhere. It looks at the whole road, so ask once."""
        return float(self._track.ribbon.road.sum(axis=1).min())

    def locate(self, point: dvec3, near_m: float) -> tuple[float, float]:
        """The distance and lateral offset of a point, on the stretch of road around `near_m`."""
        check_value("point", point, dvec3)
        ribbon = self._track.ribbon
        station, fraction, lateral_m = project(
            ribbon, point.x, point.z, road_position(ribbon, _distance(near_m)).station
        )
        return ribbon.start_m + (station + fraction) * ribbon.step_m, lateral_m

    def racing_line(self, bike: int, distance_m: float) -> tuple[float, float]:
        """The racing line's lateral offset at a distance, and this bike's greatest speed there."""
        route = self._world.get(bike, Route)
        station = road_position(self._track.ribbon, _distance(distance_m)).station
        return route.offset_m[station], route.line_mps[station]

    def respawn_m(self, bike: int) -> float:
        """Where a rider would be put back, if they crashed now and the spot were free."""
        return respawn_distance(self._world, bike)


def _distance(distance_m: float) -> float:
    check_value("a distance", distance_m, float)
    return float(distance_m)
