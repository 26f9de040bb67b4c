"""Writing files safely: whole or not at all, and never over something of another kind."""

import os
import re
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from game.base.errors import UserError

HEAD_BYTES = 2**16
DEVICE_NAMES = r"con|prn|aux|nul|com\d|lpt\d"  # which Windows allows no file to have
REPLACE_WAITS_S = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4)


def write_atomically(path: Path, content: bytes) -> None:
    """Either the whole new file is there afterwards, or the old one still is."""
    if path.exists() and not path.is_file():  # a device or a pipe is written to, and never replaced
        path.write_bytes(content)
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.{os.getpid()}.partial")
    try:
        with partial.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        _replace(partial, path)
    finally:
        partial.unlink(missing_ok=True)


def _replace(new: Path, old: Path) -> None:
    """Windows refuses while either is open, as in a virus scanner or another copy of the game."""
    for wait_s in REPLACE_WAITS_S:
        with suppress(PermissionError):
            new.replace(old)
            return
        time.sleep(wait_s)
    new.replace(old)


@contextmanager
def explaining_write_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise UserError(f"{path}: cannot be written: {error.strerror}") from None


def check_replaceable(path: Path, kind: str, start: bytes) -> None:
    """An output may replace an empty file, a device, or a file whose `start` fits this pattern."""
    with explaining_write_errors(path):
        if path.is_file():
            with path.open("rb") as file:
                if (head := file.read(HEAD_BYTES)).strip() and not re.match(start, head):
                    raise UserError(
                        f"{path}: that file is not a {kind}, and is kept. Give the {kind} another name"
                    )


def write_or_explain(path: Path, content: bytes) -> None:
    with explaining_write_errors(path):
        write_atomically(path, content)


def write_new(path: Path, content: bytes) -> bool:
    """Write a file unless there is one of that name already, and say whether it was written."""
    with explaining_write_errors(path):
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.touch(exist_ok=False)  # claims the name, even against another process
        except OSError:
            if os.path.lexists(path):
                return False
            raise
    try:
        write_or_explain(path, content)
    except BaseException:
        path.unlink()
        raise
    return True
