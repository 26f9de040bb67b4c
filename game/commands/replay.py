"""`rampage replay`."""

from argparse import Namespace

from game.commands.arguments.race_options import named_mod
from game.errors import UserError
from game.replay.file import read_replay
from game.replay.verify import verify


def run(options: Namespace) -> int:
    path, is_incident = options.file, options.file.suffix.lower() == ".json"
    if options.verify:
        verdict = verify(read_replay(path), path, [named_mod(each) for each in options.mod])
        print(f"{path}: {verdict}")
        return 1 if verdict.differing else 0
    if options.mod:
        raise UserError("--mod goes with --verify. Watching a replay runs no mod, and needs none")
    from game.screens.replays.opening import inspect_incident, watch  # so that --verify needs no graphics

    (inspect_incident if is_incident else watch)(path)
    return 0
