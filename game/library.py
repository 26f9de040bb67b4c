"""The tracks that the menus offer, and the last few that were built."""

from functools import lru_cache
from pathlib import Path

from components.track import Track
from game import tuning
from game.errors import UserError
from game.tracks.catalogue import Preview, Progress, find_track, load_track, preview, user_track_files

KEPT_TRACKS = 2


def file_stamp(path: Path) -> tuple[int, int] | None:
    """It changes when the file is saved."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size


class Library:
    def __init__(self) -> None:
        self.latest: Track | None = None
        self._built: dict[tuple[object, ...], Track] = {}

    def names(self) -> list[str]:
        """The game's own, circuits first, and then the player's."""
        own = {name: self.preview(name) for name in tuning.names("tracks")}
        circuits = [name for name, track in own.items() if isinstance(track, Preview) and track.closed]
        return [*dict.fromkeys([*circuits, *own]), *map(str, user_track_files())]

    def preview(self, name: str, reverse: bool = False) -> Preview | UserError:
        return _preview(name, reverse, file_stamp(find_track(name)))

    def forget_previews(self) -> None:
        _preview.cache_clear()

    def track(self, name: str, progress: Progress, reverse: bool = False) -> Track:
        key = name, reverse, file_stamp(find_track(name))
        track = self._built.get(key) or load_track(name, progress, reverse)
        others = [pair for pair in self._built.items() if pair[0] != key]
        self.latest, self._built = track, dict([*others, (key, track)][-KEPT_TRACKS:])
        return track


@lru_cache(maxsize=512)
def _preview(name: str, reverse: bool, stamp: object) -> Preview | UserError:
    try:
        return preview(name, reverse)
    except UserError as error:
        return error
