"""Riding a saved lap's poses alongside the player."""

import math
from bisect import bisect
from collections.abc import Callable

from pyglm.glm import distance, dquat, dvec3, mix, normalize, slerp

from components.body import Body
from components.clock import TICK_S
from components.race import Progress, Race
from components.track import RoadPosition
from components.view import Camera, Phantom
from game.modes.rules import mode_rules
from game.saves.ghosts import Ghost
from systems.maths import ramp
from systems.render.models.bike import WHEEL_RADIUS_M
from systems.render.riders.animation import TUCK_MPS
from systems.schedule import Phase, Schedule
from systems.world import World


class GhostRider:
    def __init__(self, camera: Camera, best: Callable[[], Ghost | None]) -> None:
        self._best, self._camera, self._bike, self._rules = best, camera, camera.target, mode_rules()

    def register(self, schedule: Schedule, world: World) -> None:
        world.spawn(Phantom())
        schedule.add_system(self.ride_ghost, Phase.CAMERA)

    def ride_ghost(self, world: World, dt: float) -> None:
        phantom, progress = world.single(Phantom), world.get(self._bike, Progress)
        time_s = world.single(Race).clock_s - (1.0 - world.blend) * TICK_S - progress.lap_started_s
        phantom.opacity, ghost = 0.0, self._best()
        if ghost is None or not progress.lap or progress.finish_time_s or time_s > ghost.time_s:
            return
        samples = ghost.samples
        index = min(max(bisect(samples, time_s, key=lambda sample: sample.time_s), 1), len(samples) - 1)
        early, late = samples[index - 1 : index + 1]
        share = ramp(time_s, (early.time_s, late.time_s))
        start, end = dvec3(*early.contact), dvec3(*late.contact)
        phantom.contact, phantom.station = mix(start, end, share), world.get(self._bike, RoadPosition).station
        phantom.orientation = normalize(slerp(dquat(*early.orientation), dquat(*late.orientation), share))
        pose, speed_mps = phantom.pose, distance(start, end) / (late.time_s - early.time_s)
        pose.lean_rad, pose.tuck = mix(early.lean_rad, late.lean_rad, share), ramp(speed_mps, TUCK_MPS)
        pose.wheel_rad = (pose.wheel_rad + speed_mps * dt / WHEEL_RADIUS_M) % math.tau
        places = world.get(self._bike, Body).position, self._camera.position
        nearest_m = min(distance(phantom.contact, place) for place in places)
        phantom.opacity = self._rules.ghost_opacity * ramp(nearest_m, self._rules.ghost_fade_m)
