"""Whether a fight would pay, from what anyone in the race can see."""

import math
from collections.abc import Mapping

from components.bike import Bike, Footing
from components.combat import FIST, KICK, Stability, Weapon
from components.fight_rules import FightRules, StrikeRule
from components.race import Tally
from components.rival import Rival, Temper
from components.rival_rules import RivalRules
from components.track import Neighbours, Ribbon, RoadPosition, Track
from systems.road.ribbon import gap_along
from systems.world import World


def keenness(rival: Rival) -> float:
    return rival.personality.aggression * rival.difficulty.appetite


def temptations(world: World, entity: int, others: list[int], chance: float) -> list[tuple[float, int]]:
    """The chance that it sets on each, given the usual one. Its mark it cannot resist."""
    if not others:
        return []
    ribbon, rules = world.single(Track).ribbon, world.single(RivalRules).appeal
    here, own_mps = world.get(entity, RoadPosition), world.get(entity, Footing).forward_mps
    mark, strikes = world.get(entity, Temper).mark, world.single(FightRules).strikes
    own_cost, can_choose, found = _worst_cost(strikes, world.get(entity, Weapon)), None, []
    for other in others:
        there, weapon, appeal = world.get(other, RoadPosition), world.get(other, Weapon), 1.0
        faster_mps = own_mps - world.get(other, Footing).forward_mps
        if faster_mps * gap_along(ribbon, here.distance_m, there.distance_m) > 0.0:
            appeal *= rules.contested
        if _would_fall(world, other, own_cost):
            appeal *= rules.shaken
        if _to_far_verge_m(ribbon, here, there) < rules.wall_m:
            appeal *= rules.beside_wall
        if weapon.name == FIST:
            appeal *= rules.unarmed
        if is_feared(world, other):
            can_choose = has_prey_near(world, entity) if can_choose is None else can_choose
            appeal *= rules.feared if can_choose else 1.0
        if _would_fall(world, entity, _worst_cost(strikes, weapon)):
            appeal *= rules.own_risk
        found.append((math.inf if other == mark else chance * appeal, other))
    return found


def _to_far_verge_m(ribbon: Ribbon, here: RoadPosition, there: RoadPosition) -> float:
    left_m, right_m = ribbon.stations[there.station].verge
    return right_m - there.lateral_m if there.lateral_m > here.lateral_m else left_m + there.lateral_m


def is_shaken(world: World, victim: int, by: int) -> bool:
    """Whether one blow would unseat them."""
    return _would_fall(world, victim, _worst_cost(world.single(FightRules).strikes, world.get(by, Weapon)))


def _worst_cost(strikes: Mapping[str, StrikeRule], weapon: Weapon) -> float:
    kick, swing = strikes[KICK].stability_cost, strikes[weapon.name].stability_cost
    return swing if swing > kick else kick


def _would_fall(world: World, victim: int, cost: float) -> bool:
    return world.get(victim, Stability).value <= cost * world.get(victim, Bike).spec.kick_felt


def is_feared(world: World, rider: int) -> bool:
    """They have struck at someone in this race, or been seen to close in, so they would hit back."""
    if world.get(rider, Tally).attacks > 0:
        return True
    return (temper := world.find(rider, Temper)) is not None and temper.has_closed_in


def has_prey_near(world: World, entity: int) -> bool:
    """Someone within sight who neither hits back nor is known to run."""
    near, styles = world.get(entity, Neighbours), world.single(RivalRules).styles
    for other in near.ahead + near.behind:
        if not is_feared(world, other):
            rival = world.find(other, Rival)
            if rival is None or not styles[rival.personality.style].runs:
                return True
    return False
