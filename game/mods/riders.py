"""Riders whom a mod brings into a race, or takes out of it."""

from components.body import Collider
from components.controls import Player
from components.events import Joined
from components.race import Leaving, Race, Rider
from components.rival import Rival, Temper
from components.rival_rules import RivalRules
from game.base.limits import MAX_RIDERS
from game.mods.failures import ModError
from game.mods.kinds import check_known, check_value
from game.mods.mod_world import acting_on
from game.mods.pen import short_line
from game.mods.time_limit import excused
from game.race.assembly import join_race, raise_skill
from game.race.placing import put_rider
from systems.ai.grudges import hold_grudge
from systems.world import World


def spawn_rider(
    world: World,
    name: str,
    distance_m: float,
    lateral_m: float = 0.0,
    speed_mps: float = 0.0,
    racing: bool = True,
    like: str = "Halo",
    bike: str | None = None,
    skill: int = 0,
) -> int:
    """Add a rival with the looks, style and weapon of the one that it is `like`, `skill` levels harder."""
    check_value("skill", skill, int)
    spot = _numbers(distance_m=distance_m, lateral_m=lateral_m, speed_mps=speed_mps)
    with acting_on(world) as real, excused():
        if len(real.query(Rider)) >= MAX_RIDERS:
            raise ModError(f"more than the limit of {MAX_RIDERS} riders. Remove those that are done with")
        roster = {each.name: each for each in real.single(RivalRules).roster}
        check_known("rival", like, roster)
        rider = Rider(short_line(name), list(roster).index(like) + 1, len(real.query(Rider)))
        entity = join_race(real, rider, roster[like], bike or real.single(Race).bike_name, bool(racing))
        raise_skill(real, entity, skill)
        put_rider(real, entity, *spot)
        real.send(Joined(entity))
        return entity


def remove_rider(world: World, bike: int) -> None:
    """Take a rival out of the world, as the next tick begins. They are in no results."""
    with acting_on(world, bike) as real:
        if real.find(bike, Player) is not None:
            raise ModError("a player cannot be removed. Use eliminate()")
        if len(real.query(Rider)) - len(real.query(Leaving)) <= 1 and real.find(bike, Leaving) is None:
            raise ModError("the last rider cannot be removed. Use eliminate()")
        real.add(bike, Leaving())
        real.get(bike, Collider).ghost = True


def hunt(world: World, bike: int, quarry: int) -> None:
    """Give a rival a grudge, which it keeps until it lands a blow on them or somebody else hits it."""
    with acting_on(world, bike, quarry) as real:
        if (temper := real.find(bike, Temper)) is not None and quarry not in (bike, temper.grudge):
            hold_grudge(real.get(bike, Rival), temper, quarry)


def move_rider(
    world: World, bike: int, distance_m: float, lateral_m: float = 0.0, speed_mps: float = 0.0
) -> None:
    """Put a rider anywhere on the road, as if they had ridden there."""
    spot = _numbers(distance_m=distance_m, lateral_m=lateral_m, speed_mps=speed_mps)
    with acting_on(world, bike) as real:
        put_rider(real, bike, *spot)


def _numbers(**given: float) -> list[float]:
    for name, value in given.items():
        check_value(name, value, float)
    return [float(value) for value in given.values()]
