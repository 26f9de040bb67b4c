"""`rampage shot`: a picture of a race, with a rival riding for the player."""

import io
import sys
from argparse import Namespace
from dataclasses import replace

import pygame

from components.clock import TICK_HZ, TICK_S
from game.commands.options import race_setup
from game.desktop.graphics import headless_gpu
from game.desktop.view import View
from game.errors import UserError
from game.files import write_atomically
from game.mods import mods_of
from game.race import start_race
from systems.render.pipeline.gl import Gpu
from systems.schedule import App
from systems.world import World

TICKS_PER_FRAME = 4


class Studio:
    """Takes pictures of a race, with no display."""

    def __init__(self, gpu: Gpu, size: tuple[int, int], quality: str | None) -> None:
        self._film = gpu.context.simple_framebuffer(size)
        self.view = View(gpu, self._film, size, quality)

    def run_until(self, app: App, world: World, tick: int) -> None:
        """Frames run but draw nothing, so cameras, poses and the HUD arrive as they would in a window."""
        self.view.target.drawing = False
        while world.tick < tick:
            app.tick(world)
            if world.tick % TICKS_PER_FRAME == 0:
                app.frame(world, TICKS_PER_FRAME * TICK_S)

    def picture(self, app: App, world: World) -> pygame.Surface:
        self.view.target.drawing = True
        app.frame(world, world.tick % TICKS_PER_FRAME * TICK_S)
        return self.develop()

    def develop(self) -> pygame.Surface:
        """Whatever has been drawn so far."""
        return pygame.image.frombytes(self._film.read(), self.view.target.size, "RGB", flipped=True)


def run(options: Namespace) -> int:
    if options.output.suffix.lower() != ".png":
        raise UserError(f"{options.output}: the picture is a PNG, so its name must end in .png")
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
    try:
        write_atomically(options.output, png.getvalue())
    except OSError as error:
        raise UserError(f"{options.output}: cannot be written: {error.strerror}") from None
    for failure in (failures := mods_of(app).failures):
        print(f"rampage: {failure}", file=sys.stderr)
    return 1 if failures else 0
