"""What the game prints. Files' names may hold control characters, which a terminal would obey."""

import os
import re
import sys
from contextlib import suppress
from typing import TextIO

from game.base.errors import MachineError

CONTROLS = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def defused(text: str) -> str:
    return CONTROLS.sub(lambda found: ascii(found[0])[1:-1], text)


def say(text: str, end: str = "\n") -> None:
    """On standard output."""
    if sys.stdout is None:
        raise MachineError("standard output is closed, so there is nowhere to print the result")
    try:
        print(defused(text), end=end, flush=True)
    except OSError as error:
        # Without this, Python complains again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            raise
        raise MachineError(f"standard output cannot be written: {error.strerror}") from None


def complain(problem: object, who: str = "rampage") -> None:
    """On standard error, if there is one. A line break with no indent is a file name's, and is escaped."""
    text = re.sub(r"\n(?! )", r"\\n", defused(f"{who}: {problem}"))
    if sys.stderr is not None:
        with suppress(OSError):
            print(text, file=sys.stderr, flush=True)


def keep_output_to_ourselves() -> TextIO | None:
    """Standard output, on a descriptor of its own.

    From now on, whatever a library, a child process or an exit handler writes to the usual one goes to
    standard error.
    """
    usual = sys.__stdout__
    if usual is None or sys.stdout is not usual:
        return sys.stdout
    ours = os.fdopen(os.dup(1), "w", encoding=usual.encoding, errors=usual.errors)
    os.dup2(2 if sys.stderr is not None else os.open(os.devnull, os.O_WRONLY), 1)
    return ours
