"""Gates earned in order make laps, and laps make a finish."""

import math

from pyglm.glm import distance, dot, dvec3

from components.bike import Bike
from components.body import Body
from components.clock import TICK_S
from components.events import Finished, GateEarned, LapCompleted, ProgressRefused
from components.race import Progress, Race
from components.rules import RaceRules, Rules
from components.track import Gate, RoadPosition, Track
from systems.road.ribbon import gap_along
from systems.world import World


def earn_gates(world: World, dt: float) -> None:
    track, race, rules = world.single(Track), world.single(Race), world.single(Rules).race
    for entity, progress, body, bike in world.query(Progress, Body, Bike):
        start, progress.last_position = progress.last_position, dvec3(body.position)
        if race.started and bike.ridden:
            fraction = crossing(track.gates[progress.next_gate], start, body.position, rules)
            if fraction is not None and progress.active:
                _earn(world, entity, progress, race.clock_s - (1.0 - fraction) * dt)


def crossing(gate: Gate, start: dvec3, end: dvec3, rules: RaceRules) -> float | None:
    """The fraction of a tick's step at which it went forward through the gate, or None if it did not.

    Every test is written so that NaN fails it.
    """
    after = dot(end - gate.centre, gate.ahead)
    if not after >= 0.0:
        return None
    before = dot(start - gate.centre, gate.ahead)
    if not (before < 0.0 and distance(start, end) <= rules.max_step_mps * TICK_S):
        return None
    fraction = before / (before - after)
    at = start + (end - start) * fraction - gate.centre
    lateral_m = at.z * gate.ahead.x - at.x * gate.ahead.z
    inside = (
        -gate.left_m <= lateral_m <= gate.right_m
        and -rules.corridor_below_m <= at.y <= rules.corridor_above_m
    )
    return fraction if inside else None


def _earn(world: World, entity: int, progress: Progress, time_s: float) -> None:
    track = world.single(Track)
    on_line = progress.next_gate == 0
    ends_stage = not track.ribbon.closed and progress.next_gate == len(track.gates) - 1
    progress.gates_earned += 1
    progress.last_gate_tick = world.tick
    if not ends_stage:
        progress.next_gate = progress.gates_earned % len(track.gates)
    locate(progress, track, world.get(entity, RoadPosition))
    if not progress.entered:  # gates only say where it is put back
        progress.eliminated_s = time_s if ends_stage else None
        return
    world.send(GateEarned(entity, progress.gates_earned, time_s))

    if ends_stage or (on_line and progress.lap):
        progress.lap_times_s.append(time_s - progress.lap_started_s)
        world.send(LapCompleted(entity, progress.lap, progress.lap_times_s[-1]))
        if ends_stage or progress.lap >= world.single(Race).laps:
            finish(world, entity, time_s)
            return
    if on_line:
        progress.lap += 1
        progress.lap_started_s = time_s


def finish(world: World, entity: int, time_s: float) -> None:
    progress = world.get(entity, Progress)
    progress.finish_time_s = time_s
    progress.wrong_way = progress.off_course = False
    world.send(Finished(entity))


def locate(progress: Progress, track: Track, road: RoadPosition) -> None:
    """Measure afresh from the next gate: after earning one, or being put on the road."""
    progress.missed_gate = False
    to_gate_m = gap_along(track.ribbon, road.distance_m, track.gates[progress.next_gate].distance_m)
    if track.ribbon.closed and to_gate_m < 0.0:
        to_gate_m += track.ribbon.length_m  # a long grid on a short circuit reaches more than half-way round
    _set_to_gate(progress, track, to_gate_m)


def _set_to_gate(progress: Progress, track: Track, to_gate_m: float) -> None:
    spacing_m = track.gates[1].distance_m - track.gates[0].distance_m
    progress.to_gate_m = to_gate_m
    # Ground beyond an owed gate counts for nothing.
    progress.ridden_m = progress.gates_earned * spacing_m - (to_gate_m if to_gate_m > 0.0 else 0.0)


def watch_course(world: World, dt: float) -> None:
    """Keep each rider's distance for the ranking, and raise the flags that the HUD warns of."""
    track, rules = world.single(Track), world.single(Rules).race
    ribbon = track.ribbon
    for entity, progress, body, bike, road in world.query(Progress, Body, Bike, RoadPosition):
        if not (bike.ridden and progress.active):
            continue
        gate, here = track.gates[progress.next_gate], ribbon.stations[road.station]
        # Followed from its last value, so that half a lap ridden backward is not half a lap ahead.
        moved_m = gap_along(ribbon, progress.to_gate_m, gate.distance_m - road.distance_m)
        if math.isfinite(moved_m):
            _set_to_gate(progress, track, progress.to_gate_m + moved_m)
        missed = progress.to_gate_m < -rules.missed_beyond_m
        if missed and not progress.missed_gate:
            world.send(ProgressRefused(entity, gate.index))
        progress.missed_gate = missed
        along_mps = body.velocity.x * here.ahead_x + body.velocity.z * here.ahead_z
        facing = body.forward.x * here.ahead_x + body.forward.z * here.ahead_z
        progress.wrong_way = along_mps < -rules.wrong_way_mps and facing < 0.0
        progress.off_course = not (
            -max(gate.left_m, here.verge[0]) <= road.lateral_m <= max(gate.right_m, here.verge[1])
        )
