"""A lone expert rides a track, to check that it can be finished."""

from dataclasses import dataclass

import numpy as np

from components.bike import Footing
from components.clock import TICK_HZ
from components.race import Outcome, Progress, Race, Tally
from components.track import Floats, RoadPosition, Track
from game.base.progress import OnProgress, unwatched
from game.race.setup import RaceSetup
from game.session.session import Session

SAMPLE_TICKS = TICK_HZ // 30


@dataclass(frozen=True, slots=True)
class CheckRide:
    time_s: float | None  # from a standing start; None if the rider did not finish
    reached_m: float
    mishaps_m: list[float]  # where the rider crashed or had to be recovered
    distance_m: Floats  # these three sample the ride, in order of distance
    speed_mps: Floats
    in_the_air: Floats


def ride_to_check(track: Track, progress: OnProgress = unwatched) -> CheckRide:
    session = Session(RaceSetup(track, laps=1, riders=1, difficulty="expert", boost=False))
    world, session.schedule.timed = session.world, False
    _, road, footing, rider, tally = world.query(RoadPosition, Footing, Progress, Tally)[0]
    race, rows = world.single(Race), []
    mishaps_m: list[float] = []
    while race.outcome is None:
        before_m = road.distance_m
        session.tick()
        if tally.crashes + tally.recoveries > len(mishaps_m):
            mishaps_m.append(before_m)
        if race.started and world.tick % SAMPLE_TICKS == 0:
            rows.append((road.distance_m, footing.forward_mps, not footing.supported))
        if world.tick % TICK_HZ == 0:
            progress(max(road.distance_m, 0.0) / track.ribbon.length_m, "A rival is riding it")
    samples = np.array(rows, dtype=float)
    if track.ribbon.closed and race.outcome is Outcome.FINISHED:  # the lap ends past zero, where it began
        samples = samples[: int(samples[:, 0].argmax()) + 1]
    distance_m, speed_mps, in_the_air = samples[samples[:, 0].argsort()].T
    return CheckRide(rider.finish_time_s, road.distance_m, mishaps_m, distance_m, speed_mps, in_the_air)
