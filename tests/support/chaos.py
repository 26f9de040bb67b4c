"""Random commands, and what must stay true whatever they are."""

import math
import random

from pyglm import glm

from components.bike import Bike
from components.body import Body, Collider
from components.clock import TICK_HZ
from components.events import Recovered
from components.recovery import Recovery
from components.track import RoadPosition
from systems.physics import bike_contacts, motion
from systems.road.ground import ground_under
from systems.road.solids import first_blocked
from systems.schedule import Entry
from tests.support.ride import Ride

REGROUP_S = 10


def ride_at_random(track, seconds, seed, riders=8):
    """Fails at the first NaN, bike through a wall or the ground, or collision that adds energy."""
    ride, dice = Ride(track, bikes=riders, seed=seed, laps=99), random.Random(seed)
    _audit_collisions(ride)
    steady = dict.fromkeys(ride.bikes, False)
    for _ in ride.ticks(seconds):
        if ride.world.tick % (REGROUP_S * TICK_HZ) == 1:
            _regroup(ride, dice)
        for bike in ride.bikes:
            _check(ride, bike)
            if dice.random() < 0.012:
                steady[bike] = dice.random() < 0.4
                ride.command(bike, **_any_command(dice))
            if steady[bike]:  # spells of real riding, so that the next blunder is at speed and somewhere new
                ride.cruise(220, bike=bike, boost=True)
    return ride


def _regroup(ride, dice):
    """Random riders scatter, so they are gathered somewhere new to meet each other, and all of the track."""
    distance_m, kmh = dice.uniform(0.05, 0.9) * ride.track.ribbon.length_m, dice.uniform(20, 220)
    for rank, bike in enumerate(ride.bikes):
        if ride[Bike, bike].ridden:
            ride.put(distance_m + 3 * (rank // 3), 1.2 * (rank % 3 - 1), kmh, bike=bike)
            ride[Recovery, bike].protected_until_tick = 0


def _any_command(dice):
    chances = {"rear_brake": 0.15, "boost": 0.4, "kick_left": 0.3, "kick_right": 0.3, "reset": 0.04}
    return {
        "throttle": dice.choice([1.0, 1.0, dice.random()]),
        "brake": dice.choice([0.0, 0.0, 0.0, 0.0, dice.random()]),
        "steer": dice.choice([0.0, dice.uniform(-1, 1), dice.choice([-1.0, 1.0])]),
        **{name: dice.random() < chance for name, chance in chances.items()},
    }


def _check(ride, bike):
    body, where = ride[Body, bike], f"bike {bike} on {ride.track.id} at tick {ride.world.tick}"
    assert all(map(math.isfinite, (*body.position, *body.velocity, *body.orientation))), f"NaN: {where}"
    ground, _, _ = ground_under(ride.track, body.position, ride[RoadPosition, bike].station)
    assert body.position.y > ground, f"under the ground: {where}"
    just_moved = ride.log[Recovered] and ride.log[Recovered][-1][0] == ride.world.tick - 1
    if ride[Collider, bike].clear_radius_m <= 0.0 and not just_moved:
        assert first_blocked(ride.track, body.previous_position, body.position) is None, (
            f"through a wall: {where}"
        )


def _audit_collisions(ride):
    """Compare the field's kinetic energy just before and just after everything that resolves contacts."""
    before = []

    def energy(world):
        return sum(glm.length2(body.velocity) for _, body, _ in world.query(Body, Bike))

    def note(world, dt):
        before[:] = [energy(world)]

    def compare(world, dt):
        assert energy(world) <= before[0] * (1 + 1e-9) + 1e-9, f"a collision added speed at tick {world.tick}"

    entries = ride.schedule.tick_systems
    for system, audit, offset in (bike_contacts.collide_bikes, note, 0), (motion.move, compare, 1):
        index = next(index for index, entry in enumerate(entries) if entry.system is system)
        entries.insert(index + offset, Entry(audit.__name__, audit, entries[index].phase, 1))
