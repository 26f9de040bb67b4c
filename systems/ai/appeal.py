"""Whether a fight would pay, from what anyone in the race can see."""

import math

from components.bike import Bike, Footing
from components.combat import FIST, KICK, Side, Stability, Weapon
from components.controls import Player
from components.fight_rules import FightRules
from components.race import Tally
from components.rival import Rival
from components.rival_rules import AttackRules, RivalRules
from components.track import Neighbours, RoadPosition, Track
from systems.ai.openings import gap_to
from systems.road.ribbon import gap_along
from systems.world import World


def appeal(world: World, entity: int, other: int) -> float:
    """How much a fight with this rider would pay, where 1 is usual."""
    ribbon, rules = world.single(Track).ribbon, world.single(RivalRules).appeal
    here, there = world.get(entity, RoadPosition), world.get(other, RoadPosition)
    faster_mps = world.get(entity, Footing).forward_mps - world.get(other, Footing).forward_mps
    far_side = Side.RIGHT if there.lateral_m > here.lateral_m else Side.LEFT
    to_verge_m = ribbon.stations[there.station].verge[far_side > 0] - there.lateral_m * far_side
    factors = [
        (faster_mps * gap_along(ribbon, here.distance_m, there.distance_m) > 0.0, rules.contested),
        (is_shaken(world, other, entity), rules.shaken),
        (to_verge_m < rules.wall_m, rules.beside_wall),
        (world.get(other, Weapon).name == FIST, rules.unarmed),
        (is_feared(world, other) and has_prey_near(world, entity), rules.feared),
        (is_shaken(world, entity, other), rules.own_risk),
    ]
    return math.prod(factor for holds, factor in factors if holds)


def is_shaken(world: World, victim: int, by: int) -> bool:
    """Whether one blow would unseat them."""
    strikes = world.single(FightRules).strikes
    most = max(strikes[KICK].stability_cost, strikes[world.get(by, Weapon).name].stability_cost)
    return world.get(victim, Stability).value <= most * world.get(victim, Bike).spec.kick_felt


def is_feared(world: World, rider: int) -> bool:
    """They have struck at someone in this race, so they would hit back."""
    return world.get(rider, Tally).attacks > 0


def has_prey_near(world: World, entity: int) -> bool:
    """Someone within sight who neither hits back nor is known to run."""
    near, styles = world.get(entity, Neighbours), world.single(RivalRules).styles
    for other in near.ahead + near.behind:
        rival = world.find(other, Rival)
        if not (is_feared(world, other) or (rival is not None and styles[rival.personality.style].runs)):
            return True
    return False


def is_in_range(world: World, rules: AttackRules, entity: int, victim: int) -> bool:
    """It drops back further for a player, or when there is no easier fight to be had."""
    gap_m = gap_to(world, entity, victim)
    if gap_m >= -rules.behind_m:
        return gap_m <= rules.ahead_m
    is_worth_waiting = world.find(victim, Player) is not None or not has_prey_near(world, entity)
    return gap_m >= -rules.far_behind_m and is_worth_waiting
