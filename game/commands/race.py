"""`rampage race`: straight to the grid."""

from argparse import Namespace
from dataclasses import replace

from components.view import Motion
from game.commands.options import race_setup
from game.saves.checkpoint import load_checkpoint
from game.saves.records import Records
from game.saves.writer import Writer
from game.window import open_window


def run(options: Namespace) -> int:
    setup = replace(
        race_setup(options), players=1, autopilot=options.autopilot, brake_assist=not options.no_brake_assist
    )
    checkpoint = load_checkpoint(setup.track) if options.resume else None
    motion = Motion(not options.no_shake, not options.no_roll, not options.no_blur, not options.no_zoom)
    with Writer() as writer:
        records = Records(writer, checkpoint)
        try:
            with open_window(setup, options.size, options.quality, motion, records.equip) as window:
                window.run()
        finally:
            records.flush()
    return 0
