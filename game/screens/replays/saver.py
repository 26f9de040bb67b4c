"""Saving one race's replay from a screen, off the frame's thread."""

from pathlib import Path

from game.replay.file import new_path, write_replay
from game.replay.fingerprints import this_build
from game.replay.records import Replay
from game.saves.writer import Writer
from game.ui.notices import Notices


class ReplaySaver:
    """Saving the race again, when more of it has been run, replaces the same file."""

    def __init__(self, writer: Writer, notices: Notices, track_source: str | None) -> None:
        self._writer, self._notices, self._track_source = writer, notices, track_source
        self._path: Path | None = None
        self._saved_ticks = -1
        writer.run(Path(), this_build)  # ahead of need: its first call reads all the simulation's code

    def save(self, replay: Replay) -> None:
        self._writer.run(Path(), lambda: self._write(replay))

    def _write(self, replay: Replay) -> None:
        try:
            path = self._path = self._path or new_path(replay.header.track_name, replay.header.local_time)
            if replay.header.ticks > self._saved_ticks or not path.exists():
                write_replay(path, replay, self._track_source)
                self._saved_ticks = replay.header.ticks
        except OSError as error:
            place = error.filename or self._path
            self._notices.post(f"{place}: the replay cannot be saved: {error.strerror}")
        else:
            self._notices.mention(f"Saved as {path.name}. It is under REPLAYS.")
