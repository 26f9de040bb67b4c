"""Whether a fight would pay, from what anyone in the race can see."""

import math

from components.bike import Bike, Footing
from components.combat import FIST, KICK, Side, Stability, Weapon
from components.fight_rules import FightRules
from components.race import Tally
from components.rival import Rival, Temper
from components.rival_rules import RivalRules
from components.track import Neighbours, RoadPosition, Track
from systems.ai.openings import gap_to
from systems.world import World


def keenness(rival: Rival) -> float:
    return rival.personality.aggression * rival.difficulty.appetite


def temptations(world: World, entity: int, others: list[int], chance: float) -> list[tuple[float, int]]:
    """The chance that it sets on each, given the usual one. Its mark it cannot resist."""
    mark, can_choose = world.get(entity, Temper).mark, bool(others) and has_prey_near(world, entity)
    return [
        (math.inf if other == mark else chance * _appeal(world, entity, other, can_choose), other)
        for other in others
    ]


def _appeal(world: World, entity: int, other: int, can_choose: bool) -> float:
    ribbon, rules = world.single(Track).ribbon, world.single(RivalRules).appeal
    here, there = world.get(entity, RoadPosition), world.get(other, RoadPosition)
    faster_mps = world.get(entity, Footing).forward_mps - world.get(other, Footing).forward_mps
    far_side = Side.RIGHT if there.lateral_m > here.lateral_m else Side.LEFT
    to_verge_m = ribbon.stations[there.station].verge[far_side > 0] - there.lateral_m * far_side
    factors = [
        (faster_mps * gap_to(world, entity, other) > 0.0, rules.contested),
        (is_shaken(world, other, entity), rules.shaken),
        (to_verge_m < rules.wall_m, rules.beside_wall),
        (world.get(other, Weapon).name == FIST, rules.unarmed),
        (can_choose and is_feared(world, other), rules.feared),
        (is_shaken(world, entity, other), rules.own_risk),
    ]
    return math.prod(factor for holds, factor in factors if holds)


def is_shaken(world: World, victim: int, by: int) -> bool:
    """Whether one blow would unseat them."""
    strikes = world.single(FightRules).strikes
    most = max(strikes[KICK].stability_cost, strikes[world.get(by, Weapon).name].stability_cost)
    return world.get(victim, Stability).value <= most * world.get(victim, Bike).spec.kick_felt


def is_feared(world: World, rider: int) -> bool:
    """They have struck at someone in this race, or been seen to close in, so they would hit back."""
    temper = world.find(rider, Temper)
    return world.get(rider, Tally).attacks > 0 or (temper is not None and temper.has_closed_in)


def has_prey_near(world: World, entity: int) -> bool:
    """Someone within sight who neither hits back nor is known to run."""
    near, styles = world.get(entity, Neighbours), world.single(RivalRules).styles
    for other in near.ahead + near.behind:
        rival = world.find(other, Rival)
        if not (is_feared(world, other) or (rival is not None and styles[rival.personality.style].runs)):
            return True
    return False
