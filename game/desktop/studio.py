"""Pictures of a race, with no display."""

import pygame

from components.clock import TICK_S
from game.desktop.renderer import Renderer
from systems.render.pipeline.gl import Gpu
from systems.schedule import Schedule
from systems.world import World

TICKS_PER_FRAME = 4


class Studio:
    def __init__(self, gpu: Gpu, size: tuple[int, int], quality: str | None) -> None:
        self._film = gpu.context.simple_framebuffer(size)
        self.view = Renderer(gpu, self._film, size, quality)

    def run_until(self, app: Schedule, world: World, tick: int) -> None:
        """Frames run but draw nothing, so cameras, poses and the HUD arrive as they would in a window."""
        self.view.target.drawing = False
        while world.tick < tick:
            app.tick(world)
            if world.tick % TICKS_PER_FRAME == 0:
                app.frame(world, TICKS_PER_FRAME * TICK_S)

    def picture(self, app: Schedule, world: World) -> pygame.Surface:
        self.view.target.drawing = True
        app.frame(world, world.tick % TICKS_PER_FRAME * TICK_S)
        return self.develop()

    def develop(self) -> pygame.Surface:
        """Whatever has been drawn so far."""
        return pygame.image.frombytes(self._film.read(), self.view.target.size, "RGB", flipped=True)
