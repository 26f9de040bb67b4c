"""Following the chosen line at the chosen speed."""

import math

from components.bike import Bike, Boost, Footing, Grip
from components.body import Body
from components.command import Command
from components.race import Progress, Race
from components.rival import RidingRules, Rival, RivalRules, Route
from components.track import Ribbon, RoadPosition, Track
from systems.maths import clamp, move_towards, ramp
from systems.physics.engine import road_load
from systems.physics.steering import full_lock
from systems.road.ribbon import station_ahead
from systems.world import World

SLOWEST_MPS = 4.0  # steering is worked out as if at least this fast
OFF_LINE_M = (0.8, 3.0)  # from the racing line's speeds to the lane's
ALWAYS_SPARE = 0.3  # of the grip, for braking, however hard the turn


def steer_rivals(world: World, dt: float) -> None:
    ribbon, rules = world.single(Track).ribbon, world.single(RivalRules).riding
    for entity, rival, route, command, bike, body, road in world.query(
        Rival, Route, Command, Bike, Body, RoadPosition
    ):
        seconds = rules.to_lane_s if rival.in_lane else rules.to_line_s
        share = rival.lane_share = move_towards(rival.lane_share, float(rival.in_lane), dt / seconds)
        station, here = road.station, ribbon.stations[road.station]
        course = body.velocity
        speed = math.hypot(course.x, course.z)
        if speed < SLOWEST_MPS:
            course, speed = body.forward, SLOWEST_MPS

        # The bend that will be under the bike by the time the steering has responded.
        soon = station_ahead(
            ribbon, station, speed * bike.spec.steering.response_s + road.fraction * ribbon.step_m
        )
        offsets, angles = route.offset_m, route.angle_rad
        lateral = offsets[station] + (offsets[station + 1] - offsets[station]) * road.fraction
        angle, bend = (
            angles[station] + (angles[station + 1] - angles[station]) * road.fraction,
            route.curvature[soon],
        )
        if share:
            lane = clamp(rival.lane_m, *route.limits_m[soon])
            centre_bend = ribbon.stations[soon].curvature
            lateral += (lane - lateral) * share
            angle -= angle * share
            bend += (centre_bend / max(1.0 - centre_bend * lane, 0.3) - bend) * share

        # Pure pursuit of a point ahead, measured against the line so that bends are not cut.
        aim_m = clamp(speed * rules.aim_s, *rules.aim_m)
        heading = math.atan2(
            course.z * here.ahead_x - course.x * here.ahead_z,
            course.x * here.ahead_x + course.z * here.ahead_z,
        )
        heading -= here.curvature * road.fraction * ribbon.step_m
        error = math.remainder(angle + math.atan((lateral - road.lateral_m) / aim_m) - heading, math.tau)
        lock = full_lock(bike.spec.steering, world.get(entity, Grip).available_mps2, speed)
        command.steer = clamp(speed * (bend + 2 * error / aim_m) / lock, -1.0, 1.0)


def choose_speeds(world: World, dt: float) -> None:
    ribbon, rules = world.single(Track).ribbon, world.single(RivalRules).riding
    for _, rival, route, footing, grip, road, progress in world.query(
        Rival, Route, Footing, Grip, RoadPosition, Progress
    ):
        speed = footing.forward_mps if footing.forward_mps > 0.0 else 0.0
        station = station_ahead(
            ribbon, road.station, speed * rules.speed_response_s + road.fraction * ribbon.step_m
        )
        target = bend_speed(rival, route, rules, station, road)
        if rival.difficulty.brake_early_s:
            early = station_ahead(ribbon, station, speed * rival.difficulty.brake_early_s)
            target = min(target, bend_speed(rival, route, rules, early, road))
        # Bend speeds go with the root of the grip, whatever has taken it away.
        rival.target_mps = target * math.sqrt(grip.available_mps2 / route.grip_mps2)
        if progress.finish_time_s is not None:
            rival.target_mps = min(
                rival.target_mps, _cool_down_speed(ribbon, route, rules, road, progress.place)
            )


def bend_speed(rival: Rival, route: Route, rules: RidingRules, station: int, road: RoadPosition) -> float:
    on_line = route.line_mps[station] * rival.pace
    off_line = ramp(abs(road.lateral_m - route.offset_m[road.station]), OFF_LINE_M)
    if rival.lane_share > off_line:
        off_line = rival.lane_share
    if not off_line:
        return on_line
    left, middle, right = route.lane_mps[station]
    edge, limit_m = (
        (right, route.limits_m[station][1]) if road.lateral_m > 0 else (left, route.limits_m[station][0])
    )
    in_lane = (
        middle + (edge - middle) * clamp(road.lateral_m / (limit_m or 1.0), 0.0, 1.0)
    ) * rules.lane_pace
    return on_line + (in_lane - on_line) * off_line if in_lane < on_line else on_line


def _cool_down_speed(
    ribbon: Ribbon, route: Route, rules: RidingRules, road: RoadPosition, place: int
) -> float:
    """After the flag: an easy lap of a circuit, or a stop in finishing order at the end of a stage."""
    if ribbon.closed:
        return rules.cool_down_mps
    end_m = ribbon.start_m + (len(ribbon.stations) - 1) * ribbon.step_m
    return math.sqrt(route.grip_mps2 * max(end_m - 25.0 - 4.0 * min(place, 20) - road.distance_m, 0.0))


def work_pedals(world: World, dt: float) -> None:
    race, rules = world.single(Race), world.single(RivalRules).riding
    for _, rival, command, bike, footing, grip, boost in world.query(
        Rival, Command, Bike, Footing, Grip, Boost
    ):
        speed, engine = footing.forward_mps, bike.spec.engine
        allowed = rival.target_mps
        if rival.follow_mps is not None and rival.follow_mps < allowed:
            allowed = rival.follow_mps
        command.boost = (
            race.boost
            and boost.charge > (0.02 if command.boost else rules.boost_above)
            and allowed > speed + rules.boost_headroom_mps
            and abs(command.steer) < rules.boost_max_turn
        )
        limiter_mps = bike.spec.boost.limiter_mps if command.boost else engine.limiter_mps
        load = road_load(engine, speed)
        wanted = (allowed - speed) / rules.speed_response_s + load
        cruise = (limiter_mps * rival.straight_pace - speed) / rules.speed_response_s + load

        # Leave the turn its share of the friction circle.
        circle = grip.available_mps2
        spare = circle * math.sqrt(1.0 - command.steer * command.steer)
        full = bike.handling.engine_mps2 * (1.0 - (speed / limiter_mps) ** 2) + load
        command.throttle = clamp(min(wanted, cruise, spare + load) / (full if full > 0.5 else 0.5), 0.0, 1.0)
        command.boost = command.boost and (command.throttle >= 1.0 or boost.firing)
        if allowed < 0.5:
            command.throttle, command.brake = 0.0, float(speed > 1.0 or command.brake > 0.0)
        elif wanted < 0.0 and speed > 1.0:  # any slower, and a fresh press could select reverse
            command.brake = clamp(
                min(-wanted, max(spare, ALWAYS_SPARE * circle)) / bike.handling.brake_mps2, 0.0, 1.0
            )
        else:
            command.brake = 0.0


def reset_when_lost(world: World, dt: float) -> None:
    """A rival that has missed a gate presses reset, as a player would."""
    for _, command, progress, _ in world.query(Command, Progress, Rival):
        command.reset = progress.missed_gate and not command.reset
