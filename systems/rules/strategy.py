"""Whether a pit stop would pay. Rivals act on it, and the HUD tells the player."""

from itertools import accumulate

import numpy as np

from components.bike import Bike, Tyres
from components.clock import TICK_S
from components.race import PitStop, Progress, Race
from components.rival import Route
from components.rules import RaceRules, Rules
from components.track import RoadPosition, Track
from systems.physics.wear import worn_grip
from systems.world import World

LEAST_STINT_M = 500.0  # any less says little about how fast the tyres wear


def weigh_stops(world: World, dt: float) -> None:
    track, rules = world.single(Track), world.single(Rules).race
    if track.pit is None:
        return
    length_m, laps = track.ribbon.length_m, world.single(Race).laps
    for entity, stop, road, progress in world.query(PitStop, RoadPosition, Progress):
        to_pit_m = (track.pit.along_m[1] - road.distance_m) % length_m
        laps_left = laps - round((progress.ridden_m + to_pit_m) / length_m)
        is_called = to_pit_m < min(rules.pit_call_m, length_m * 0.9) and 0 < laps_left < laps
        if not (is_called and progress.racing):
            stop.saves_s = 0.0
        elif not stop.saves_s and not stop.done:  # once made, a call stands
            stop.saves_s = _saving(world, rules, entity, laps_left)


def _saving(world: World, rules: RaceRules, entity: int, laps_left: int) -> float:
    bike, wear, ridden_m = (
        world.get(entity, Bike),
        world.get(entity, Tyres).wear,
        world.get(entity, Progress).ridden_m,
    )
    length_m, stint_m = world.single(Track).ribbon.length_m, ridden_m - world.get(entity, PitStop).fresh_at_m
    if stint_m < LEAST_STINT_M:
        return 0.0
    speed_mps, bend_share = ridden_m / world.single(Race).clock_s, world.get(entity, Route).bend_share
    spec = bike.spec
    # One long slide says nothing of the next tyres, so the rate is at most that of riding on the limit.
    hardest_per_m = spec.tyres.wear_per_loaded_m * bike.handling.tyre_wear
    wear_per_lap = min(wear / stint_m, hardest_per_m) * length_m

    def losses_s(wear: float, damage: float) -> list[float]:
        """In each lap that is left, against a new bike."""
        health = 1.0 - spec.damage_grip_loss * damage
        grips = (
            worn_grip(spec.tyres, wear + (lap + 0.5) * wear_per_lap) * health for lap in range(laps_left)
        )
        weakness = rules.lap_share_under_power * spec.damage_power_loss * damage
        return [length_m / speed_mps * (bend_share * (grip**-0.5 - 1.0) + weakness) for grip in grips]

    # Stopping from v at a takes v / 2a longer than riding the same road at v, and so does starting.
    halting_s = speed_mps * (1 / bike.handling.brake_mps2 + 1 / bike.handling.engine_mps2)
    stop_s = halting_s + rules.pit_ticks * TICK_S + rules.pit_detour_s
    return seconds_saved(losses_s(wear, bike.damage), losses_s(0.0, 0.0), stop_s)


def seconds_saved(as_it_is_s: list[float], renewed_s: list[float], stop_s: float) -> float:
    """By stopping now rather than never, or 0 if that does not pay or the next lap would be better.

    The lists are what each lap that is left would lose, without a stop and after one.
    """
    totals_s = [0.0, *accumulate(renewed_s)]

    def from_a_stop_s(laps: int) -> float:
        """With however many equal stints are quickest."""
        stints = np.arange(1, laps + 1)
        return float((stints * (stop_s + np.interp(laps / stints, range(len(totals_s)), totals_s))).min())

    now_s, laps = from_a_stop_s(len(renewed_s)), len(renewed_s)
    if laps > 1 and as_it_is_s[0] + from_a_stop_s(laps - 1) < now_s:
        return 0.0
    return max(sum(as_it_is_s) - now_s, 0.0)
