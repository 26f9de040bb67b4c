"""Chance rarely brings two bikes within reach, so rivals go looking for a fight."""

import math

from components.bike import Footing
from components.body import Collider
from components.clock import LONG_AGO
from components.combat import Strike
from components.race import Dice
from components.rival import Goal, Rival, Temper
from components.rival_rules import AttackRules, RivalRules
from components.track import Neighbours, RoadPosition, Track
from systems.ai.appeal import is_shaken, keenness, temptations
from systems.ai.attacks import choose_move, set_upon
from systems.ai.goals import RACING, hold_lane
from systems.ai.openings import (
    acceleration,
    beside_m,
    can_draw_level,
    drift_of,
    gap_to,
    is_open_season,
    road_is_easy,
    time_to_draw_level,
)
from systems.maths import clamp, roll
from systems.road.ribbon import gap_along
from systems.rules.reach import side_of
from systems.world import World

SWERVE_S = 0.6  # how long it takes to stop moving across the road


def start_approaches(world: World, dt: float) -> None:
    if not is_open_season(world):
        return
    rules, dice = world.single(RivalRules).attack, world.single(Dice)
    ribbon = world.single(Track).ribbon
    for entity, rival, temper, near, road in world.query(Rival, Temper, Neighbours, RoadPosition):
        chance = rules.approaches_per_s * keenness(rival) * dt
        is_busy = rival.goal not in RACING or temper.striking_at is not None
        if is_busy or world.tick < temper.retry_tick or not (chance or temper.mark):
            continue
        is_resting = world.tick < temper.rest_until_tick
        victims = [
            other
            for other in near.ahead + near.behind
            if abs(gap_along(ribbon, road.distance_m, world.get(other, RoadPosition).distance_m))
            <= rules.range_m
            and (not is_resting or _is_set_on(world, entity, temper, other))
        ]
        luck = roll(dice)
        for temptation, victim in sorted(temptations(world, entity, victims, chance), reverse=True):
            if luck < temptation and _begin(world, rules, entity, rival, temper, victim):
                break


def _is_set_on(world: World, entity: int, temper: Temper, victim: int) -> bool:
    """Its mark, or someone it can finish off, is worth lost time and a harder bend."""
    return victim == temper.mark or is_shaken(world, victim, entity)


def _begin(world: World, rules: AttackRules, entity: int, rival: Rival, temper: Temper, victim: int) -> bool:
    is_set = _is_set_on(world, entity, temper, victim)
    level_s = time_to_draw_level(world, rules, entity, victim, is_set)
    if level_s > rules.catch_within_s:
        return False
    across_m = world.get(victim, RoadPosition).lateral_m - world.get(entity, RoadPosition).lateral_m
    if (
        abs(across_m) > rules.within_m + rules.crossing_mps * level_s
        or sum(other.victim == victim for _, other in world.query(Temper)) >= rules.most_approaches
        or not road_is_easy(world, entity, level_s + rules.easy_for_s, is_bold=is_set)
    ):
        return False
    for side in side_of(across_m), side_of(-across_m):
        if can_draw_level(world, rules, entity, victim, side):
            set_upon(world, rules, rival, temper, victim, side)
            temper.give_up_tick = world.tick + rules.give_up_ticks
            return True
    return False


def pursue(world: World, dt: float) -> None:
    rules = world.single(RivalRules).attack
    for entity, rival, temper in world.query(Rival, Temper):
        if temper.victim is None:
            continue
        is_called_away = rival.goal not in (Goal.FIGHT, *RACING) or rival.lane_is_blocked
        if is_called_away or world.get(entity, Collider).ghost:
            _stand_down(world, rules, entity, rival, temper)
        elif rival.goal is not Goal.FIGHT:
            continue  # until the goal is chosen
        elif _keeps_on(world, rules, entity, temper, temper.victim):
            _close_in(world, rules, entity, rival, temper, temper.victim)
        else:
            _stand_down(world, rules, entity, rival, temper)


def _keeps_on(world: World, rules: AttackRules, entity: int, temper: Temper, victim: int) -> bool:
    is_set = _is_set_on(world, entity, temper, victim)
    if temper.striking_at is not None or world.get(entity, Strike).is_coming:
        return road_is_easy(world, entity, 0.0, is_bold=is_set)
    return (
        (temper.strikes_left > 0 or is_set)
        and world.tick < temper.give_up_tick
        and time_to_draw_level(world, rules, entity, victim, is_set) <= rules.lost_after_s
        and road_is_easy(world, entity, rules.easy_for_s, is_bold=is_set)
        and can_draw_level(world, rules, entity, victim, temper.kick_side)
    )


def _close_in(
    world: World, rules: AttackRules, entity: int, rival: Rival, temper: Temper, victim: int
) -> None:
    here, there = world.get(entity, RoadPosition), world.get(victim, RoadPosition)
    if world.get(victim, Collider).ghost:  # down, in the middle of our strike
        hold_lane(rival, here.lateral_m, world.get(entity, Footing).forward_mps)
        return
    station, drift_mps = world.single(Track).ribbon.stations[there.station], drift_of(world, victim)
    gap_m, apart_m = gap_to(world, entity, victim), beside_m(world, rules, temper.move)
    if not rules.abreast_m[0] <= gap_m <= rules.abreast_m[1]:
        apart_m = max(apart_m, rules.clear_m)
    left_m, right_m = rules.room_m - station.road[0], station.road[1] - rules.room_m
    lane_m = clamp(there.lateral_m - temper.kick_side * apart_m, left_m, right_m)
    # It follows their drift, but not so fast that it would be carried over the edge.
    drift_mps = clamp(drift_mps, (left_m - lane_m) / SWERVE_S, (right_m - lane_m) / SWERVE_S)
    hold_lane(rival, lane_m, _closing_speed(world, rules, entity, temper, victim), drift_mps)


def _closing_speed(world: World, rules: AttackRules, entity: int, temper: Temper, victim: int) -> float:
    """Unless it is set on them, it strikes in passing: a lift costs more than one blow wins."""
    gap_m, response_s = gap_to(world, entity, victim), world.single(RivalRules).riding.speed_response_s
    closing_mps = max(gap_m * rules.closing_per_s, -math.sqrt(2 * rules.dropping_back_mps2 * abs(gap_m)))
    if gap_m > 0.0 and not _is_set_on(world, entity, temper, victim):
        closing_mps = math.inf
    wanted_mps = world.get(victim, Footing).forward_mps + clamp(closing_mps, *rules.closing_mps)
    least_mps = world.get(entity, Footing).forward_mps - rules.lifting_mps2 * response_s
    return max(wanted_mps, least_mps) + acceleration(world, victim) * response_s


def _stand_down(world: World, rules: AttackRules, entity: int, rival: Rival, temper: Temper) -> None:
    temper.victim, temper.move = None, choose_move(world, entity, rival)
    rival.committed_until_tick = LONG_AGO  # back to the line as soon as it is free
    temper.retry_tick = world.tick + rules.retry_ticks
