"""Two riders, close enough to fight."""

from components.combat import DroppedWeapon, Weapon, WeaponSpot
from components.rival import Rival
from components.rival_rules import RivalRules
from game.base import tuning
from tests.support import roads
from tests.support.ride import Ride

ROSTER = {each.name: each for each in tuning.load("rivals", RivalRules).roster}


def duel(across_m=1.1, ahead_m=0.0, kmh=0.0, heading_deg=0.0, from_m=0.0, bikes=2, **options):
    """Commanded bikes, with the `victim` on the right."""
    ride = Ride(roads.straight(), bikes=bikes, **options).put(100, from_m, kmh)
    ride.victim = ride.bikes[1]
    return ride.put(100 + ahead_m, from_m + across_m, kmh, heading_deg, ride.victim)


def with_rival(name, track=None, **options):
    """A commanded bike and one rival, long after the start."""
    ride = Ride(track or roads.straight(), rivals=1, **options)
    ride.rival = ride.rivals[0]
    ride[Rival, ride.rival].personality = ROSTER[name]
    ride[Weapon, ride.rival].name = ROSTER[name].weapon
    ride.race.green_tick = -10_000
    return ride


def steady_victim(ride, seconds, lateral_m=0.0, each=lambda: None, **held):
    for _ in ride.ticks(seconds):
        ride.cruise(170, lateral_m, **held)
        each()
    return ride


def dropped_in_crashes(world):
    laid = {spot.laid for _, spot in world.query(WeaponSpot)}
    return [dropped for entity, dropped in world.query(DroppedWeapon) if entity not in laid]
