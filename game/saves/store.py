"""Keeping the profile on disk, through kills, full disks, damage, and other copies of the game."""

import itertools
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec
from filelock import FileLock
from msgspec.structs import replace

from game.base.errors import UserError
from game.base.files import decode, parse_json, read_text
from game.base.paths import user_folder
from game.base.writing import write_atomically
from game.saves.profile import FORMAT, Change, Profile, migrated, with_settings
from game.saves.settings import settings_from
from game.saves.writer import Writer

FILE_NAME, BACKUP_NAME = "profile.json", "profile.backup.json"
LOCK_PATIENCE_S = 10.0


class NewerFormatError(Exception):
    """A later version of the game wrote the file, so this one must leave it alone."""


def folder_lock(folder: Path) -> FileLock:
    """Held while a file is read and rewritten. The system frees it if its holder is killed."""
    folder.mkdir(parents=True, exist_ok=True)
    return FileLock(folder / ".lock", timeout=LOCK_PATIENCE_S)


class Store:
    def __init__(self, writer: Writer, tell: Callable[[str], object], **overrides: Any) -> None:
        """`tell` gives the player a notice, from any thread. `overrides` are settings for this run only."""
        self.path = user_folder() / FILE_NAME
        self._backup = user_folder() / BACKUP_NAME
        self.writer, self._tell = writer, tell
        self._unsaved: deque[Change] = deque()
        self._read_only = False
        self.profile = self._open()
        saved, refused = settings_from(self.profile.settings)
        if refused:
            tell(f"{self.path}: these settings made no sense, and are at their defaults: {refused}")
        self.settings = replace(saved, **overrides)
        self.on_settings: list[Callable[[], object]] = []

    def set(self, **changed: Any) -> None:
        """Change settings: at once, and for good."""
        self.settings = replace(self.settings, **changed)
        self.change(with_settings(changed))
        for listener in self.on_settings:
            listener()

    def change(self, change: Change) -> None:
        """It shows in `profile` at once. If it cannot be saved now, it goes with the next save that can."""
        self.profile = change(self.profile)
        if not self._read_only:
            self._unsaved.append(change)
            self.save()

    def save(self) -> None:
        self.writer.run(self.path, self._save)

    def _open(self) -> Profile:
        try:
            with suppress(UserError):
                if profile := _read(self.path):
                    return profile
            if not (self.path.exists() or self._backup.exists()):
                return Profile()
            with folder_lock(self.path.parent):
                return self._recover()
        except NewerFormatError as error:
            self._stand_back(error)
        except OSError as error:
            self._tell(f"{self.path}: cannot be opened: {error.strerror or error}. Progress may not be saved")
            with suppress(OSError, UserError, NewerFormatError):
                return _read(self._backup) or Profile()
        return Profile()

    def _save(self) -> None:
        changes = list(self._unsaved)
        if self._read_only or not changes:
            return
        with folder_lock(self.path.parent):
            try:
                profile = self._recover()
            except NewerFormatError as error:
                self._stand_back(error)
                return
            for change in changes:
                profile = change(profile)
            for left_by_a_kill in self.path.parent.glob(".profile.*.partial"):
                left_by_a_kill.unlink()
            write_atomically(self.path, _encode(profile))
            for _ in changes:
                self._unsaved.popleft()
            write_atomically(self._backup, _encode(profile))

    def _recover(self) -> Profile:
        """What is on disk, with anything damaged moved out of the way. Call it with the lock held."""
        damage = []
        profile = None
        for path in self.path, self._backup:
            try:
                profile = _read(path)
            except UserError as error:
                damage.append(f"{error}. It has been kept as {_set_aside(path).name}.")
            if profile is not None:
                break
        if profile is not None and path == self._backup:
            self._tell(f"{' '.join(damage) or f'{self.path} is missing.'} Your backup is in use")
            with suppress(OSError):  # the backup will serve again next time
                write_atomically(self.path, _encode(profile))
        elif damage:
            self._tell(f"{' '.join(damage)} There is no good backup, so this is a new profile")
        return profile or Profile()

    def _stand_back(self, error: NewerFormatError) -> None:
        self._read_only = True
        self._tell(
            f"{error} is from a newer Rampage. It is left as it is, and this one will save nothing to it"
        )


def saved_mods() -> tuple[str, ...]:
    """Those that are on in the options, for a command that loads its track before it opens the window.

    It only reads. What is wrong with the profile is left for the window's `Store` to mend and report.
    """
    for name in FILE_NAME, BACKUP_NAME:
        with suppress(OSError, UserError, NewerFormatError):
            if profile := _read(user_folder() / name):
                return settings_from(profile.settings)[0].mods
    return ()


def _read(path: Path) -> Profile | None:
    """None if there is no such file, UserError if it is damaged, OSError if that cannot be told."""
    try:
        path.open("rb").close()
    except (FileNotFoundError, NotADirectoryError):
        return None
    document = parse_json(path, read_text(path), "damaged")
    version = document.get("format")
    if type(version) is not int or version < 1:
        raise UserError(f"{path}: damaged: its 'format' must be a plain whole number, such as {FORMAT}")
    if version > FORMAT:
        raise NewerFormatError(path)
    return decode(path, migrated(document), Profile)


def _encode(profile: Profile) -> bytes:
    return msgspec.json.format(msgspec.json.encode(profile), indent=1)


def _set_aside(path: Path) -> Path:
    names = (path.with_name(f"{path.stem}.damaged-{number}.json") for number in itertools.count(1))
    return path.rename(next(name for name in names if not name.exists()))
