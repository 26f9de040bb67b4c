"""What a stage of the Run asks for, and what falling does to a bike there."""

import math
from typing import NamedTuple

from components.bike import Bike
from components.controls import Player
from components.events import Busted, Crashed, Escaped, Reported
from components.modes import Objective, Perks
from components.race import Progress, Race, Tally
from components.rival import Route
from components.track import Track
from systems.rules.elimination import eliminate
from systems.rules.perks import uses
from systems.world import World

PODIUM = 3


class Standing(NamedTuple):
    is_met: bool  # or would be, if the stage ended now
    words: str


def brisk_time_s(track: Track, route: Route, top_mps: float, pace: float) -> float:
    ribbon = track.ribbon
    first, last = (
        round((gate.distance_m - ribbon.start_m) / ribbon.step_m)
        for gate in (track.gates[0], track.gates[-1])
    )
    return math.fsum(ribbon.step_m / min(each * pace, top_mps) for each in route.line_mps[first:last])


def report_players(world: World, dt: float) -> None:
    if world.tick == world.single(Race).green_tick and world.single(Objective).kind == "police":
        for bike, _ in world.query(Player):
            world.send(Reported(bike))


def deal_with_police(world: World, dt: float) -> None:
    objective = world.single(Objective)
    objective.escapes += sum(world.find(each.bike, Player) is not None for each in world.events(Escaped))
    for bust in world.events(Busted):
        if perks := world.find(bust.bike, Perks):
            is_let_off = "false_plates" not in perks.uses and uses(world, bust.bike, "false_plates")
            objective.busts += not is_let_off


def wreck_bikes(fall_damage: float, world: World, dt: float) -> None:
    fallen = [each.bike for each in world.events(Crashed)]
    for bike, _, machine, progress in world.query(Player, Bike, Progress):
        if progress.racing:
            machine.damage = min(machine.damage + fall_damage * fallen.count(bike), 1.0)
            if machine.damage >= 1.0:
                eliminate(world, bike)


def standing_of(world: World) -> Standing:
    objective, players = world.single(Objective), world.query(Player, Progress, Tally)
    best = min((progress for _, _, progress, _ in players), key=lambda progress: progress.place)
    if objective.kind == "takedowns":
        done = sum(tally.takedowns for *_, tally in players)
        return Standing(done >= objective.target, f"{done} OF {objective.target:g}")
    if objective.kind == "police":
        return Standing(objective.escapes >= objective.target, f"{objective.escapes} OF {objective.target:g}")
    if objective.kind == "clock":
        left_s = objective.target - (best.finish_time_s or world.single(Race).clock_s)
        return Standing(left_s >= 0.0, f"{left_s:.1f} S LEFT" if left_s >= 0.0 else f"{-left_s:.1f} S LATE")
    if objective.boss is not None:
        is_ahead = best.place < world.get(objective.boss, Progress).place
        return Standing(is_ahead, "AHEAD" if is_ahead else "BEHIND")
    return Standing(best.place <= PODIUM, "IN" if best.place <= PODIUM else f"{best.place - PODIUM} TO PASS")
