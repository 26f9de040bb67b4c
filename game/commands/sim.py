"""`rampage sim`: an all-rival race with no window."""

import json
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from functools import partial
from pathlib import Path
from typing import Any, TextIO

from components.race import Outcome
from game.base.errors import UserError
from game.base.files import check_replaceable, explaining_write_errors
from game.base.terminal import complain, keep_output_to_ourselves, say
from game.commands.arguments.race_options import race_mode, race_setup
from game.mods.catalogue import files_of, find
from game.mods.judging import in_words
from game.race.setup import RaceSetup
from game.session.headless.sim import simulate
from game.tracks.catalogue import find_track

TELEMETRY_START = rb'\{"t": [^,]*, "rider": '


def run(options: Namespace) -> int:
    results = keep_output_to_ourselves() if options.mod else sys.stdout
    with redirect_stdout(sys.stderr):  # what a mod prints must not get into the JSON
        setup = race_setup(options)
        race = partial(
            simulate,
            setup,
            record=options.record,
            track_source=options.track,
            mode=race_mode(options, setup.mods),
        )
        if options.telemetry is None:
            report = race()
        else:
            with _telemetry_file(setup, options.telemetry, options.record, options.track) as file:
                report = race(file)
    with redirect_stdout(results):
        say(json.dumps(report) if options.json else _scores(report) if "mode" in report else _table(report))
    for trouble in *report.get("mod_clashes", ()), *report.get("mod_failures", ()):
        complain(trouble)
    return 0 if report["outcome"] is Outcome.FINISHED and not report.get("mod_failures") else 1


@contextmanager
def _telemetry_file(setup: RaceSetup, path: Path, record: Path | None, track: str) -> Iterator[TextIO]:
    taken = {"the track's own": [find_track(track)], "the replay's": [record] if record else []}
    taken["a mod's"] = [file for mod in setup.mods for file in files_of(find(mod))]
    with explaining_write_errors(path):
        for whose, files in taken.items():
            if any(_is_same(path, file) for file in files):
                raise UserError(f"{path}: that is {whose} file. Give the telemetry another name")
        check_replaceable(path, "telemetry file", TELEMETRY_START)
        with path.open("w", encoding="utf-8") as file:
            yield file


def _is_same(one: Path, other: Path) -> bool:
    return one.samefile(other) if one.exists() and other.exists() else one.resolve() == other.resolve()


def _scores(report: dict[str, Any]) -> str:
    """The usual table, and then the mode's."""
    titles = ["score", *report["riders"][0]["columns"]]
    rows = [("", "rider", titles)] + [
        (rider["place"], rider["name"], [in_words(cell) for cell in (score, *rider["columns"].values())])
        for rider in report["riders"]
        for score in ["-" if rider["score"] is None else rider["score"]]
    ]
    lines = (
        f"{place:>3} {name:<11}" + "".join(f"{cell:>14}" for cell in cells) for place, name, cells in rows
    )
    return "\n".join([_table(report), "", *lines])


def _table(report: dict[str, Any]) -> str:
    lines = [
        f"{report['track']}, {report['laps']} x {report['track_length_m']:,.0f} m: {report['outcome']} after "
        f"{report['race_s']:.1f} s ({report['race_s'] / max(report['cpu_s'], 1e-3):.0f} times real time)",
        f"{'':3} {'rider':<11}{'time s':>9}{'best lap':>10}{'top km/h':>10}"
        f"{'hits':>6}{'parries':>9}{'takedowns':>11}{'crashes':>9}{'recoveries':>12}",
    ]
    for rider in report["riders"]:
        total = f"{rider['time_s']:.2f}" if rider["finished"] else "out" if "eliminated_s" in rider else "-"
        best = f"{min(rider['lap_times_s']):.2f}" if rider["lap_times_s"] else "-"
        lines.append(
            f"{rider['place']:>3} {rider['name']:<11}{total:>9}{best:>10}{rider['top_speed_kmh']:>10.0f}"
            f"{rider['kicks_landed'] + rider['swings_landed']:>6}{rider['parries']:>9}"
            f"{rider['takedowns']:>11}{rider['crashes']:>9}{rider['recoveries']:>12}"
        )
    return "\n".join(lines)
