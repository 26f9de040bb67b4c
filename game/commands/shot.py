"""`rampage shot`: a picture of a race, with a rival riding for the player."""

import io
from argparse import Namespace
from dataclasses import replace

import pygame

from components.clock import TICK_HZ
from game.base.terminal import complain
from game.base.writing import write_or_explain
from game.commands.arguments.race_options import race_mode, race_setup
from game.desktop.graphics import headless_gpu
from game.desktop.studio import Studio
from game.session.session import Session


def run(options: Namespace) -> int:
    setup = replace(race_setup(options), players=1, autopilot=True)
    png = io.BytesIO()
    with headless_gpu() as gpu:
        studio = Studio(gpu, options.size, options.quality)
        studio.show(session := Session(setup, race_mode(options, setup.mods)), options.camera)
        tick = round(options.at * TICK_HZ)
        if options.inspector:
            from game.inspector.still import inspected_picture  # only it needs Dear ImGui

            picture = inspected_picture(studio, tick)
        else:
            studio.run_until(tick)
            picture = studio.picture()
        pygame.image.save(picture, png, "png")
    write_or_explain(options.output, png.getvalue())
    failures = session.mods.failures
    for trouble in *session.mods.clashes, *failures:
        complain(trouble)
    return 1 if failures else 0
