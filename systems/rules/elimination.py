"""Ending a rider's race before the line."""

from components.body import Collider
from components.events import Eliminated
from components.race import Progress, Race
from components.track import Neighbours
from systems.ai.cool_down import relieve
from systems.rules.progress import finish
from systems.rules.standings import rank
from systems.world import World


def eliminate(world: World, entity: int) -> None:
    """Put a rider out: they rank below all who last longer, earn nothing more, and touch nobody."""
    progress = world.get(entity, Progress)
    if progress.active:
        progress.eliminated_s = world.single(Race).clock_s
        progress.wrong_way = progress.off_course = progress.missed_gate = False
        world.add(entity, Neighbours())
        if progress.entered:
            world.send(Eliminated(entity))
        _leave(world, entity)


def flag_in(world: World, entity: int) -> None:
    """Let a rider finish where they are."""
    if world.get(entity, Progress).racing:
        finish(world, entity, world.single(Race).clock_s)
        _leave(world, entity)


def _leave(world: World, entity: int) -> None:
    world.get(entity, Collider).ghost = True
    relieve(world, entity)
    rank(world, 0.0)
