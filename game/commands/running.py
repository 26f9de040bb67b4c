"""Running the command that the user named, and turning whatever goes wrong into one message."""

import importlib
import io
import os
import sys
from argparse import Namespace
from collections.abc import Sequence

from game.base.errors import UserError
from game.base.terminal import complain, say
from game.commands.arguments.flags import rampage_parser
from game.saves.error_log import report_error


def run_command(words: Sequence[str]) -> int:
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # our matrices are small, and its idle threads spin
    if isinstance(sys.stdout, io.TextIOWrapper) and (
        sys.stdout.errors == "strict" or sys.stdout.encoding == "ascii"
    ):
        sys.stdout.reconfigure(errors="backslashreplace")  # a name may not fit the output's encoding
    try:
        return _run(words)
    except UserError as error:
        complain(error)
        return error.status
    except BrokenPipeError:
        return 1
    except Exception as error:
        if isinstance(error.__cause__ or error.__context__, KeyboardInterrupt):
            return 130  # libraries that are interrupted as they load raise errors of their own
        complain(report_error(error))
        return 1


def _run(words: Sequence[str]) -> int:
    try:
        options = rampage_parser().parse_args(words) if words else Namespace(command="play")
        # Imported late, so that `sim` never loads the graphics libraries.
        status: int = importlib.import_module(f"game.commands.{options.command}").run(options)
        return status
    finally:
        if sys.stdout is not None:
            say("", end="")  # for what --help or a mod has left in the buffer
