"""The race's clock, its start and its end."""

from components.clock import TICK_S
from components.race import Outcome, Progress, Race
from components.rules import Rules
from components.track import Track
from systems.world import World


def run_clock(world: World, dt: float) -> None:
    race = world.single(Race)
    race.started = world.tick >= race.green_tick
    race.clock_s = race.head_start_s + ((world.tick + 1 - race.green_tick) * TICK_S if race.started else 0.0)


def call_outcome(world: World, dt: float) -> None:
    """`stalled` and `timeout` end a headless race. In a window, people take as long as they like."""
    race, rules = world.single(Race), world.single(Rules).race
    racing = [progress for _, progress in world.query(Progress) if progress.racing]
    if not racing:
        race.outcome = Outcome.FINISHED
    elif any(world.tick - progress.last_gate_tick >= rules.stalled_ticks for progress in racing):
        race.outcome = Outcome.STALLED
    elif race.clock_s > race.laps * world.single(Track).ribbon.length_m / rules.timeout_pace_mps:
        race.outcome = Outcome.TIMEOUT
    else:
        race.outcome = None
