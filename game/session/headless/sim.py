"""A race run to its end with no window, as fast as it goes."""

import os
import re
import time
from pathlib import Path
from typing import Any, TextIO

from game.base.errors import UserError
from game.base.writing import check_replaceable, explaining_write_errors
from game.modes.mod_mode import ModMode
from game.race.setup import RaceSetup
from game.replay.file import SIGNATURE, write_replay
from game.session.headless.report import session_report
from game.session.headless.telemetry import Telemetry
from game.session.session import Session


def simulate(
    setup: RaceSetup,
    telemetry_file: TextIO | None = None,
    record: Path | None = None,
    track_source: str | None = None,
    mode: ModMode | None = None,
) -> dict[str, Any]:
    """With a path to `record` to, the replay is written there at the end."""
    session = Session(setup, mode)
    world, started = session.world, time.process_time()
    telemetry = telemetry_file and Telemetry(telemetry_file)
    if record is not None:
        check_replay_path(record)
        session.record()
    for _ in session.ticks_to_outcome():
        if telemetry:
            telemetry.note(world)
    if record is not None:
        with explaining_write_errors(record):
            write_replay(record, session.record().replay(), track_source)
    return session_report(session, time.process_time() - started)


def check_replay_path(path: Path) -> None:
    """Before the race, so that it is not run in vain."""
    check_replaceable(path, "replay", re.escape(SIGNATURE))
    with explaining_write_errors(path):
        if path.is_dir():
            raise UserError(f"{path}: cannot be written: it is not a file")
        if path.exists() and not path.is_file():
            return
        folder = next(each for each in path.absolute().parents if each.exists())
    if not (folder.is_dir() and os.access(folder, os.W_OK)):
        raise UserError(f"{path}: cannot be written: {folder} is not a folder that can be written to")
