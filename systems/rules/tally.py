"""Each rider's figures for the results."""

from pyglm.glm import length

from components.bike import Bike, Footing
from components.body import Body
from components.events import Bumped, Crashed, KickAnnounced, KickLanded, Overtook, Recovered
from components.race import Progress, Tally
from components.recovery import RecoveryReason
from components.track import PAVED
from systems.world import World


def tally_riding(world: World, dt: float) -> None:
    for _, tally, progress, bike, body, footing in world.query(Tally, Progress, Bike, Body, Footing):
        if bike.ridden and progress.racing:
            tally.top_speed_mps = max(tally.top_speed_mps, length(body.velocity))
            if footing.surface not in PAVED:
                tally.off_road_s += dt


def tally_events(world: World, dt: float) -> None:
    for announced in world.events(KickAnnounced):
        _tally(world, announced.bike).attacks += 1
    for landed in world.events(KickLanded):
        _tally(world, landed.bike).kicks_landed += 1
        _tally(world, landed.victim).kicks_taken += 1
    for bumped in world.events(Bumped):
        _tally(world, bumped.bike).bumps += 1
    for overtook in world.events(Overtook):
        world.get(overtook.bike, Tally).overtakes += 1  # confirmed late, so perhaps after the finish
    for crashed in world.events(Crashed):
        _tally(world, crashed.bike).crashes += 1
        if crashed.takedown_by is not None:
            _tally(world, crashed.takedown_by).takedowns += 1
    for recovered in world.events(Recovered):
        if recovered.reason is not RecoveryReason.CRASH:
            _tally(world, recovered.bike).recoveries += 1


def _tally(world: World, entity: int) -> Tally:
    """What happens after a rider's race goes into a tally that nobody keeps."""
    return world.get(entity, Tally) if world.get(entity, Progress).racing else Tally()
