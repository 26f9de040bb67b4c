"""Standard runs of the production simulation, from which the garage's bars are drawn."""

from functools import cache
from itertools import product

from pyglm import glm

from components.bike import Footing
from components.body import Body
from components.clock import TICK_HZ
from components.events import KickLanded
from components.specs import Measured
from game.base import tuning
from game.base.limits import MOST_UPGRADES
from game.race.bikes import Upgrades, split_name, upgraded
from tests.support import roads
from tests.support.ride import KMH, Ride

BIKES = tuning.names("bikes")
ALL_UPGRADES = [Upgrades(*levels) for levels in product(range(MOST_UPGRADES + 1), repeat=3)]
EVERY_NAME = [upgraded(bike, upgrades) for bike in BIKES for upgrades in ALL_UPGRADES]
WIDTH_M = 30.0
LEVEL_MPS2 = 0.03  # gaining less than this, a bike is at its top speed


def measure(name, handling, shortcut=False):
    """With `shortcut`, a run is shared between upgrades that have no bearing on it."""
    levels = split_name(name)[1]._asdict()
    figures = []
    for run, bearing in RUNS.items():
        fitted = Upgrades(**{kind: levels[kind] for kind in (bearing if shortcut else levels)})
        figures.append(_result(run, upgraded(name, fitted), handling))
    return Measured(*figures)


@cache
def _result(run, name, handling):
    ride = Ride(roads.straight(WIDTH_M), 2 if run is shove else 1, bike_name=name, handling=handling)
    return round(run(ride.without_assists()), 3)


def top_speed(ride):
    ride.put(50, kmh=190).command(throttle=1.0)
    before = 0.0
    while ride.speed() - before > LEVEL_MPS2 / 2:
        before = ride.speed()
        ride.run(0.5)
    return ride.speed()


def sprint(ride):
    return ride.put(50).command(throttle=1.0).until(lambda: ride.speed() >= 100 * KMH, 20)


def hardest_turn(ride):
    """At full lock from 100 km/h: the acceleration square to the path."""
    ride.put(50, 2 - WIDTH_M / 2, kmh=100).command(steer=1.0)
    most, before = 0.0, ride[Body].velocity
    for _ in ride.ticks(1.0):
        now = ride[Body].velocity
        most, before = max(most, abs(glm.cross(glm.normalize(before), now).y) * TICK_HZ), now
    return most


def stop(ride):
    start = ride.put(50, kmh=100).command(brake=1.0)[Body].position
    ride.until(lambda: ride[Footing].forward_mps < 0.1, 10)
    return glm.distance(start, ride[Body].position)


def shove(ride):
    """How far sideways a kick carries a rider who does not steer against it."""
    victim = ride.bikes[1]
    ride.put(50, kmh=100).put(50, 1.1, kmh=100, bike=victim).command(kick_right=True)
    start_m = ride[Body, victim].position.x
    ride.until(lambda: ride.events(KickLanded), 1)
    return ride.run(1.3)[Body, victim].position.x - start_m


# In the order of `Measured`, with the upgrades that bear on each.
RUNS = {
    top_speed: ["engine"],
    sprint: ["engine", "grip"],
    hardest_turn: ["grip"],
    stop: ["grip", "brakes"],
    shove: [],
}
