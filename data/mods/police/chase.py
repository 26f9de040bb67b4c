"""An officer lets its quarry come up, fights them, and busts whoever falls or stops."""

from game.api import (
    Bike,
    Busted,
    Crashed,
    Demand,
    Escaped,
    Footing,
    Intent,
    Progress,
    World,
    announce,
    eliminate,
    hunt,
)

from .state import Heat, Held, Officer, Station, lead_m
from .tuning import Bust, Chase, Tuning

HOLDING_MPS2 = 10.0


def think(rules: Chase, world: World, bike: int) -> Intent | None:
    officer = world.find(bike, Officer)
    if officer is None or officer.quarry is None or not world.find(officer.quarry, Footing):
        return None
    ahead_m = lead_m(world, bike, officer.quarry)
    their_mps = world.get(officer.quarry, Footing).forward_mps
    if ahead_m > rules.siren_m:
        return Intent(speed_mps=rules.waiting_mps)
    if their_mps < rules.waiting_mps and ahead_m > -rules.fighting_m:  # too slow to be fought, so it pulls up
        return Intent(speed_mps=their_mps * (ahead_m < 0.0))
    if ahead_m > rules.fighting_m:
        return Intent(speed_mps=max(their_mps - rules.closing_per_s * ahead_m, rules.waiting_mps))
    return None


def pursue(tuning: Tuning, world: World, dt: float) -> None:
    for bike, officer in world.query(Officer):
        if (quarry := officer.quarry) is None:
            continue
        if not ((progress := world.find(quarry, Progress)) and progress.racing):
            _stand_down(world, bike, officer)
            continue
        ahead_m = lead_m(world, bike, quarry)
        if not officer.is_chasing and ahead_m < tuning.chase.siren_m:
            officer.is_chasing = True
            announce(world, "POLICE", "OUTRUN THEM, OR UNSEAT THEM", quarry)
        if ahead_m < -tuning.chase.outrun_m:
            _lose(world, bike, officer, quarry, "OUTRUN")
        else:
            hunt(world, bike, quarry)
    for bike, heat, footing in world.query(Heat, Footing):
        rules = tuning.bust
        beside = (
            _beside(world, bike, rules.stopped_m) if abs(footing.forward_mps) < rules.stopped_mps else None
        )
        heat.stopped_s = 0.0 if beside is None else heat.stopped_s + dt
        if beside is not None and heat.stopped_s > rules.stopped_s:
            _bust(rules, world, bike, beside)


def judge_falls(rules: Bust, world: World, dt: float) -> None:
    for crashed in world.events(Crashed):
        officer = world.find(crashed.bike, Officer)
        if officer is not None and officer.quarry is not None and officer.is_chasing:
            _lose(world, crashed.bike, officer, officer.quarry, "UNSEATED")
        elif world.find(crashed.bike, Heat) and (beside := _beside(world, crashed.bike, rules.fallen_m)):
            _bust(rules, world, crashed.bike, beside)


def hold(world: World, dt: float) -> None:
    for bike, held in world.query(Held):
        demand, speed_mps = world.get(bike, Demand), world.get(bike, Footing).forward_mps
        demand.drive_mps2, demand.brake_mps2 = 0.0, max(min(-speed_mps / dt, HOLDING_MPS2), -HOLDING_MPS2)
        held.left_s -= dt * world.get(bike, Bike).ridden
        if held.left_s <= 0.0:
            world.remove(bike, Held)


def _beside(world: World, bike: int, within_m: float) -> int | None:
    """An officer who is giving chase, whoever it is after."""
    if world.find(bike, Held) or not world.get(bike, Progress).racing:
        return None
    chasing = (other for other, each in world.query(Officer) if each.is_chasing)
    return next((other for other in chasing if abs(lead_m(world, other, bike)) < within_m), None)


def _bust(rules: Bust, world: World, bike: int, by: int) -> None:
    world.add(bike, Held(rules.held_s))
    world.get(bike, Heat).value, world.single(Station).next_call_s = 0.0, world.time + rules.respite_s
    world.send(Busted(bike, by))
    announce(world, "BUSTED", f"HELD FOR {rules.held_s:.0f} S", bike)
    for other, officer in world.query(Officer):
        if other == by or officer.quarry == bike:
            _stand_down(world, other, officer)


def _lose(world: World, bike: int, officer: Officer, quarry: int, how: str) -> None:
    _stand_down(world, bike, officer)
    if heat := world.find(quarry, Heat):
        heat.value = 0.0
        world.send(Escaped(quarry))
        announce(world, f"OFFICER {how}", "", quarry)


def _stand_down(world: World, bike: int, officer: Officer) -> None:
    officer.quarry, officer.is_chasing = None, False
    eliminate(world, bike)
