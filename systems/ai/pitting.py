"""A rival that is called in takes a free bay, runs down the pit lane, and stops there."""

import math

from components.bike import Footing, Grip
from components.race import PitStop
from components.rival import Goal, Rival, Route
from components.rival_rules import PitRules, RivalRules
from components.track import PitBox, RoadPosition, Track
from systems.ai.goals import hold_lane
from systems.ai.throttle import STOP_BELOW_MPS
from systems.maths import move_towards
from systems.road.ribbon import gap_along
from systems.rules.pit import in_box
from systems.world import World

EDGE_FROM_M, LANE_FROM_M = 150.0, 22.0  # before the lane: where it makes for the road's edge, and leaves it
BAY_FROM_M = 20.0  # before its bay
THROUGH_LANE, BAYS = 0.22, 0.72  # how far across the lane each is
SWERVE_M = 1.2  # it aims no further across than this, which leaves grip to brake with
MARGIN_M, REACTION_S = 0.5, 0.25


def plan_pit_stops(world: World, dt: float) -> None:
    track, rules = world.single(Track), world.single(RivalRules).pit
    if (box := track.pit) is None:
        return
    for entity, rival, road, stop in world.query(Rival, RoadPosition, PitStop):
        if rival.pit_bay is None and not stop.saves_s:
            continue
        to_end_m = gap_along(track.ribbon, road.distance_m, box.along_m[1])
        if rival.pit_bay is None:
            is_free = rival.goal not in (Goal.OBEY, Goal.PULL_OVER)
            if is_free and rules.decide_m[0] < to_end_m % track.ribbon.length_m < rules.decide_m[1]:
                rival.pit_bay = _furthest_free_bay(world, box)
        elif stop.done or -box.bay_length_m < to_end_m < 0.0:
            rival.pit_bay = None
        elif rival.goal is Goal.PIT:
            _run_in(world, rules, box, entity, rival, rival.pit_bay)


def _furthest_free_bay(world: World, box: PitBox) -> int | None:
    """So that those who come later need pass nobody. With none, it stays out for another lap."""
    taken = {rival.pit_bay for _, rival in world.query(Rival)}
    for _, road, _ in world.query(RoadPosition, PitStop):
        if in_box(box, road):
            taken.add(int((road.distance_m - box.along_m[0]) / box.bay_length_m))
    return max(set(range(box.bays)) - taken, default=None)


def _run_in(world: World, rules: PitRules, box: PitBox, entity: int, rival: Rival, bay: int) -> None:
    road, speed_mps = world.get(entity, RoadPosition), world.get(entity, Footing).forward_mps
    to_lane_m = gap_along(world.single(Track).ribbon, road.distance_m, box.along_m[0])
    to_bay_m = to_lane_m + box.middle_of(bay) - box.along_m[0]
    # The speed from which it can just stop there: v² = 2·a·d.
    room_m = max(to_bay_m - REACTION_S * speed_mps - MARGIN_M, 0.0)
    most_mps = math.sqrt(2 * rules.braking * world.get(entity, Grip).available_mps2 * room_m)
    is_due = to_lane_m < EDGE_FROM_M or most_mps < speed_mps or rival.goal_mps is not None
    if to_lane_m < box.along_m[0] - box.along_m[1] or not is_due:
        return
    if to_lane_m > LANE_FROM_M:
        lane_m = world.get(entity, Route).limits_m[road.station][box.side > 0]
    else:
        lane_m = box.across(BAYS if to_bay_m < BAY_FROM_M else THROUGH_LANE)
    hold_lane(rival, move_towards(road.lateral_m, lane_m, SWERVE_M), most_mps)
    if most_mps < STOP_BELOW_MPS and not in_box(box, road):
        rival.pit_bay = None  # it was crowded out
