"""A race's results, as data."""

from typing import Any

from components.modes import Contest
from components.race import Progress, Race, Rider, Tally
from components.track import Track
from game.modes.mod_mode import ModMode
from game.session.session import Session
from systems.maths import KMH_PER_MPS
from systems.snapshot import state_hash
from systems.world import World


def session_report(session: Session, cpu_s: float) -> dict[str, Any]:
    report, mods, mode = results(session.world, cpu_s), session.mods, session.mode
    if session.setup.mods:
        report |= {"mods": mods.stamp, "mod_failures": [str(each) for each in mods.failures]}
        report |= {"mod_clashes": mods.clashes} if mods.clashes else {}
    if isinstance(mode, ModMode):
        report |= {"mode": mode.name, "options": mode.options}
    return report


def results(world: World, cpu_s: float) -> dict[str, Any]:
    track, race = world.single(Track), world.single(Race)
    contest = next((each for _, each in world.query(Contest)), None)
    riders = [
        _rider_result(rider, progress, tally) | (_as_judged(contest, bike, progress) if contest else {})
        for bike, rider, progress, tally in world.query(Rider, Progress, Tally)
        if progress.entered
    ]
    return {
        "track": track.id,
        "track_length_m": round(track.ribbon.length_m, 1),
        "laps": race.laps,
        "race_s": round(race.clock_s, 3),
        "cpu_s": round(cpu_s, 3),
        "state_hash": state_hash(world),
        "outcome": race.outcome,
        "riders": sorted(riders, key=lambda rider: rider["place"]),
    }


def _as_judged(contest: Contest, bike: int, progress: Progress) -> dict[str, Any]:
    return {
        "score": progress.score,
        "columns": dict(zip(contest.columns, contest.cells.get(bike, ()), strict=False)),
    }


def _rider_result(rider: Rider, progress: Progress, tally: Tally) -> dict[str, Any]:
    result: dict[str, Any] = {
        "name": rider.name,
        "place": progress.place,
        "finished": progress.finish_time_s is not None,
        "time_s": None if progress.finish_time_s is None else round(progress.finish_time_s, 3),
        "lap_times_s": [round(lap, 3) for lap in progress.lap_times_s],
        "top_speed_kmh": round(tally.top_speed_mps * KMH_PER_MPS, 1),
        "off_road_s": round(tally.off_road_s, 2),
        "crashes": tally.crashes,
        "recoveries": tally.recoveries,
        "attacks": tally.attacks,
        "kicks_landed": tally.kicks_landed,
        "kicks_taken": tally.kicks_taken,
        "bumps": tally.bumps,
        "overtakes": tally.overtakes,
        "takedowns": tally.takedowns,
        "swings_landed": tally.swings_landed,
        "blocks": tally.blocks,
        "parries": tally.parries,
        "pit_stops": tally.pit_stops,
    }
    if progress.eliminated_s is not None:
        result["eliminated_s"] = round(progress.eliminated_s, 3)
    return result
