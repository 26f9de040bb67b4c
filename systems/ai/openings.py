"""Whether there is an opening for a fight: the time, the road and the room for it."""

import math

from components.bike import Demand, Footing, Grip
from components.body import Body, Collider
from components.combat import Side
from components.fight_rules import FightRules
from components.race import Race
from components.recovery import Recovery
from components.rival import Rival, Route, Temper
from components.rival_rules import AttackRules, RivalRules
from components.track import Neighbours, RoadPosition, Track
from systems.road.ribbon import gap_along, station_ahead
from systems.world import World

SAME_LANE_M = 1.0
LEVEL_M, WIND_UP_S = 2.0, 0.4  # as good as level: this near, once it has wound up
LOOK_EVERY_S = 0.5


def is_open_season(world: World) -> bool:
    race = world.single(Race)
    return race.combat and world.tick >= race.green_tick + world.single(RivalRules).attack.truce_ticks


def is_fair_game(world: World, rules: AttackRules, victim: int) -> bool:
    """Not down, and not just back from being down."""
    spared_until_tick = world.get(victim, Recovery).protected_until_tick + rules.mercy_ticks
    return world.tick >= spared_until_tick and not world.get(victim, Collider).ghost


def gap_to(world: World, entity: int, other: int) -> float:
    """In metres along the road, ahead positive."""
    here, there = world.get(entity, RoadPosition), world.get(other, RoadPosition)
    return gap_along(world.single(Track).ribbon, here.distance_m, there.distance_m)


def beside_m(world: World, rules: AttackRules, move: str) -> float:
    """How far to one side of its victim a rival rides: the middle of its reach, if that leaves elbow room."""
    near_m, far_m = world.single(FightRules).strikes[move].across_m
    return min(max((near_m + far_m) / 2, rules.beside_m), far_m - 2 * rules.reach_margin_m)


def road_is_easy(world: World, entity: int, seconds: float, is_bold: bool = False) -> bool:
    """No jump and no hard bend for this long."""
    ribbon, rules = world.single(Track).ribbon, world.single(RivalRules).attack
    route, speed = world.get(entity, Route), world.get(entity, Footing).forward_mps
    if speed < rules.min_speed_mps:
        return False
    pace, start = world.get(entity, Rival).pace, world.get(entity, RoadPosition).station
    most_mps2 = world.get(entity, Grip).available_mps2 * (
        rules.striking_grip if is_bold else rules.gentle_grip
    )
    steps = math.ceil(seconds / LOOK_EVERY_S) or 1
    for step in range(steps + 1):
        station = station_ahead(ribbon, start, speed * seconds * step / steps)
        then_mps = min(route.line_mps[station] * pace, speed)
        turning_mps2 = then_mps * then_mps * abs(ribbon.stations[station].curvature)
        if turning_mps2 > most_mps2 or route.to_jump_m[station] <= speed * LOOK_EVERY_S:
            return False
    return True


def time_to_draw_level(world: World, rules: AttackRules, entity: int, victim: int, is_set: bool) -> float:
    """It catches only those whom it is gaining on. Unless `is_set` on them, it waits only briefly."""
    gap_m = gap_to(world, entity, victim)
    faster_mps = world.get(entity, Footing).forward_mps - world.get(victim, Footing).forward_mps
    if abs(faster_mps) > rules.like_speed_mps:
        return math.inf
    if abs(gap_m - faster_mps * WIND_UP_S) < LEVEL_M:
        return 0.0
    coasting_s = gap_m / faster_mps if gap_m * faster_mps > 0.0 else math.inf
    if gap_m > 0.0:
        return coasting_s
    # When the gap closes, if it slows steadily from now.
    waiting_s = (faster_mps + math.sqrt(faster_mps**2 - 2 * rules.lifting_mps2 * gap_m)) / rules.lifting_mps2
    return waiting_s if is_set or waiting_s <= rules.brief_wait_s else coasting_s


def acceleration(world: World, bike: int) -> float:
    return world.get(bike, Grip).along_mps2 + world.get(bike, Demand).road_load_mps2


def can_draw_level(world: World, rules: AttackRules, entity: int, victim: int, kick_side: Side) -> bool:
    ribbon, length_m = world.single(Track).ribbon, world.single(RivalRules).traffic.length_m
    here, there = world.get(entity, RoadPosition), world.get(victim, RoadPosition)
    gap_m = gap_to(world, entity, victim)
    spot_m = there.lateral_m - kick_side * beside_m(world, rules, world.get(entity, Temper).move)
    left_m, right_m = ribbon.stations[there.station].road
    edge_m = rules.room_m if world.get(entity, Temper).victim == victim else rules.edge_m
    theirs = world.find(victim, Temper)
    must_cross = (there.lateral_m - here.lateral_m) * kick_side < 0.0
    if (
        world.get(entity, Collider).ghost
        or not is_fair_game(world, rules, victim)
        or (theirs is not None and theirs.victim == entity)
        or abs(gap_m) > rules.range_m
        or not edge_m - left_m <= spot_m <= right_m - edge_m
        or (must_cross and abs(gap_m) < 1.5 * length_m)
    ):
        return False
    if abs(gap_m) < length_m and abs(spot_m - here.lateral_m) < SAME_LANE_M:
        return True  # it is there already
    near = world.get(entity, Neighbours)
    level_s = min(time_to_draw_level(world, rules, entity, victim, is_set=True), rules.foresight_s)
    return not any(
        _is_in_the_way(world, entity, third, gap_m, spot_m)
        or _will_take_spot(world, third, victim, spot_m, level_s)
        for third in near.ahead + near.behind
        if third != victim
    )


def _is_in_the_way(world: World, entity: int, third: int, gap_m: float, spot_m: float) -> bool:
    along_m, length_m = gap_to(world, entity, third), world.single(RivalRules).traffic.length_m
    on_the_way = min(gap_m, 0.0) - length_m < along_m < max(gap_m, 0.0) + length_m
    # Alongside, anywhere between here and the spot is in the way; further off, only the spot's lane is.
    from_m = world.get(entity, RoadPosition).lateral_m if abs(along_m) < 2 * length_m else spot_m
    their_m = world.get(third, RoadPosition).lateral_m
    return on_the_way and min(from_m, spot_m) - SAME_LANE_M < their_m < max(from_m, spot_m) + SAME_LANE_M


def _will_take_spot(world: World, third: int, victim: int, spot_m: float, seconds: float) -> bool:
    """If both keep their speeds and their drift across the road for this long."""
    faster_mps = world.get(third, Footing).forward_mps - world.get(victim, Footing).forward_mps
    if abs(gap_to(world, victim, third) + faster_mps * seconds) > world.single(RivalRules).traffic.length_m:
        return False
    drifted_m = (drift_of(world, third) - drift_of(world, victim)) * seconds
    return abs(world.get(third, RoadPosition).lateral_m + drifted_m - spot_m) < SAME_LANE_M


def drift_of(world: World, bike: int) -> float:
    """Its speed across the road, right positive."""
    station = world.single(Track).ribbon.stations[world.get(bike, RoadPosition).station]
    velocity = world.get(bike, Body).velocity
    return velocity.z * station.ahead_x - velocity.x * station.ahead_z
