"""Chance rarely brings two bikes within reach, so rivals go looking for a fight."""

import math

from components.bike import Footing
from components.body import Body, Collider
from components.clock import LONG_AGO, TICK_S
from components.combat import Side, Stability, Strike
from components.race import Dice
from components.rival import Goal, Rival, Route, Temper
from components.rival_rules import AttackRules, RivalRules
from components.track import Neighbours, RoadPosition, Track
from systems.ai.appeal import appeal, is_in_range, is_shaken
from systems.ai.attacks import choose_move, set_upon
from systems.ai.goals import RACING, hold_lane
from systems.ai.openings import (
    acceleration,
    beside_m,
    gap_to,
    is_open_season,
    open_side,
    road_is_easy,
    time_to_draw_level,
)
from systems.maths import clamp, roll
from systems.road.ribbon import gap_along, station_ahead
from systems.world import World


def start_approaches(world: World, dt: float) -> None:
    if not is_open_season(world):
        return
    rules, dice = world.single(RivalRules).attack, world.single(Dice)
    for entity, rival, temper, near in world.query(Rival, Temper, Neighbours):
        chance = rules.approaches_per_s * rival.personality.aggression * rival.difficulty.appetite * dt
        is_busy = rival.goal not in RACING or temper.striking_at is not None
        if is_busy or world.tick < temper.retry_tick or not (chance or temper.mark):
            continue
        is_resting = world.tick < temper.rest_until_tick
        choices = [
            (math.inf if other == temper.mark else chance * appeal(world, entity, other), other)
            for other in near.ahead + near.behind
            if is_in_range(world, rules, entity, other)
            and (not is_resting or is_shaken(world, other, entity))
        ]
        luck = roll(dice)
        for temptation, victim in sorted(choices, reverse=True):
            if luck < temptation and _begin(world, rules, entity, rival, temper, victim):
                break


def _begin(world: World, rules: AttackRules, entity: int, rival: Rival, temper: Temper, victim: int) -> bool:
    ribbon = world.single(Track).ribbon
    here, there = world.get(entity, RoadPosition), world.get(victim, RoadPosition)
    speed, their_speed = world.get(entity, Footing).forward_mps, world.get(victim, Footing).forward_mps
    gap_m = gap_along(ribbon, here.distance_m, there.distance_m)
    needs_s = rules.easy_for_s + time_to_draw_level(world, rules, entity, victim, gap_m)
    is_taken = sum(other.victim == victim for _, other in world.query(Temper)) >= rules.most_approaches
    can_keep_up = abs(speed - their_speed) <= rules.like_speed_mps
    has_time = needs_s < (rules.catch_within_s if gap_m > 0.0 else rules.give_up_ticks * TICK_S)
    is_easy = has_time and road_is_easy(world, entity, needs_s, may_brake=is_shaken(world, victim, entity))
    if is_taken or not (can_keep_up and is_easy):
        return False
    # Riders drift towards the racing line, so the room will be on its inner side.
    line_m = world.get(entity, Route).offset_m[station_ahead(ribbon, there.station, speed * needs_s)]
    preferred = Side.RIGHT if line_m + there.lateral_m > 0.0 else Side.LEFT
    side = open_side(world, rules, entity, victim, preferred)
    if side is None:
        return False
    set_upon(world, rules, rival, temper, victim, side)
    temper.give_up_tick = world.tick + rules.give_up_ticks
    return True


def pursue(world: World, dt: float) -> None:
    rules = world.single(RivalRules).attack
    for entity, rival, temper, strike in world.query(Rival, Temper, Strike):
        victim = temper.victim
        if victim is None:
            continue
        is_striking = temper.striking_at is not None or strike.is_coming
        can_finish = is_shaken(world, victim, entity)  # which is worth a braking zone or a bend
        is_called_away = rival.goal not in (Goal.FIGHT, *RACING) or rival.lane_is_blocked
        if is_called_away or world.get(entity, Collider).ghost:
            _stand_down(world, rules, entity, rival, temper)
        elif rival.goal is not Goal.FIGHT:
            continue  # until the goal is chosen
        elif is_striking and road_is_easy(world, entity, 0.0, may_brake=can_finish):
            _close_in(world, rules, entity, rival, temper, victim)
        elif (
            (temper.strikes_left or can_finish)
            and world.tick < temper.give_up_tick
            and not _is_left_behind(world, rules, entity, victim)
            and road_is_easy(world, entity, rules.easy_for_s, may_brake=can_finish)
            and (side := open_side(world, rules, entity, victim, temper.kick_side))
        ):
            temper.kick_side = side
            _close_in(world, rules, entity, rival, temper, victim)
        else:
            _stand_down(world, rules, entity, rival, temper)


def _is_left_behind(world: World, rules: AttackRules, entity: int, victim: int) -> bool:
    gap_m = gap_to(world, entity, victim)
    needs_s = time_to_draw_level(world, rules, entity, victim, gap_m)
    return gap_m > rules.level_m / 2 and needs_s > rules.catch_within_s


def _close_in(
    world: World, rules: AttackRules, entity: int, rival: Rival, temper: Temper, victim: int
) -> None:
    ribbon, riding = world.single(Track).ribbon, world.single(RivalRules).riding
    here, there = world.get(entity, RoadPosition), world.get(victim, RoadPosition)
    if world.get(victim, Collider).ghost:  # down, in the middle of our strike
        hold_lane(rival, here.lateral_m, world.get(entity, Footing).forward_mps)
        return
    station, velocity = ribbon.stations[there.station], world.get(victim, Body).velocity
    drift_mps = velocity.z * station.ahead_x - velocity.x * station.ahead_z
    left_m, right_m = station.road
    gap_m = gap_along(ribbon, here.distance_m, there.distance_m)
    apart_m = beside_m(world, rules, temper.move)
    if gap_m < -rules.level_m / 3:  # wide enough that they need not slow for it
        apart_m = max(apart_m, world.single(RivalRules).traffic.width_m + 0.2)
    spot_m = there.lateral_m - temper.kick_side * apart_m
    lane_m = clamp(spot_m, rules.room_m - left_m, right_m - rules.room_m)
    closing = max(gap_m * rules.closing_per_s, -math.sqrt(2 * rules.dropping_back_mps2 * abs(gap_m)))
    if gap_m > 0.0 and world.get(victim, Stability).value >= 1.0:  # its first blow is in passing
        closing = max(closing, rules.passing_mps)
    gaining = acceleration(world, victim) * riding.speed_response_s
    speed_mps = world.get(victim, Footing).forward_mps + gaining + clamp(closing, *rules.closing_mps)
    hold_lane(rival, lane_m, speed_mps, drift_mps if lane_m == spot_m else 0.0)


def _stand_down(world: World, rules: AttackRules, entity: int, rival: Rival, temper: Temper) -> None:
    temper.victim, temper.move = None, choose_move(world, entity, rival)
    rival.committed_until_tick = LONG_AGO  # back to the line as soon as it is free
    temper.retry_tick = world.tick + rules.retry_ticks
