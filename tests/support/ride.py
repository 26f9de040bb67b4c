"""A race under test: the production systems, with bikes that a test commands."""

import math
from collections import defaultdict
from dataclasses import fields

from pyglm import glm

from components.bike import Assists, Footing
from components.body import Body
from components.clock import TICK_HZ
from components.command import Command
from components.controls import Feel
from components.race import Progress, Race, Rider
from components.track import RoadPosition
from game.base import tuning
from game.race.setup import RaceSetup
from game.session.session import Session
from systems.input.device_seat import DeviceSeat
from systems.maths import clamp
from systems.physics.integrator import place
from systems.road.ribbon import frame_at, road_position
from systems.rules.spots import put_on_road

KMH = 1 / 3.6


class Held:
    """A seat that holds one command."""

    def __init__(self, brake_assist):
        self.brake_assist, self.held = brake_assist, Command()

    def command(self, world, bike):
        return self.held


class Ride:
    """`ride[Component]` is the first commanded bike's, and `ride[Component, bike]` another's."""

    def __init__(
        self,
        track,
        bikes=1,
        rivals=0,
        countdown=False,
        keys=False,
        brake_assist=False,
        mode=None,
        store=None,
        **setup,
    ):
        self.track = track
        self.setup = RaceSetup(
            track, riders=bikes + rivals, players=bikes, brake_assist=brake_assist, **setup
        )
        self.session = Session(self.setup, mode, store)
        self.schedule, self.world, self.bikes = self.session.schedule, self.session.world, self.session.bikes
        self.rivals = [entity for entity, _ in self.world.query(Rider) if entity not in self.bikes]
        self.bike = (self.bikes or self.rivals)[0]
        self.log = defaultdict(list)
        self.race = self.world.single(Race)
        if not countdown:
            self.race.green_tick = 0
        feel = tuning.load("feel", Feel)
        for bike in self.bikes:
            self.session.seats[bike] = (
                DeviceSeat(feel, False, brake_assist, self.setup.closing_assist)
                if keys
                else Held(brake_assist)
            )

    @property
    def seat(self):
        return self.session.seats[self.bike]

    def __getitem__(self, key):
        kind, bike = key if isinstance(key, tuple) else (key, self.bike)
        return self.world.get(bike, kind)

    def put(self, distance_m, lateral_m=0.0, kmh=0.0, heading_deg=0.0, bike=None):
        """Start a bike anywhere, as if it had ridden there."""
        bike = bike or self.bike
        progress, body = self[Progress, bike], self[Body, bike]
        progress.gates_earned = max(
            math.floor((distance_m - 40) / (self.track.gates[1].distance_m - 40)) + 1, 0
        )
        progress.next_gate = progress.gates_earned % len(self.track.gates)
        progress.lap = min(progress.gates_earned, 1)
        put_on_road(self.world, bike, road_position(self.track.ribbon, distance_m, lateral_m))
        place(body, body.position, glm.angleAxis(-math.radians(heading_deg), body.up) * body.forward, body.up)
        body.velocity = body.forward * kmh * KMH
        self[Footing, bike].forward_mps = kmh * KMH
        return self

    def command(self, bike=None, **held):
        """Hold exactly these controls."""
        self.session.seats[bike or self.bike].held = Command(**held)
        return self

    def tick(self):
        self.session.tick()
        events = self.world.swap_events({})
        for kind, sent in events.items():
            self.log[kind] += [(self.world.tick - 1, event) for event in sent]

    def ticks(self, seconds):
        """Yields after each tick."""
        for count in range(1, round(seconds * TICK_HZ) + 1):
            self.tick()
            yield count / TICK_HZ

    def run(self, seconds):
        for _ in self.ticks(seconds):
            pass
        return self

    def until(self, condition, seconds):
        """The time that it took to come true."""
        for elapsed in self.ticks(seconds):
            if condition():
                return elapsed
        raise AssertionError(f"it did not happen within {seconds} s")

    def events(self, kind):
        return [event for _, event in self.log[kind]]

    def speed(self, bike=None):
        return glm.length(self[Body, bike or self.bike].velocity)

    def cruise(self, kmh, lateral_m=0.0, bike=None, **also):
        """One tick's command for holding a speed and a lane."""
        bike = bike or self.bike
        body, road, speed = self[Body, bike], self[RoadPosition, bike], self.speed(bike)
        reach_m = max(8.0, 0.5 * speed)
        aim = frame_at(
            self.track.ribbon, road_position(self.track.ribbon, road.distance_m + reach_m, lateral_m)
        )[0]
        bend = 2 * glm.dot(aim - body.position, glm.cross(body.forward, body.up)) / reach_m**2
        steer = clamp(bend * max(speed**2 / self.setup.bike.handling.grip_mps2, 3.4), -1.0, 1.0)
        short = kmh * KMH - speed
        pedals = {"throttle": clamp(0.1 + 4 * short, 0.0, 1.0), "brake": clamp(-short / 3 - 0.2, 0.0, 1.0)}
        return self.command(bike, steer=steer, **pedals, **also)

    def without_assists(self):
        for bike in self.bikes:
            self.world.remove(bike, Assists)
        return self


def ride_of(setup, mode, **options):
    """A race that a mode has set up."""
    own = ("track", "players", "riders", "brake_assist")
    rest = {each.name: getattr(setup, each.name) for each in fields(setup) if each.name not in own}
    return Ride(setup.track, setup.players, setup.riders - setup.players, mode=mode, **rest | options)
