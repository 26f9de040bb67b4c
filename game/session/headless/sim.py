"""A race run to its end with no window, as fast as it goes."""

import json
import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any, TextIO

from components.clock import TICK_HZ
from components.race import Race
from game.base.errors import UserError
from game.base.files import explaining_write_errors
from game.mods import mods_of
from game.race.assembly import RaceSetup, start_race
from game.replay.file import SIGNATURE, write_replay
from game.replay.recorder import Recorder
from game.session.headless.report import results, telemetry
from systems.schedule import Schedule
from systems.world import World

TELEMETRY_TICKS = TICK_HZ // 10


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
    return report


@contextmanager
def recording(
    path: Path | None, track_source: str | None, setup: RaceSetup, app: Schedule, world: World
) -> Iterator[Callable[[], None]]:
    """Yields what runs one tick. With a `path`, the replay is written there at the end."""
    if path is None:
        yield partial(app.tick, world)
        return
    _check_before_racing(path)
    recorder = Recorder(setup, app, world)
    yield recorder.tick
    with explaining_write_errors(path):
        write_replay(path, recorder.replay(), track_source)


def _check_before_racing(path: Path) -> None:
    with explaining_write_errors(path):
        if path.exists():
            if not path.is_file():
                raise UserError(f"{path}: cannot be written: it is not a file")
            with path.open("rb") as file:
                if not SIGNATURE.startswith(file.read(len(SIGNATURE))):
                    raise UserError(
                        f"{path}: that file is not a replay, and is kept. Give the replay another name"
                    )
        folder = next(each for each in path.absolute().parents if each.exists())
    if not (folder.is_dir() and os.access(folder, os.W_OK)):
        raise UserError(f"{path}: cannot be written: {folder} is not a folder that can be written to")
