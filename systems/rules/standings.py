"""Who is where, by how much, and who has passed whom."""

from components.events import GateEarned, Overtook
from components.race import Progress, Race, Standings
from components.rules import Rules
from systems.world import World


def time_gaps(world: World, dt: float) -> None:
    for event in world.events(GateEarned):
        standings = world.single(Standings)
        first_s = standings.gate_times_s.setdefault(event.count, event.time_s)
        standings.gate_times_s[event.count] = min(first_s, event.time_s)
        standings.gaps_s[event.bike] = max(0.0, event.time_s - first_s)


def rank(world: World, dt: float) -> None:
    standings = world.single(Standings)
    field = {entity: progress for entity, progress in world.query(Progress) if progress.entered}
    order = standings.order = [entity for entity in standings.order if entity in field]
    order += [entity for entity, progress in field.items() if not progress.place]
    keys = {entity: sort_key(progress) for entity, progress in field.items()}
    # An insertion sort: each swap of neighbours is one rider passing another.
    for index in range(1, len(order)):
        while index and keys[order[index]] < keys[order[index - 1]]:
            passed, passer = order[index - 1 : index + 1]
            order[index - 1 : index + 1] = passer, passed
            is_fair = world.single(Race).started and field[passed].eliminated_s is None
            is_fair &= keys[passer][0] == keys[passed][0]  # scoring more is no overtake
            if standings.passes.pop((passed, passer), None) is None and is_fair:
                standings.passes[passer, passed] = world.tick
            index -= 1
    for place, entity in enumerate(order, start=1):
        field[entity].place = place
    _confirm_passes(world, standings)


def sort_key(progress: Progress) -> tuple[float, int, float]:
    """By any score; then finishers by time, those still racing, and the eliminated, the latest first."""
    deficit, finish_s = -(progress.score or 0.0), progress.finish_time_s
    if progress.eliminated_s is not None:
        return deficit, 2, -progress.eliminated_s
    return (deficit, 1, -progress.ridden_m) if finish_s is None else (deficit, 0, finish_s)


def _confirm_passes(world: World, standings: Standings) -> None:
    before_tick = world.tick - world.single(Rules).race.overtake_ticks
    for pair in [pair for pair, tick in standings.passes.items() if tick <= before_tick]:
        del standings.passes[pair]
        world.send(Overtook(*pair))
