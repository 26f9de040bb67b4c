"""`rampage replay`."""

from argparse import Namespace

from game.base.errors import UserError
from game.base.terminal import say
from game.mods import offer_figures
from game.mods.catalogue import named_mod
from game.replay.file import read_replay
from game.saves.store import saved_mods
from game.session.headless.verify import verify


def run(options: Namespace) -> int:
    path = options.file
    if options.verify:
        verdict = verify(read_replay(path), path, [named_mod(each) for each in options.mod])
        say(f"{path}: {verdict}")
        return 1 if verdict.differing else 0
    if options.mod:
        raise UserError("--mod goes with --verify. Watching a replay runs no mod, and needs none")
    from game.commands.watch import inspect_incident, watch  # so that --verify needs no graphics

    if path.suffix.lower() == ".json":
        offer_figures(saved_mods())  # an incident's track is loaded afresh, and may have a mod's theme
        inspect_incident(path)
    else:
        watch(path)
    return 0
