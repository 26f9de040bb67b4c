"""Each rider's figures for the results."""

from collections.abc import Sequence
from typing import Any

from pyglm.glm import length

from components import events
from components.bike import Bike, Footing
from components.body import Body
from components.race import Progress, Tally
from components.recovery import RecoveryReason
from components.track import PAVED
from systems.world import World

# Each adds one to this figure of its `bike`.
COUNTED: dict[type, str] = {
    events.KickAnnounced: "attacks",
    events.SwingAnnounced: "attacks",
    events.KickLanded: "kicks_landed",
    events.SwingLanded: "swings_landed",
    events.Blocked: "blocks",
    events.Parried: "parries",
    events.Bumped: "bumps",
    events.Crashed: "crashes",
    events.Takedown: "takedowns",
    events.Serviced: "pit_stops",
}


def tally_riding(world: World, dt: float) -> None:
    for _, tally, progress, bike, body, footing in world.query(Tally, Progress, Bike, Body, Footing):
        if bike.ridden and progress.active:
            tally.top_speed_mps = max(tally.top_speed_mps, length(body.velocity))
            if footing.surface not in PAVED:
                tally.off_road_s += dt


def tally_events(world: World, dt: float) -> None:
    for kind, figure in COUNTED.items():
        sent: Sequence[Any] = world.events(kind)
        for event in sent:
            tally = _tally(world, event.bike)
            setattr(tally, figure, getattr(tally, figure) + 1)
    for landed in world.events(events.KickLanded):
        _tally(world, landed.victim).kicks_taken += 1
    for overtook in world.events(events.Overtook):
        world.get(overtook.bike, Tally).overtakes += 1  # confirmed late, so perhaps after the finish
    for recovered in world.events(events.Recovered):
        if recovered.reason is not RecoveryReason.CRASH:
            _tally(world, recovered.bike).recoveries += 1


def _tally(world: World, entity: int) -> Tally:
    """What happens after a rider's race goes into a tally that nobody keeps."""
    return world.get(entity, Tally) if world.get(entity, Progress).active else Tally()
