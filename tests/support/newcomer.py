"""A stand-in for someone's first race: keys only, 200 ms late, aiming at the middle of the road."""

import math
from collections import deque

import numpy as np
from pyglm import glm

from components.body import Body
from components.clock import TICK_HZ
from components.controls import Action
from components.race import Progress
from components.track import RoadPosition
from systems.road.ribbon import frame_at, points_across, road_position
from tests.support.ride import Ride

REACTION_S = 0.2
LOOK_AHEAD_S, NEAREST_LOOK_M = 0.9, 14.0
GOOD_ENOUGH_DEG = 3.0
PANIC_DEG = 30.0
GIVES_UP_AFTER_S = 3.0


class Newcomer:
    """Never brakes or boosts. Lifts off when pointing badly wrong, and resets when stuck or told to."""

    def __init__(self, ride):
        self._ride = ride
        self._on_the_way = deque([set()] * round(REACTION_S * TICK_HZ))
        self._troubled_ticks = 0

    def act(self):
        self._on_the_way.append(self._decide())
        self._ride.seat.held = self._on_the_way.popleft()

    def _decide(self):
        ride = self._ride
        body, progress, speed = ride[Body], ride[Progress], ride.speed()
        look_m = ride[RoadPosition].distance_m + max(NEAREST_LOOK_M, LOOK_AHEAD_S * speed)
        to_aim = frame_at(ride.track.ribbon, road_position(ride.track.ribbon, look_m))[0] - body.position
        right = glm.cross(body.forward, body.up)
        off_deg = math.degrees(math.atan2(glm.dot(to_aim, right), glm.dot(to_aim, body.forward)))
        keys = {Action.THROTTLE} if abs(off_deg) < PANIC_DEG or speed < 12 else set()
        if abs(off_deg) > GOOD_ENOUGH_DEG:
            keys.add(Action.RIGHT if off_deg > 0 else Action.LEFT)
        troubled = ride.race.started and (speed < 2 or progress.missed_gate or progress.wrong_way)
        self._troubled_ticks = (self._troubled_ticks + 1) * troubled
        return {Action.RESET} if self._troubled_ticks > GIVES_UP_AFTER_S * TICK_HZ else keys


def newcomers_race(track, **setup):
    """The ride, at the moment that the newcomer finishes."""
    ride = Ride(track, keys=True, brake_assist=True, countdown=True, **setup)
    newcomer = Newcomer(ride)
    for _ in ride.ticks(600):
        newcomer.act()
        if ride[Progress].finish_time_s is not None:
            break
    return ride


def ideal_time(setup):
    """A point mass on the racing line, from rest at the grid: all of the grip and power, and no boost."""
    ribbon, route, bike = setup.track.ribbon, setup.route, setup.bike
    steps = np.linalg.norm(np.diff(points_across(ribbon, np.array(route.offset_m)), axis=0), axis=1)
    first = road_position(ribbon, 35.0).station
    cells = round(
        (setup.laps * ribbon.length_m + 5 if ribbon.closed else ribbon.length_m - 35) / ribbon.step_m
    )
    speed = seconds = 0.0
    for station in np.arange(first, first + cells) % len(steps):
        spare = math.sqrt(max(route.grip_mps2**2 - (speed**2 * route.curvature[station]) ** 2, 0.0))
        drive = min(bike.handling.engine_mps2 * (1 - (speed / bike.spec.engine.limiter_mps) ** 2), spare)
        onward = min(math.sqrt(speed**2 + 2 * drive * steps[station]), route.line_mps[station + 1])
        seconds, speed = seconds + 2 * steps[station] / (speed + onward), onward
    return seconds
