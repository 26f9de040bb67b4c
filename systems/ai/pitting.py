"""A rival stops in the pit box when that is quicker over the rest of the race."""

import math

from components.bike import Bike, Footing, Tyres
from components.clock import TICK_S
from components.race import PitStop, Progress, Race
from components.rival import Goal, Rival, Route
from components.rival_rules import PitRules, RivalRules
from components.rules import Rules
from components.track import RoadPosition, Track
from systems.ai.goals import hold_lane
from systems.ai.throttle import STOP_BELOW_MPS
from systems.road.ribbon import gap_along
from systems.world import World

TURN_IN_M = 30.0  # before the middle of the box, where its apron begins
EDGE_FROM_M = 120.0
STOP_PAST_MIDDLE_M, MARGIN_M, REACTION_S = 4.0, 0.5, 0.25


def plan_pit_stops(world: World, dt: float) -> None:
    track, rules = world.single(Track), world.single(RivalRules).pit
    box = track.pit
    if box is None:
        return
    middle_m, lane_m = sum(box.along_m) / 2, sum(box.lateral_m) / 2
    for entity, rival, route, road, stop in world.query(Rival, Route, RoadPosition, PitStop):
        to_box_m = gap_along(track.ribbon, road.distance_m, middle_m)
        if not rival.wants_pit:
            deciding = rules.decide_m[0] < to_box_m < rules.decide_m[1] and rival.goal_mps is None
            rival.wants_pit = deciding and _is_worth_it(world, rules, entity)
        elif stop.done or to_box_m < middle_m - box.along_m[1]:
            rival.wants_pit = False
        elif rival.goal is Goal.PIT and to_box_m < EDGE_FROM_M:
            edge_m = route.limits_m[road.station][lane_m > 0.0]
            speed_mps = _approach_speed(rules, route, to_box_m, world.get(entity, Footing).forward_mps)
            hold_lane(rival, lane_m if to_box_m < TURN_IN_M else edge_m, speed_mps)
            is_in_line = box.lateral_m[0] <= road.lateral_m <= box.lateral_m[1]
            rival.wants_pit = is_in_line or speed_mps >= STOP_BELOW_MPS


def _approach_speed(rules: PitRules, route: Route, to_box_m: float, speed_mps: float) -> float:
    """The speed from which it can just stop in the box: v² = 2·a·d."""
    room_m = to_box_m + STOP_PAST_MIDDLE_M - REACTION_S * speed_mps - MARGIN_M
    return math.sqrt(2 * rules.braking * route.grip_mps2 * max(room_m, 0.0))


def _is_worth_it(world: World, rules: PitRules, entity: int) -> bool:
    progress, bike, race = world.get(entity, Progress), world.get(entity, Bike), world.single(Race)
    if not progress.lap or not progress.racing:
        return False
    lap_s = race.clock_s * world.single(Track).ribbon.length_m / max(progress.ridden_m, 1.0)
    grip_left = 1.0 - bike.spec.tyres.wear_grip_loss * world.get(entity, Tyres).wear
    slower = rules.lap_share_in_bends * (1 / math.sqrt(grip_left) - 1)
    slower += rules.lap_share_under_power * bike.spec.damage_power_loss * bike.damage
    # Stopping from v at a takes v / 2a longer than riding the same road at v, and so does starting.
    speed = world.get(entity, Footing).forward_mps
    cost_s = speed / 2 * (1 / (rules.braking * bike.handling.grip_mps2) + 1 / bike.handling.engine_mps2)
    return (race.laps - progress.lap) * lap_s * slower > cost_s + world.single(Rules).race.pit_ticks * TICK_S
