"""The `rampage` command. It imports nothing until Ctrl+C can be caught."""

import sys


def main(arguments: list[str] | tuple[str, ...] | None = None) -> int:
    try:
        from game.commands.running import run_command

        return run_command(sys.argv[1:] if arguments is None else arguments)
    except KeyboardInterrupt:
        return 130
