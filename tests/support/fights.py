"""How much of the fighting reaches a player."""

from components.clock import TICK_HZ
from components.combat import Side
from components.events import KickAnnounced
from components.race import Progress
from components.rules import Rules
from systems.rules.kicks import predicted_side, targets
from tests.support.ride import Ride

NEW_MEETING_AFTER_S = 1.0


def players_fights(track, seed):
    """How often a rival came within the autopilot's reach, and how often one kicked at it."""
    ride = Ride(track, rivals=7, countdown=True, autopilot=True, seed=seed)
    world, meetings, attacks, last_seen = ride.world, 0, 0, {}
    while ride[Progress].finish_time_s is None and world.time < 600:
        ride.tick()
        for announced in ride.log.pop(KickAnnounced, []):
            kick = announced[1]
            attacks += predicted_side(world, world.single(Rules).kick, kick.bike, ride.bike, 0.0) is kick.side
        if world.tick % 6 == 0:
            for rival in (rival for side in Side for rival in targets(world, ride.bike, side)):
                meetings += world.tick - last_seen.get(rival, -1e9) > NEW_MEETING_AFTER_S * TICK_HZ
                last_seen[rival] = world.tick
    return meetings, attacks
