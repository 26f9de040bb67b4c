"""`rampage race`: straight to the grid."""

from argparse import Namespace
from dataclasses import replace

from game.commands.options import race_setup
from game.window import open_window


def run(options: Namespace) -> int:
    setup = replace(
        race_setup(options), players=1, autopilot=options.autopilot, brake_assist=not options.no_brake_assist
    )
    with open_window(setup, options.size, options.quality, lambda app, world: None) as window:
        window.run()
    return 0
