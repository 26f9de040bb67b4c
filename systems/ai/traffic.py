"""Other bikes: which lane gets past them, and how fast it is safe to follow."""

import math
from typing import NamedTuple

from components.bike import Footing
from components.body import Collider
from components.rival import Rival, RivalRules, Route, TrafficRules
from components.track import Neighbours, Ribbon, RoadPosition, Track
from systems.maths import clamp
from systems.road.ribbon import gap_along, station_ahead
from systems.world import World

TURNS = 10  # each rival plans on one tick in this many
BLOCKED = 10.0
LINE_PREVIEW_S = 0.55
EAGERNESS_MPS = 4.0  # how much faster than now a rival expects to be, if the route allows


class Other(NamedTuple):
    gap_m: float  # ahead positive
    lateral_m: float
    speed_mps: float
    off_line_m: float


class View(NamedTuple):
    """What one rival knows as it plans."""

    rules: TrafficRules
    lateral_m: float
    speed_mps: float
    hoped_mps: float
    others: list[Other]


def read_traffic(world: World, dt: float) -> None:
    field = world.query(Rival, Route, RoadPosition, Footing, Neighbours)
    for _, rival, route, road, footing, near in field[world.tick % TURNS :: TURNS]:
        ribbon, rules = world.single(Track).ribbon, world.single(RivalRules).traffic
        speed = max(footing.forward_mps, 0.0)
        others = _look_around(world, ribbon, rules, route, road, speed, near)
        view = View(rules, road.lateral_m, speed, min(rival.target_mps, speed + EAGERNESS_MPS), others)
        soon = station_ahead(ribbon, road.station, speed * LINE_PREVIEW_S)
        _choose_lane(
            rival, view, route.offset_m[road.station], route.offset_m[soon], route.limits_m[soon], world.tick
        )
        rival.follow_mps = following_speed(view, rival.lane_m if rival.in_lane else route.offset_m[soon])


def _look_around(
    world: World,
    ribbon: Ribbon,
    rules: TrafficRules,
    route: Route,
    road: RoadPosition,
    speed: float,
    near: Neighbours,
) -> list[Other]:
    others = []
    for entity in near.ahead + near.behind:
        there = world.get(entity, RoadPosition)
        gap_m = gap_along(ribbon, road.distance_m, there.distance_m)
        if gap_m < -4 * rules.length_m:
            continue
        their_speed = world.get(entity, Footing).forward_mps
        closing_m = max(speed + EAGERNESS_MPS - their_speed, 0.0) * rules.horizon_s
        stopping_m = max(speed - their_speed, 0.0) ** 2 / (2 * rules.follow_mps2)
        is_ghost = world.get(entity, Collider).ghost and gap_m < 0.0
        if gap_m < 3 * rules.length_m + max(closing_m, stopping_m) and not is_ghost:
            others.append(
                Other(gap_m, there.lateral_m, their_speed, there.lateral_m - route.offset_m[there.station])
            )
    return others


def _choose_lane(
    rival: Rival, view: View, line_m: float, line_soon_m: float, limits_m: tuple[float, float], tick: int
) -> None:
    if not view.others:
        rival.in_lane = False
        return
    rules = view.rules
    on_line = max(_crossing_cost(view, line_m), _crossing_cost(view, line_soon_m))
    on_line += sum(_catching_cost(view, other, other.off_line_m) for other in view.others)
    present = _lane_cost(view, clamp(rival.lane_m, *limits_m), line_soon_m) if rival.in_lane else on_line
    if present < BLOCKED and (tick < rival.committed_until_tick or not present):
        return
    lanes = [clamp(view.lateral_m + steps * rules.lane_step_m, *limits_m) for steps in (0, -1, 1, -2, 2)]
    cost, lane_m = min(
        (_lane_cost(view, lane, line_soon_m) + rules.change_cost * abs(lane - view.lateral_m), lane)
        for lane in lanes
    )
    if min(cost, on_line) < present - rules.change_cost:
        rival.in_lane = cost < on_line
        rival.lane_m = lane_m if rival.in_lane else view.lateral_m
        rival.committed_until_tick = tick + rules.commit_ticks


def _lane_cost(view: View, lane_m: float, line_m: float) -> float:
    cost = view.rules.off_line_cost * (1.0 + 0.15 * abs(lane_m - line_m)) + _crossing_cost(view, lane_m)
    for other in view.others:
        cost += _catching_cost(view, other, other.lateral_m - lane_m)
    return cost


def _crossing_cost(view: View, lateral_m: float) -> float:
    """Moving towards a bike that is alongside, or soon will be, is ruled out."""
    rules, move_m = view.rules, lateral_m - view.lateral_m
    for gap_m, their_m, their_mps, _ in view.others:
        soon_m = gap_m + (their_mps - view.speed_mps) * LINE_PREVIEW_S
        if abs(gap_m) < rules.length_m or abs(soon_m) < rules.length_m or gap_m * soon_m < 0.0:
            beside_m = their_m - view.lateral_m
            towards_m = move_m if beside_m > 0.0 else -move_m
            in_line = abs(beside_m) < rules.width_m / 2 and abs(gap_m) > rules.length_m * 0.8
            if not in_line and towards_m > 0.05 and towards_m > abs(beside_m) - rules.width_m:
                return BLOCKED + towards_m
    return 0.0


def _catching_cost(view: View, other: Other, apart_m: float) -> float:
    """From 0 for a bike that will not be caught within the horizon, to 1 for one that already has been."""
    closing = view.hoped_mps - other.speed_mps
    if other.gap_m <= 0.0 or closing <= 0.0 or abs(apart_m) >= view.rules.width_m:
        return 0.0
    return clamp(1.0 - (other.gap_m - view.rules.length_m) / (closing * view.rules.horizon_s), 0.0, 1.0)


def following_speed(view: View, heading_for_m: float) -> float | None:
    """The most that lets the rival stay behind everyone in its path, or None if the path is clear."""
    rules, limit = view.rules, None
    for gap_m, their_m, their_mps, _ in view.others:
        if gap_m < rules.length_m * 0.6:
            continue
        # The further off a bike is, the more of the lane change is done before reaching it.
        seconds = (gap_m - rules.length_m) / max(view.speed_mps - their_mps, 0.5)
        then_m = view.lateral_m + (heading_for_m - view.lateral_m) * clamp(seconds - 0.3, 0.0, 1.0)
        if abs(their_m - then_m) < rules.width_m * 0.8:
            room_m = gap_m - rules.length_m - rules.follow_s * view.speed_mps
            faster = min(2 * room_m, math.sqrt(2 * rules.follow_mps2 * max(room_m, 0.0)))
            allowed = max(their_mps + faster, 1.5)  # still rolling, so that it can steer round
            limit = allowed if limit is None else min(limit, allowed)
    return limit
