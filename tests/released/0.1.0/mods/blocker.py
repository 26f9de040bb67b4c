"""A brain for three rivals: they shut the door on whoever is behind, and kick whoever gets level."""

from game.api import App, Footing, Intent, Progress, Race, Rider, Road, RoadPosition, World

BLOCKERS = ("Vesper", "Halo", "Rook")
MIRRORS_M = 25.0
LEVEL_M, KICK_REACH_M = 1.2, (0.5, 1.5)
SWERVE_M = 2.5  # the most that it moves over for someone
STRAIGHT_FOR_S, EASY_CORNERING_MPS2 = 1.5, 9.0
TRUCE_S = 6.0


def think(world: World, bike: int) -> Intent | None:
    if world.get(bike, Rider).name not in BLOCKERS or world.single(Race).clock_s < TRUCE_S:
        return None
    road, here = Road(world), world.get(bike, RoadPosition)
    chasers = [
        (abs(behind_m), there.lateral_m - here.lateral_m)
        for other, there, progress in world.query(RoadPosition, Progress)
        if other != bike
        and progress.racing
        and -LEVEL_M < (behind_m := road.gap(there.distance_m, here.distance_m)) < MIRRORS_M
    ]
    if not chasers or not is_straight(road, here.distance_m, world.get(bike, Footing).forward_mps):
        return None  # the game's own riding is best in the bends
    apart_m, across_m = min(chasers)
    if apart_m < LEVEL_M:
        # A held button kicks once, so it is let go for a moment in every second.
        kicking = KICK_REACH_M[0] < abs(across_m) < KICK_REACH_M[1] and world.time % 1.0 > 0.1
        return Intent(here.lateral_m, kick_left=kicking and across_m < 0, kick_right=kicking and across_m > 0)
    return Intent(here.lateral_m + min(max(across_m, -SWERVE_M), SWERVE_M))


def is_straight(road: Road, distance_m: float, speed_mps: float) -> bool:
    ahead = (road.at(distance_m + speed_mps * STRAIGHT_FOR_S * share) for share in (0.0, 0.5, 1.0))
    return all(speed_mps**2 * abs(point.curvature) < EASY_CORNERING_MPS2 for point in ahead)


def register(app: App) -> None:
    app.add_brain(think)
