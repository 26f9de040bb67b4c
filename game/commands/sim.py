"""`rampage sim`: an all-rival race with no window."""

import json
import sys
import time
from argparse import Namespace
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any, TextIO

from components.clock import TICK_HZ
from components.race import Outcome, Progress, Race, Standings
from game.commands.options import race_setup
from game.commands.sim_recording import recording
from game.errors import UserError
from game.mods import mods_of
from game.mods.catalogue import files_of, find
from game.race import RaceSetup, start_race
from game.report import results, telemetry
from game.tracks.catalogue import find_track

TELEMETRY_TICKS = TICK_HZ // 10


def run(options: Namespace) -> int:
    with redirect_stdout(sys.stderr):  # what a mod prints must not get into the JSON
        setup = race_setup(options)
        if options.telemetry is None:
            report = simulate(setup, None, options.record, options.track)
        else:
            report = _simulate_with_telemetry(setup, options.telemetry, options.record, options.track)
    print(json.dumps(report) if options.json else _table(report))
    for failure in report.get("mod_failures", ()):
        print(f"rampage: {failure}", file=sys.stderr)
    return 0 if report["outcome"] is Outcome.FINISHED and not report.get("mod_failures") else 1


def simulate(
    setup: RaceSetup,
    telemetry_file: TextIO | None = None,
    record: Path | None = None,
    track_source: str | None = None,
) -> dict[str, Any]:
    app, world = start_race(setup)
    app.timed = False
    race, started = world.single(Race), time.process_time()
    with recording(record, track_source, setup, app, world) as tick:
        while race.outcome is None:
            racing_ticks = world.tick - race.green_tick
            if telemetry_file and racing_ticks >= 0 and racing_ticks % TELEMETRY_TICKS == 0:
                telemetry_file.writelines(f"{json.dumps(row)}\n" for row in telemetry(world))
            tick()
    report = results(world, time.process_time() - started)
    if setup.mods:
        report |= {"mods": mods_of(app).stamp, "mod_failures": [str(each) for each in mods_of(app).failures]}
    for rider, entity in zip(report["riders"], world.single(Standings).order, strict=True):
        if (out_s := world.get(entity, Progress).eliminated_s) is not None:
            rider["eliminated_s"] = round(out_s, 3)
    return report


def _simulate_with_telemetry(setup: RaceSetup, path: Path, record: Path | None, track: str) -> dict[str, Any]:
    taken = {"the track's own": [find_track(track)], "the replay's": [record] if record else []}
    taken["a mod's"] = [file for mod in setup.mods for file in files_of(find(mod))]
    try:
        for whose, files in taken.items():
            if any(_is_same(path, file) for file in files):
                raise UserError(f"{path}: that is {whose} file. Give the telemetry another name")
        with path.open("w", encoding="utf-8") as file:
            return simulate(setup, file, record, track)
    except OSError as error:
        raise UserError(f"{path}: cannot be written: {error.strerror}") from None


def _is_same(one: Path, other: Path) -> bool:
    return one.samefile(other) if one.exists() and other.exists() else one.resolve() == other.resolve()


def _table(report: dict[str, Any]) -> str:
    lines = [
        f"{report['track']}, {report['laps']} x {report['track_length_m']:,.0f} m: {report['outcome']} after "
        f"{report['race_s']:.1f} s ({report['race_s'] / max(report['cpu_s'], 1e-3):.0f} times real time)",
        f"{'':3} {'rider':<11}{'time s':>9}{'best lap':>10}{'top km/h':>10}"
        f"{'kicks':>7}{'crashes':>9}{'recoveries':>12}",
    ]
    for rider in report["riders"]:
        total = f"{rider['time_s']:.2f}" if rider["finished"] else "out" if "eliminated_s" in rider else "-"
        best = f"{min(rider['lap_times_s']):.2f}" if rider["lap_times_s"] else "-"
        lines.append(
            f"{rider['place']:>3} {rider['name']:<11}{total:>9}{best:>10}{rider['top_speed_kmh']:>10.0f}"
            f"{rider['kicks_landed']:>7}{rider['crashes']:>9}{rider['recoveries']:>12}"
        )
    return "\n".join(lines)
