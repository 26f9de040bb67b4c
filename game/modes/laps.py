"""Timing a player's laps by sector, and keeping the best."""

from components.events import GateEarned, LapCompleted
from components.modes import Lap, LapTimer
from components.race import Progress, Race
from components.track import Track
from game.modes.rules import mode_rules
from game.race.setup import RaceSetup
from game.saves.profile import Record, record_key, today, with_record
from game.saves.race_saves import RaceSaves
from systems.world import World


def time_laps(world: World, dt: float) -> None:
    for bike, timer, progress in world.query(LapTimer, Progress):
        for lap in world.events(LapCompleted):
            if lap.bike == bike:
                timer.laps.append(Lap(lap.time_s, (*timer.sectors_s, lap.time_s - sum(timer.sectors_s))))
                timer.sectors_s = ()
        for earned in world.events(GateEarned):
            if earned.bike == bike and _ends_a_sector(earned.count - 1, len(world.single(Track).gates)):
                timer.sectors_s += (earned.time_s - progress.lap_started_s - sum(timer.sectors_s),)


def _ends_a_sector(gate: int, gates: int) -> bool:
    """But for the last, which ends with the lap."""
    sectors = mode_rules().sectors
    return any(gate % gates == gates * number // sectors for number in range(1, sectors))


def key_of(records: str, setup: RaceSetup) -> str:
    return record_key(records, setup.track.revision, setup.bike_name, setup.handling, setup.weather)


def keep_record(records: str, saves: RaceSaves, world: World, dt: float) -> None:
    for completed in world.events(LapCompleted) if world.single(Race).sets_records else ():
        timer, key = world.find(completed.bike, LapTimer), key_of(records, saves.setup)
        standing = saves.store.profile.records.get(key)
        if timer and (standing is None or completed.time_s < standing.time_s):
            record = Record(saves.setup.track.id, completed.time_s, timer.laps[-1].sectors_s, today())
            saves.store.change(with_record(key, record))
            saves.awards.record = True
