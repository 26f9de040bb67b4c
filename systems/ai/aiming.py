"""Steering along the chosen line."""

import math

from components.bike import Bike, Grip
from components.body import Body
from components.command import STEER_STEPS, Command
from components.rival import Goal, Rival, Route
from components.rival_rules import RivalRules
from components.track import RoadPosition, Track
from systems.input.commands import to_step
from systems.maths import clamp, move_towards
from systems.physics.steering import full_lock
from systems.road.ribbon import station_ahead
from systems.world import World

SLOWEST_MPS = 4.0  # steering is worked out as if at least this fast


def steer_rivals(world: World, dt: float) -> None:
    ribbon, rules = world.single(Track).ribbon, world.single(RivalRules).riding
    for _, rival, route, command, bike, body, grip, road in world.query(
        Rival, Route, Command, Bike, Body, Grip, RoadPosition
    ):
        station, fraction, here = road.station, road.fraction, ribbon.stations[road.station]
        course = body.velocity
        speed = math.hypot(course.x, course.z)
        if speed < SLOWEST_MPS:
            course, speed = body.forward, SLOWEST_MPS

        # The bend that will be under the bike by the time the steering has responded.
        spec, past_m = bike.spec.steering, fraction * ribbon.step_m
        soon = station_ahead(ribbon, station, speed * spec.response_s + past_m)
        offsets, angles, bend = route.offset_m, route.angle_rad, route.curvature[soon]
        lateral = offsets[station] + (offsets[station + 1] - offsets[station]) * fraction
        angle = angles[station] + (angles[station + 1] - angles[station]) * fraction
        if rival.in_lane or rival.lane_share:
            seconds = rules.to_lane_s if rival.in_lane else rules.to_line_s
            share = rival.lane_share = move_towards(rival.lane_share, float(rival.in_lane), dt / seconds)
            lane = rival.lane_m if rival.goal is Goal.PIT else clamp(rival.lane_m, *route.limits_m[soon])
            centre_bend = ribbon.stations[soon].curvature
            lateral += (lane - lateral) * share
            angle += (rival.lane_drift_mps / speed - angle) * share
            if rival.goal is not Goal.FIGHT:  # whose lane follows a rider, and so roughly the line
                bend += (centre_bend / clamp(1.0 - centre_bend * lane, 0.3, 2.0) - bend) * share

        # Pure pursuit of a point ahead, measured against the line so that bends are not cut.
        aim_s = rules.fight_aim_s if rival.goal is Goal.FIGHT else rules.aim_s
        aim_m = clamp(speed * aim_s, *rules.aim_m)
        x, z = course.x, course.z
        across, along = z * here.ahead_x - x * here.ahead_z, x * here.ahead_x + z * here.ahead_z
        heading = math.atan2(across, along) - here.curvature * past_m
        error = math.remainder(angle + math.atan((lateral - road.lateral_m) / aim_m) - heading, math.tau)
        steer = speed * (bend + 2 * error / aim_m) / full_lock(spec, grip.available_mps2, speed)
        command.steer = to_step(clamp(steer, -1.0, 1.0), STEER_STEPS)
