"""`rampage race`: straight to the grid."""

from argparse import Namespace
from dataclasses import replace

from game.commands.arguments.race_options import figures_of, race_setup
from game.desktop.window import open_window
from game.modes.quick import QuickRace
from game.saves.checkpoint import load_checkpoint
from game.saves.store import saved_mods
from game.screens.race.riding import RaceScreen

SWITCHES = ("brake_assist", "shake", "roll", "blur", "zoom")


def run(options: Namespace) -> int:
    with figures_of(saved_mods()):
        setup = race_setup(options)
    checkpoint = load_checkpoint(setup.track) if options.resume else None
    overrides: dict[str, object] = {name: False for name in SWITCHES if getattr(options, f"no_{name}")}
    if options.quality:
        overrides["quality"] = options.quality
    if options.size:
        overrides["fullscreen"] = False
    with open_window(options.size, overrides) as window:
        shell = window.shell
        mods = tuple(dict.fromkeys((*shell.settings.mods, *setup.mods)))
        setup = replace(
            setup, players=1, player_names=(shell.rider_name,), autopilot=options.autopilot, mods=mods
        )
        event = QuickRace(shell, options.track, checkpoint)
        event.keeps_checkpoints = True  # for --resume
        shell.push(RaceScreen(shell, event, setup))
        window.run(attended=not options.autopilot)
    return 0
