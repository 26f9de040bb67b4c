"""A rival takes a person's bars: for an easy lap once their race is over, or while they are away."""

from components.bike import Assists, Footing
from components.command import Command
from components.controls import Controls
from components.events import Finished
from components.recovery import Watchdog
from components.rival import Goal, Rival, Route
from components.rival_rules import RivalRules
from components.track import RoadPosition
from systems.ai.goals import hold_lane
from systems.world import World

EASING_OFF_MPS = 1.5  # how far below its speed a rider who is pulling over aims


def relieve_finishers(world: World, dt: float) -> None:
    for finished in world.events(Finished):
        relieve(world, finished.bike)


def relieve(world: World, entity: int) -> None:
    world.remove(entity, Controls, Assists)
    if world.find(entity, Rival) is None:
        world.add(entity, Command(), _easy_rider(world))


def cover_for_absentees(world: World, dt: float) -> None:
    """It rides gently and starts no fights, so that leaving never pays."""
    for entity, assists in world.query(Assists):
        is_covered = world.find(entity, Rival) is not None and world.find(entity, Watchdog) is not None
        if assists.is_away and not is_covered:
            world.add(entity, Command(), _easy_rider(world), Watchdog())
        elif is_covered and not assists.is_away:
            world.remove(entity, Rival, Watchdog)


def _easy_rider(world: World) -> Rival:
    rules = world.single(RivalRules)
    easy = rules.difficulties["easy"]
    return Rival(rules.player, easy, easy.pace, easy.straight_pace, in_lane=False)


def pull_over(world: World, dt: float) -> None:
    """The eliminated make for the nearer edge of the road, and stop there."""
    for _, rival, route, road, footing in world.query(Rival, Route, RoadPosition, Footing):
        if rival.goal is Goal.PULL_OVER:
            edge_m = route.limits_m[road.station][road.lateral_m > 0.0]
            hold_lane(rival, edge_m, max(footing.forward_mps - EASING_OFF_MPS, 0.0))
