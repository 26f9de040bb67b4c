"""A stand-in for someone in the lesson's fight: keys only, and late, as people are."""

import math
from collections import deque

from pyglm import glm

from components.body import Body
from components.clock import TICK_HZ
from components.combat import Side, Strike
from components.controls import Action
from components.modes import Pupil
from components.track import RoadPosition
from game.modes.lesson import Lesson
from game.modes.rules import mode_rules
from game.race.setup import RaceSetup
from systems.road.ribbon import frame_at, road_position
from systems.rules.sightings import targets_of
from systems.rules.strikes import seconds_to_blow
from tests.support.ride import Ride

REACTION_S, LOOK_AHEAD_M = 0.2, 28.0
TAP_TICKS, HELD_FROM_DEG = 30, 22.0
KICKS = {Side.LEFT: Action.KICK_LEFT, Side.RIGHT: Action.KICK_RIGHT}


def step_for(goal):
    return next(number for number, step in enumerate(mode_rules().lesson.steps) if goal in step.goals)


def lesson_at(track, goal, **options):
    """At the start of the step that has this goal."""
    setup = Lesson().set_up(RaceSetup(track), None)
    kept = {name: getattr(setup, name) for name in ("laps", "difficulty", "first_rival", "rival_bikes")}
    ride = Ride(track, rivals=1, mode=Lesson(), **kept, **options)
    ride[Pupil].step = step_for(goal)
    return ride


class Learner:
    """It holds the throttle, taps its way along the middle of the road, and tries each step once a second."""

    def __init__(self, ride, guard_before_s=0.1):
        """It aims to raise its guard this long before each blow, as far as its reactions allow."""
        self._ride, self._guard_before_s = ride, guard_before_s
        self._on_the_way = deque([set()] * round(REACTION_S * TICK_HZ))

    def act(self):
        self._on_the_way.append({Action.THROTTLE, *self._steer(), *self._fight()})
        self._ride.seat.held = self._on_the_way.popleft()

    def until(self, condition, seconds):
        for _ in self._ride.ticks(seconds):
            if condition():
                return
            self.act()
        raise AssertionError(f"it did not happen within {seconds} s")

    def _steer(self):
        ride, ribbon, body = self._ride, self._ride.track.ribbon, self._ride[Body]
        aim = frame_at(ribbon, road_position(ribbon, ride[RoadPosition].distance_m + LOOK_AHEAD_M))[0]
        across, along = (
            glm.dot(aim - body.position, way) for way in (glm.cross(body.forward, body.up), body.forward)
        )
        off_deg = math.degrees(math.atan2(across, along))
        if ride.world.tick % TAP_TICKS + 1 < TAP_TICKS * abs(off_deg) / HELD_FROM_DEG:
            yield Action.RIGHT if off_deg > 0 else Action.LEFT

    def _fight(self):
        ride = self._ride
        goals, swing = mode_rules().lesson.steps[ride[Pupil].step].goals, ride[Strike, ride.rivals[0]]
        if swing.is_coming and seconds_to_blow(ride.world, swing) <= REACTION_S + self._guard_before_s:
            yield Action.GUARD
        for target in targets_of(ride.world, ride.bike) if ride.world.tick % TICK_HZ < TICK_HZ // 10 else ():
            if target.can_swing and goals.keys() & {"swings", "takedowns"}:
                yield Action.SWING
            elif target.can_kick and goals.keys() & {"kicks", "takedowns"}:
                yield KICKS[target.side]
