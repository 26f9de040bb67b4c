"""Whether a fight would pay, from what anyone in the race can see."""

import math

from components.bike import Bike, Footing
from components.combat import FIST, KICK, Side, Stability, Weapon
from components.fight_rules import FightRules
from components.race import Tally
from components.rival_rules import RivalRules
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
    near, within_m = world.get(entity, Neighbours), world.single(RivalRules).appeal.prey_m
    others = near.ahead + near.behind
    return any(
        not is_feared(world, other) and abs(gap_to(world, entity, other)) < within_m for other in others
    )
