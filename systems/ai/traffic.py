"""Which lane gets past the others, and how fast it is safe to follow them."""

import math
from typing import NamedTuple

from components.bike import Footing
from components.clock import LONG_AGO
from components.props import Hitbox
from components.rival import Goal, Rival, Route
from components.rival_rules import RivalRules, TrafficRules
from components.track import Neighbours, RoadPosition, Track
from systems.ai.lookout import Other, look_around, look_for_props
from systems.maths import clamp
from systems.road.ribbon import station_ahead
from systems.world import World

TURNS = 12  # each rival plans on one tick in this many
BLOCKED = 10.0  # a cost higher than that of any lane that is free
LINE_PREVIEW_S = 0.55
ROLLING_MPS = 1.5  # a rival never quite stops behind something, so that it can steer round it


class Situation(NamedTuple):
    """What one rival knows as it plans."""

    rules: TrafficRules
    lateral_m: float
    speed_mps: float
    hoped_mps: float
    others: list[Other]
    props: list[Other]  # those of the others that, unlike bikes, do nothing to keep out of the way
    free_m: tuple[float, float]  # how far left and right it can go without meeting anyone


def read_traffic(world: World, dt: float) -> None:
    field = world.query(Rival, Route, RoadPosition, Footing, Neighbours)
    for _, rival, route, road, footing, near in field[world.tick % TURNS :: TURNS]:
        ribbon, rules = world.single(Track).ribbon, world.single(RivalRules).traffic
        speed = max(footing.forward_mps, 0.0)
        props = look_for_props(world, rules, route, road, speed) if world.query(Hitbox) else []
        others = look_around(world, rules, route, road, speed, near) + props
        if not others:
            rival.in_lane, rival.follow_mps = rival.goal_mps is not None, None
            continue
        hoped = min(rival.target_mps, speed + rules.eagerness_mps)
        free_m = _free_span(rules, road.lateral_m, speed, others)
        situation = Situation(rules, road.lateral_m, speed, hoped, others, props, free_m)
        soon = station_ahead(ribbon, road.station, speed * LINE_PREVIEW_S)
        if rival.goal in (Goal.FIGHT, Goal.FLEE) and _prop_cost(situation, rival.lane_m):
            rival.lane_is_blocked, rival.committed_until_tick = True, LONG_AGO  # the fight can wait
        if rival.goal_mps is None or rival.lane_is_blocked:
            line_m, line_soon_m = route.offset_m[road.station], route.offset_m[soon]
            _choose_lane(rival, situation, line_m, line_soon_m, route.limits_m[soon], world.tick)
        rival.follow_mps = following_speed(situation, rival.lane_m if rival.in_lane else route.offset_m[soon])


def _free_span(
    rules: TrafficRules, lateral_m: float, speed_mps: float, others: list[Other]
) -> tuple[float, float]:
    """Moving towards anything that is alongside, or soon will be, is ruled out. Holding still never is."""
    left, right = -math.inf, math.inf
    for gap_m, their_m, their_mps, _, clear_m, solid in others:
        soon_m = gap_m + (their_mps - speed_mps) * LINE_PREVIEW_S
        alongside = abs(gap_m) < rules.length_m or abs(soon_m) < rules.length_m or gap_m * soon_m < 0.0
        in_line = abs(their_m - lateral_m) < clear_m / 2 and abs(gap_m) > rules.length_m * 0.8
        if alongside and solid and not in_line:
            if their_m > lateral_m:
                right = min(right, max(their_m - clear_m, lateral_m + 0.05))
            else:
                left = max(left, min(their_m + clear_m, lateral_m - 0.05))
    return left, right


def _choose_lane(
    rival: Rival,
    situation: Situation,
    line_m: float,
    line_soon_m: float,
    limits_m: tuple[float, float],
    tick: int,
) -> None:
    rules, props, (left, right) = situation.rules, situation.props, situation.free_m
    on_line = 0.0 if left <= line_m <= right and left <= line_soon_m <= right else BLOCKED
    if props:
        on_line += max(_prop_cost(situation, other.lateral_m - other.off_line_m) for other in props)
        on_line += _prop_cost(situation, line_soon_m)
    if rival.in_lane:
        lane_m = clamp(rival.lane_m, *limits_m)
        is_free = left <= lane_m <= right
    else:
        is_free = on_line < BLOCKED
    if is_free and tick < rival.committed_until_tick and not props:
        return
    on_line += sum(
        [
            _catching_cost(situation, other)
            for other in situation.others
            if abs(other.off_line_m) < other.clear_m
        ]
    )
    present = (
        BLOCKED if not is_free else _lane_cost(situation, lane_m, line_soon_m) if rival.in_lane else on_line
    )
    if present <= rules.off_line_cost and not rival.in_lane:
        return  # no lane can beat it
    lanes = {clamp(clamp(spot, *limits_m), left, right) for spot in _spots_to_try(situation)}
    moves = [(lane, rules.change_cost * abs(lane - situation.lateral_m)) for lane in lanes]
    cost, lane_m = min([(_lane_cost(situation, lane, line_soon_m) + effort, lane) for lane, effort in moves])
    if min(cost, on_line) < present - rules.change_cost:
        rival.in_lane = cost < on_line
        rival.lane_m = lane_m if rival.in_lane else situation.lateral_m
        rival.committed_until_tick = tick + rules.commit_ticks


def _spots_to_try(situation: Situation) -> list[float]:
    """Straight on, a step to either side, or just clear of a prop or of the nearest thing in the way."""
    spots = [situation.lateral_m + steps * situation.rules.lane_step_m for steps in (0, -1, 1)]
    if ahead := [other for other in situation.others if other.gap_m > 0.0]:
        nearest = min(ahead)
        spots += [nearest.lateral_m + side * (nearest.clear_m + 0.02) for side in (-1, 1)]
    for prop in situation.props:
        spots += [prop.lateral_m + side * (prop.clear_m + situation.rules.prop_margin_m) for side in (-1, 1)]
    return spots


def _lane_cost(situation: Situation, lane_m: float, line_m: float) -> float:
    cost = situation.rules.off_line_cost * (1.0 + 0.15 * abs(lane_m - line_m))
    for other in situation.others:
        if abs(other.lateral_m - lane_m) < other.clear_m:
            cost += _catching_cost(situation, other)
    return cost + _prop_cost(situation, lane_m) if situation.props else cost


def _prop_cost(situation: Situation, lane_m: float) -> float:
    """For the props that a rival making for this lane would meet, there or on its way across."""
    rules, from_m, hoped_mps, cost = situation.rules, situation.lateral_m, situation.hoped_mps, 0.0
    left_m, right_m = (lane_m, from_m) if lane_m < from_m else (from_m, lane_m)
    for gap_m, their_m, their_mps, _, clear_m, _ in situation.props:
        if gap_m > 0.0 and hoped_mps > their_mps and left_m - clear_m < their_m < right_m + clear_m:
            seconds = gap_m / (hoped_mps - their_mps)
            done = clamp(seconds * rules.crossing_mps / (right_m - left_m + 1.0), 0.0, 1.0)
            overlaps = 0.0
            for at_m in lane_m, from_m + (lane_m - from_m) * done:
                into = 1.0 - abs(their_m - at_m) / clear_m  # from 0 when just clear, to 1 in the very middle
                if into > 0.0:
                    overlaps += rules.prop_cost * (0.5 + into)
            cost += clamp(1.2 - seconds / rules.prop_horizon_s, 0.0, 1.0) * overlaps
    return cost


def _catching_cost(situation: Situation, other: Other) -> float:
    """Of something in the way: 0 if it will not be caught within the horizon, up to 1 if it has been.

    Sitting in a slipstream costs nothing until the gap is nearly gone, so rivals draft and then pull out.
    """
    closing, length_m = situation.hoped_mps - other.speed_mps, situation.rules.length_m
    if closing <= 0.0 or other.gap_m < length_m * 0.6:
        return 0.0
    return clamp(1.0 - (other.gap_m - length_m) / (closing * situation.rules.horizon_s), 0.0, 1.0)


def following_speed(situation: Situation, heading_for_m: float) -> float | None:
    """The most that lets the rival stay behind everything in its path, or None if the path is clear."""
    rules, limit = situation.rules, None
    for gap_m, their_m, their_mps, _, clear_m, solid in situation.others:
        if gap_m < rules.length_m * 0.6 or not solid:
            continue
        # The further off it is, the more of the lane change is done before reaching it.
        seconds = (gap_m - rules.length_m) / clamp(situation.speed_mps - their_mps, 0.5, math.inf)
        then_m = situation.lateral_m + (heading_for_m - situation.lateral_m) * clamp(seconds - 0.3, 0.0, 1.0)
        if abs(their_m - then_m) < clear_m - 0.3:
            room_m = gap_m - rules.length_m - rules.follow_s * situation.speed_mps
            # Far off there is time to swerve instead, so only real braking distance counts.
            faster = min(
                2 * room_m, math.sqrt(2 * rules.follow_mps2 * max(room_m, 0.0)) + max(room_m - 20.0, 0.0) / 3
            )
            allowed = max(their_mps + faster, ROLLING_MPS)
            limit = allowed if limit is None else min(limit, allowed)
    return limit
