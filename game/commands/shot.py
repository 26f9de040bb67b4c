"""`rampage shot`: a picture of a race, with a rival riding for the player."""

import io
import sys
from argparse import Namespace
from dataclasses import replace

import pygame

from components.clock import TICK_HZ
from game.base.files import write_or_explain
from game.commands.arguments.race_options import race_setup
from game.desktop.graphics import headless_gpu
from game.desktop.studio import Studio
from game.mods import mods_of
from game.race.assembly import start_race


def run(options: Namespace) -> int:
    setup = replace(race_setup(options), players=1, autopilot=True)
    png = io.BytesIO()
    with headless_gpu() as gpu:
        studio = Studio(gpu, options.size, options.quality)
        app, world = start_race(setup)
        studio.view.show(app, world, options.camera)
        tick = round(options.at * TICK_HZ)
        if options.inspector:
            from game.inspector.still import inspected_picture  # only it needs Dear ImGui

            picture = inspected_picture(gpu, studio, setup, app, world, tick)
        else:
            studio.run_until(app, world, tick)
            picture = studio.picture(app, world)
        pygame.image.save(picture, png, "png")
    write_or_explain(options.output, png.getvalue())
    for failure in (failures := mods_of(app).failures):
        print(f"rampage: {failure}", file=sys.stderr)
    return 1 if failures else 0
