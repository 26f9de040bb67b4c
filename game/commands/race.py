"""`rampage race`: straight to the grid."""

from argparse import Namespace
from dataclasses import replace

from game.commands.arguments.race_options import figures_of, race_mode, race_setup, view_overrides
from game.modes.players import player_name
from game.modes.quick import QuickRace
from game.saves.checkpoint import load_checkpoint
from game.saves.store import saved_mods
from game.screens.loader import RaceEntry
from game.screens.routes import open_game

SWITCHES = ("brake_assist", "closing_assist", "shake", "roll", "blur", "zoom")


def run(options: Namespace) -> int:
    with figures_of(saved_mods()):
        setup = replace(race_setup(options), players=1, autopilot=options.autopilot)
    mode = race_mode(options, (*saved_mods(), *setup.mods))
    resume = load_checkpoint(setup.track).resume if options.resume else None
    switched_off = {name: False for name in SWITCHES if getattr(options, f"no_{name}")}
    with open_game(options.size, **switched_off, **view_overrides(options)) as game:
        mods = tuple(dict.fromkeys((*game.store.settings.mods, *setup.mods)))
        setup = replace(setup, player_names=(player_name(game.store),), mods=mods, resume=resume)
        game.stack.push(
            game.race_screen(RaceEntry(mode or QuickRace(keeps_checkpoints=True), setup, options.track))
        )
        game.run(attended=not options.autopilot)
    return 0
