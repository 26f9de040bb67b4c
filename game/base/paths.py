"""Where the game's own files and the user's are."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import platformdirs

FONT = "fonts/BarlowCondensed-BoldItalic.ttf"


def bundled(folder: str) -> Path:
    """`data` or `shaders`: inside `game` when installed, beside it in a checkout."""
    package = Path(__file__).resolve().parents[1]
    return package / folder if (package / folder).is_dir() else package.parent / folder


@contextmanager
def scratch_user_folder() -> Iterator[None]:
    """An empty one for the time being, so that the player's own is neither read nor written."""
    own = os.environ.get("RAMPAGE_HOME", "")
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        os.environ["RAMPAGE_HOME"] = scratch
        try:
            yield
        finally:
            os.environ["RAMPAGE_HOME"] = own


def user_folder() -> Path:
    return Path(os.environ.get("RAMPAGE_HOME") or platformdirs.user_data_dir("rampage", appauthor=False))
