"""`rampage sim`: an all-rival race with no window."""

from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TextIO

from components.race import Outcome
from game.base.errors import UserError
from game.base.terminal import complain
from game.base.writing import check_replaceable, explaining_write_errors
from game.commands.arguments.race_options import race_mode, race_setup
from game.commands.output.results import as_text, results_printer
from game.mods.catalogue import files_of, find
from game.race.setup import RaceSetup
from game.session.headless.sim import simulate
from game.tracks.catalogue import find_track

TELEMETRY_START = rb'\{"t": [^,]*, "rider": '


def run(options: Namespace) -> int:
    with results_printer(bool(options.mod)) as print_results:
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
        print_results(as_text(report, options.json))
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
