"""The speed that the route allows a rival now."""

import math

from components.bike import Brakes, Footing, Grip
from components.race import Dice, Progress
from components.rival import Goal, Rival, Route
from components.rival_rules import RidingRules, RivalRules
from components.track import Ribbon, RoadPosition, Track
from systems.maths import clamp, ramp, roll
from systems.road.ribbon import station_ahead
from systems.world import World

PARKING_M, PARKING_PLACES = 4.0, 20  # the length of each, and how many there are
FADE_SCAN_M = range(0, 240, 12)
SPARE_PLACES = 8  # between the winner's and the end of the road


def choose_speeds(world: World, dt: float) -> None:
    ribbon, rules = world.single(Track).ribbon, world.single(RivalRules).riding
    for _, rival, route, footing, grip, brakes, road, progress in world.query(
        Rival, Route, Footing, Grip, Brakes, RoadPosition, Progress
    ):
        speed = footing.forward_mps if footing.forward_mps > 0.0 else 0.0
        ahead_m = speed * rules.speed_response_s + road.fraction * ribbon.step_m
        station = station_ahead(ribbon, road.station, ahead_m)
        if world.tick < rival.overcook_until_tick:
            target = route.line_mps[station] * rules.overcooked_pace
        else:
            early_m = speed * rival.difficulty.brake_early_s * rival.personality.brake_early
            target = bend_speed(rival, route, rules, road, station, station_ahead(ribbon, station, early_m))
        if brakes.power < 1.0:
            target *= speed_on_faded_brakes(ribbon, route, station, brakes.power) / route.line_mps[station]
        planned_mps2 = route.grip_mps2 * route.surface_grip[road.station]
        # Bend speeds go with the root of the grip, whatever has taken it away.
        rival.target_mps = target * math.sqrt(grip.available_mps2 / planned_mps2)
        if rival.most_mps is not None and rival.most_mps < rival.target_mps:
            rival.target_mps = rival.most_mps
        if progress.finish_time_s is not None:
            cool_down_mps = _cool_down_speed(ribbon, route, rules, road, progress.place)
            rival.target_mps = min(rival.target_mps, cool_down_mps)


def bend_speed(
    rival: Rival, route: Route, rules: RidingRules, road: RoadPosition, near: int, far: int
) -> float:
    """The lower of the speeds at two stations, for a rival that stays as far off the line as it is now."""
    station = far if route.line_mps[far] < route.line_mps[near] else near
    on_line = route.line_mps[station] * clamp(rival.pace - rival.easing, 0.0, rules.most_pace)
    off_line = ramp(abs(road.lateral_m - route.offset_m[road.station]), rules.off_line_m)
    if rival.lane_share > off_line and rival.goal is not Goal.FIGHT:  # a fighter's lane follows its victim
        off_line = rival.lane_share
    if not off_line:
        return on_line
    left, middle, right = route.lane_mps[near]
    side = road.lateral_m > 0.0
    outward = clamp(road.lateral_m / (route.limits_m[near][side] or 1.0), 0.0, 1.0)
    in_lane = (middle + ((right if side else left) - middle) * outward) * rules.lane_pace
    return on_line + (in_lane - on_line) * off_line if in_lane < on_line else on_line


def speed_on_faded_brakes(ribbon: Ribbon, route: Route, station: int, power: float) -> float:
    """The route's speed here, had it been planned with only this share of the braking: v₀² = v₁² + 2·a·d."""
    braking_mps2 = route.grip_mps2 * power
    return math.sqrt(
        min(
            route.line_mps[station_ahead(ribbon, station, metres)] ** 2 + 2 * braking_mps2 * metres
            for metres in FADE_SCAN_M
        )
    )


def _cool_down_speed(
    ribbon: Ribbon, route: Route, rules: RidingRules, road: RoadPosition, place: int
) -> float:
    """After the flag: an easy lap of a circuit, or a stop in finishing order at the end of a stage."""
    if ribbon.closed:
        return rules.cool_down_mps
    end_m = ribbon.start_m + (len(ribbon.stations) - 1) * ribbon.step_m
    stop_m = end_m - PARKING_M * (SPARE_PLACES + min(place, PARKING_PLACES))
    return math.sqrt(route.grip_mps2 * max(stop_m - road.distance_m, 0.0))


def misjudge_bends(world: World, dt: float) -> None:
    """A late braker sometimes arrives far too fast. Better riders do it less."""
    ribbon, rules = world.single(Track).ribbon, world.single(RivalRules).riding
    for _, rival, route, footing, road in world.query(Rival, Route, Footing, RoadPosition):
        speed = footing.forward_mps
        if not rival.personality.overcook or speed <= 0.0 or rival.goal_mps is not None:
            continue
        before = station_ahead(ribbon, road.station, speed * (rules.hard_stop_within_s - dt))
        now = station_ahead(ribbon, road.station, speed * rules.hard_stop_within_s)
        hard_mps = speed * rules.hard_stop_share
        comes_into_view = route.line_mps[now] * rival.pace < hard_mps <= route.line_mps[before] * rival.pace
        chance = rival.personality.overcook * rival.difficulty.spread**2
        if comes_into_view and roll(world.single(Dice)) < chance:
            rival.overcook_until_tick = world.tick + rules.overcook_ticks
