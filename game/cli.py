"""The `rampage` command."""

import importlib
import io
import os
import sys
from argparse import Namespace
from collections.abc import Sequence

from game.base.errors import UserError
from game.commands.arguments.flags import rampage_parser
from game.saves.error_log import report_error


def main(arguments: Sequence[str] | None = None) -> int:
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # our matrices are small, and its idle threads spin
    if isinstance(sys.stdout, io.TextIOWrapper) and sys.stdout.errors == "strict":
        sys.stdout.reconfigure(errors="backslashreplace")  # a name may not fit the output's encoding
    words = sys.argv[1:] if arguments is None else arguments
    try:
        options = rampage_parser().parse_args(words) if words else Namespace(command="play")
        # Imported late, so that `sim` never loads the graphics libraries.
        status: int = importlib.import_module(f"game.commands.{options.command}").run(options)
        sys.stdout.flush()
    except UserError as error:
        print(f"rampage: {error}", file=sys.stderr)
        return error.status
    except BrokenPipeError:
        # Without this, Python complains again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except KeyboardInterrupt:
        return 130
    except Exception as error:
        print(f"rampage: {report_error(error)}", file=sys.stderr)
        return 1
    return status
