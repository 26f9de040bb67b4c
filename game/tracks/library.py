"""The tracks that the menus offer, and the last that was built."""

from pathlib import Path

from components.track import Track
from game.base import tuning
from game.base.errors import UserError
from game.base.progress import OnProgress
from game.tracks.catalogue import Preview, find_track, load_track, preview
from game.tracks.user_tracks import user_track_files

SMALL_BYTES = 50_000


def file_stamp(path: Path) -> tuple[int, int] | None:
    """It changes when the file is saved."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size


class TrackLibrary:
    def __init__(self) -> None:
        self._built: tuple[tuple[object, ...], Track | None] = (), None  # with its key
        self._previews: dict[tuple[object, ...], Preview | UserError] = {}

    @property
    def latest(self) -> Track | None:
        return self._built[1]

    def names(self) -> list[str]:
        """The game's own, circuits first, and then the player's."""
        own = {name: self.preview(name) for name in tuning.names("tracks")}
        circuits = [name for name, track in own.items() if isinstance(track, Preview) and track.closed]
        return [*dict.fromkeys([*circuits, *own]), *map(str, user_track_files())]

    def preview(self, name: str, reverse: bool = False) -> Preview | UserError:
        try:
            key = _key(name, reverse)
        except UserError as error:
            return error
        if key not in self._previews:
            try:
                self._previews[key] = preview(name, reverse)
            except UserError as error:
                self._previews[key] = error.with_traceback(None)
        return self._previews[key]

    def slow_files(self) -> list[Path]:
        """The player's files that have no preview yet, and may take seconds to give one."""
        unread = (path for path in user_track_files() if _key(str(path), False) not in self._previews)
        return [
            path for path in unread if path.suffix != ".toml" or (file_stamp(path) or (0, 0))[1] > SMALL_BYTES
        ]

    def forget_mistakes(self) -> None:
        self._previews = {key: each for key, each in self._previews.items() if isinstance(each, Preview)}

    def track(self, name: str, progress: OnProgress, reverse: bool = False) -> Track:
        key, (built_key, track) = _key(name, reverse), self._built
        if track is None or key != built_key:
            track = load_track(name, progress, reverse)
            self._built = key, track
        return track

    def adopt(self, source: object, track: Track) -> Track:
        """Make a track that was built elsewhere the latest, unless that has the same source. Returns it."""
        key, (built_key, latest) = (source,), self._built
        if latest is None or key != built_key:
            self._built = key, (latest := track)
        return latest


def _key(name: str, reverse: bool) -> tuple[object, ...]:
    return name, reverse, file_stamp(find_track(name))
