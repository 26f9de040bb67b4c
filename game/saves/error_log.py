"""What to send us when the game fails in a way that it did not expect."""

import platform
import sys
import tempfile
import traceback
from datetime import UTC, datetime
from importlib.metadata import version
from pathlib import Path
from textwrap import indent

from game.base.paths import user_folder
from game.base.writing import write_atomically

KEPT_LOGS = 20


def report_error(error: BaseException) -> str:
    """Write a log, and return what to tell the player."""
    details = "".join(traceback.format_exception(error))
    if (path := write_log(details)) is None:
        return f"Rampage hit an unexpected error, and could not write a log.\n{indent(details, '  ')}"
    return f"Rampage hit an unexpected error ({type(error).__name__}). The details are in {path}"


def write_log(details: str, kind: str = "error") -> Path | None:
    about = f"Rampage {version('rampage-moto')}, Python {platform.python_version()}, {platform.platform()}"
    name = f"{kind}-{datetime.now(UTC):%Y%m%d-%H%M%S-%f}.log"
    for folder in user_folder() / "logs", Path(tempfile.gettempdir()) / "rampage-logs":
        try:
            write_atomically(folder / name, f"{about}\n{sys.argv}\n\n{details}".encode(errors="replace"))
            for old in sorted(folder.glob(f"{kind}-*.log"))[:-KEPT_LOGS]:
                old.unlink(missing_ok=True)
        except OSError:
            continue
        return folder / name
    return None
