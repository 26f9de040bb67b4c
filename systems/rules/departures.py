"""Taking a rider out of the world, and out of everyone's memory."""

from collections.abc import Sequence
from dataclasses import replace

from components.combat import Falls, Stability, Stagger, Strike, ThrownRider
from components.props import Attached
from components.race import Leaving, Standings
from components.rival import Temper
from components.track import Neighbours
from systems.rules.standings import rank
from systems.world import World

# The fields that may name another rider.
MEMORIES = {
    Temper: ("victim", "striking_at", "mark", "avenged", "grudge"),
    Stability: ("blamed",),
    Stagger: ("shoved_by",),
}


def see_riders_off(world: World, dt: float) -> None:
    """First in a tick, so that no event names a rider who has gone."""
    for gone, _ in world.query(Leaving):
        belongings: list[tuple[int, ThrownRider | Attached]] = [
            *world.query(ThrownRider),
            *world.query(Attached),
        ]
        for entity in [gone, *(entity for entity, each in belongings if each.bike == gone)]:
            world.despawn(entity)
        forget_rider(world, gone)
        rank(world, dt)


def forget_rider(world: World, gone: int) -> None:
    for kind, names in MEMORIES.items():
        rows: Sequence[tuple[int, object]] = world.query(kind)
        for _, memory in rows:
            for name in names:
                if getattr(memory, name) == gone:
                    setattr(memory, name, None)
    for _, near, strike, falls in world.query(Neighbours, Strike, Falls):
        for riders in near.ahead, near.behind, strike.landed_on:
            riders[:] = [each for each in riders if each != gone]
        falls.each = [replace(fall, by=None) if fall.by == gone else fall for fall in falls.each]
    standings = world.single(Standings)
    standings.passes = {pair: tick for pair, tick in standings.passes.items() if gone not in pair}
    standings.gaps_s.pop(gone, None)
