"""Who is near whom along the road, so that no other system has to compare every pair of bikes."""

from components.race import Progress
from components.track import Neighbours, RoadPosition, Track
from systems.world import World

REACH_M = 90.0
MOST_AHEAD = 5


def find_neighbours(world: World, dt: float) -> None:
    ribbon = world.single(Track).ribbon
    field = sorted(
        (road.distance_m, entity, near)
        for entity, road, near, progress in world.query(RoadPosition, Neighbours, Progress)
        if progress.eliminated_s is None
    )
    for _, _, near in field:
        near.ahead.clear()
        near.behind.clear()
    count = len(field)
    for rank, (distance_m, entity, near) in enumerate(field):
        for onward in range(rank + 1, rank + min(count, MOST_AHEAD + 1)):
            other_m, other, other_near = field[onward % count]
            if onward >= count:
                if not ribbon.closed:
                    break
                other_m += ribbon.length_m
            if other_m - distance_m > REACH_M:
                break
            near.ahead.append(other)
            other_near.behind.append(entity)
