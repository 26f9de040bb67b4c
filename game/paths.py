"""Where the game's own files and the user's are."""

import os
from pathlib import Path

import platformdirs

FONT = "fonts/BarlowCondensed-BoldItalic.ttf"


def bundled(folder: str) -> Path:
    """`data` or `shaders`: inside this package when installed, beside it in a checkout."""
    package = Path(__file__).resolve().parent
    return package / folder if (package / folder).is_dir() else package.parent / folder


def user_folder() -> Path:
    return Path(os.environ.get("RAMPAGE_HOME") or platformdirs.user_data_dir("rampage", appauthor=False))
