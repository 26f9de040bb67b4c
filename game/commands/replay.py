"""`rampage replay`."""

from argparse import Namespace

from game.commands.options import named_mod
from game.errors import UserError
from game.replay.file import read_replay
from game.replay.verify import verify


def run(options: Namespace) -> int:
    if not options.verify:
        raise UserError("watching needs the screens, which are not there yet. Use --verify")
    verdict = verify(read_replay(options.file), options.file, [named_mod(each) for each in options.mod])
    print(f"{options.file}: {verdict}")
    return 1 if verdict.differing else 0
