"""How much of the fighting reaches a player."""

from components.clock import TICK_HZ
from components.events import KickAnnounced
from components.race import Progress
from systems.rules.sightings import is_aimed_at, targets_of
from tests.support.ride import Ride

NEW_MEETING_AFTER_S = 1.0


def players_fights(track, seed):
    """How often a rival came within the autopilot's reach, and how often one kicked at it."""
    ride = Ride(track, rivals=7, countdown=True, autopilot=True, seed=seed)
    world, meetings, attacks, last_seen = ride.world, 0, 0, {}
    while ride[Progress].finish_time_s is None and world.time < 600:
        ride.tick()
        for announced in ride.log.pop(KickAnnounced, []):
            attacks += is_aimed_at(world, announced[1].bike, ride.bike)
        if world.tick % 6 == 0:
            for rival in (target.rider for target in targets_of(world, ride.bike)):
                meetings += world.tick - last_seen.get(rival, -1e9) > NEW_MEETING_AFTER_S * TICK_HZ
                last_seen[rival] = world.tick
    return meetings, attacks
