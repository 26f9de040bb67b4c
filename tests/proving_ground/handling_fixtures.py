"""Going, stopping and sliding."""

import math
from itertools import pairwise

from pyglm.glm import dvec3

from components.bike import Assists, Bike, Boost, Brakes, Footing, Tyres
from components.body import Body
from components.track import RoadPosition
from tests.support import roads
from tests.support.ride import KMH, Ride

BRAKES_MPS2 = {"arcade": 27.0, "simulation": 10.5}


def sideways_impulse(record):
    ride = Ride(roads.straight()).put(100, kmh=120).command(throttle=0.1).run(0.2)
    ride[Body].velocity += dvec3(3.6, 0, 0)
    for elapsed in ride.ticks(0.5):
        record.trace("slip, m/s", elapsed, ride[Footing].slip_mps)
    record.expect("slip after 0.5 s, m/s", abs(ride[Footing].slip_mps), high=0.05)
    record.expect("displaced, m", ride.run(1)[RoadPosition].lateral_m, 0.24, 0.45)
    record.expect_no_mishap(ride)


def launch(record):
    rides = [Ride(roads.straight()).put(50).command(throttle=1.0, boost=boost) for boost in (False, True)]
    for ride, name in zip(rides, ("km/h", "km/h with boost"), strict=True):
        for elapsed in ride.ticks(25):
            ride[Boost].charge = 1.0  # a bottomless tank, to reach the boost limiter
            record.trace(name, elapsed, ride.speed() / KMH)
    record.expect("0 to 100 km/h, s", next(t for t, kmh in record.traces["km/h"] if kmh >= 100), 1.8, 2.1)
    record.expect("top speed, km/h", max(kmh for _, kmh in record.traces["km/h"]), 209, 210)
    record.expect("with boost, km/h", max(kmh for _, kmh in record.traces["km/h with boost"]), 221, 222)
    record.expect_no_mishap(*rides)


def _stop(record, ride, name):
    """The stopping distance. The brake stays on for a second more, and the bike must not go backward."""
    start_m, least_mps = ride[RoadPosition].distance_m, math.inf
    ride.command(brake=1.0)
    for elapsed in ride.ticks(ride.speed() / 8 + 1):
        least_mps = min(least_mps, -ride[Body].velocity.z)
        record.trace(name, elapsed, ride.speed() / KMH)
    assert ride.speed() < 0.01
    return ride[RoadPosition].distance_m - start_m, least_mps


def stops(record):
    """With a = A + k·v², the distance is ln(1 + k·v² / A) / 2k."""
    rides, slowest = [], []
    for handling, brake_mps2 in BRAKES_MPS2.items():
        for kmh in 60, 100, 160:
            rides.append(ride := Ride(roads.straight(), handling=handling).put(100, kmh=kmh))
            engine = ride[Bike].spec.engine
            drag, constant = engine.drag_per_m, brake_mps2 + engine.rolling_mps2
            predicted_m = math.log(1 + drag * (kmh * KMH) ** 2 / constant) / (2 * drag)
            metres, least_mps = _stop(record, ride, f"{handling} {kmh}")
            record.expect(f"{handling} from {kmh} km/h, m", metres, 0.95 * predicted_m, 1.05 * predicted_m)
            slowest.append(least_mps)
    record.expect("fastest backward, m/s", max(0.0, -min(slowest)), high=1e-9)
    record.expect_no_mishap(*rides)


def longer_stops(record):
    def at_160(lateral_m=0.0):
        return Ride(roads.straight()).put(100, lateral_m, kmh=160)

    rides = {name: at_160() for name in ("new", "worn", "faded", "damaged")} | {"on grass": at_160(9.6)}
    rides["worn"][Tyres].wear, rides["faded"][Brakes].heat, rides["damaged"][Bike].damage = 1.0, 1.0, 1.0
    distances = {name: _stop(record, ride, name) for name, ride in rides.items()}
    new_m, _ = distances.pop("new")
    for name, (metres, _) in distances.items():
        record.expect(f"{name}, from 160 km/h, m", metres, low=1.05 * new_m)
    record.expect("fastest backward, m/s", max(0.0, *(-least for _, least in distances.values())), high=1e-9)
    record.expect_no_mishap(*rides.values())


def _slide(record, release_s):
    """Thrown into a turn at full throttle with the rear brake on, then powered out of it."""
    ride = Ride(roads.ring(52.0, width=60.0)).put(45, -8.0, kmh=100).run(0.05)
    ride.command(throttle=1.0, steer=1.0, rear_brake=True)
    slips, traction = [], []
    for elapsed in ride.ticks(release_s + 1.3):
        if elapsed >= release_s:
            ride.command(throttle=1.0, steer=1.0 if elapsed < release_s + 0.4 else 0.3)
        slips.append(abs(ride[Footing].slip_ratio))
        traction.append(ride[Assists].traction)
        record.trace(f"sideways share, held {release_s} s", elapsed, slips[-1])
        record.trace(f"traction control, held {release_s} s", elapsed, traction[-1])
    return ride, slips, traction


def rear_brake_slide(record):
    held, slips, traction = _slide(record, 2.0)
    record.expect("least sideways share while held", min(slips[80:240]), low=0.3)
    record.expect("greatest sideways share", max(slips), high=0.6)
    record.expect("throttle cut while held", 1 - min(traction[:240]), 0, 0)
    record.expect("sideways share 1.3 s after release", slips[-1], high=0.03)

    flicked, slips, traction = _slide(record, 0.55)
    record.expect("throttle cut on release in mid-swing", 1 - min(traction), 0.05, 0.7)
    record.expect("times that it cuts in", sum(a == 1 > b for a, b in pairwise(traction)), 1, 1)
    record.expect("throttle cut 1.3 s later", 1 - traction[-1], 0, 0)
    record.expect_no_mishap(held, flicked)


FIXTURES = [sideways_impulse, launch, stops, longer_stops, rear_brake_slide]
