"""`rampage sim --record`."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from game.errors import UserError
from game.race import RaceSetup
from game.replay.file import SIGNATURE, write_replay
from game.replay.recorder import Recorder
from systems.schedule import App
from systems.world import World


@contextmanager
def recording(
    path: Path | None, track_source: str | None, setup: RaceSetup, app: App, world: World
) -> Iterator[Callable[[], None]]:
    """Yields what runs one tick. With a `path`, the replay is written there at the end."""
    if path is None:
        yield partial(app.tick, world)
        return
    _check_before_racing(path)
    recorder = Recorder(setup, app, world)
    yield recorder.tick
    try:
        write_replay(path, recorder.replay(), track_source)
    except OSError as error:
        raise UserError(f"{path}: cannot be written: {error.strerror}") from None


def _check_before_racing(path: Path) -> None:
    try:
        if path.exists():
            if not path.is_file():
                raise UserError(f"{path}: cannot be written: it is not a file")
            with path.open("rb") as file:
                if not SIGNATURE.startswith(file.read(len(SIGNATURE))):
                    raise UserError(
                        f"{path}: that file is not a replay, and is kept. Give the replay another name"
                    )
        folder = next(each for each in path.absolute().parents if each.exists())
    except OSError as error:
        raise UserError(f"{path}: cannot be written: {error.strerror}") from None
    if not (folder.is_dir() and os.access(folder, os.W_OK)):
        raise UserError(f"{path}: cannot be written: {folder} is not a folder that can be written to")
