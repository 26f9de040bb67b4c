"""Pictures of a race, with no display."""

import pygame

from components.clock import TICK_S
from game.desktop.race_view import RaceView
from game.desktop.renderer import Renderer
from game.session.session import Session
from systems.render.pipeline.gl import Gpu

TICKS_PER_FRAME = 4


class Studio:
    def __init__(self, gpu: Gpu, size: tuple[int, int], quality: str | None) -> None:
        self._framebuffer = gpu.context.simple_framebuffer(size)
        self.renderer = Renderer(gpu, self._framebuffer, size, quality)

    def show(self, session: Session, mount: str = "chase", views: int = 0) -> RaceView:
        """With a view for each player, unless `views` says how many."""
        self.session, views = session, views or len(session.bikes)
        self.view = RaceView(
            self.renderer, session.schedule, session.world, session.advance, session.bikes[:views]
        )
        self.view.camera.mount = mount
        return self.view

    def run_until(self, tick: int) -> None:
        """Frames run but draw nothing, so cameras, poses and the HUD arrive as they would in a window."""
        self.renderer.target.drawing = False
        while self.session.world.tick < tick:
            self.session.tick()
            self.view.passed_s += TICK_S
            if self.session.world.tick % TICKS_PER_FRAME == 0:
                self.view.draw()

    def picture(self) -> pygame.Surface:
        self.renderer.target.drawing = True
        self.view.draw()
        return self.read_pixels()

    def read_pixels(self) -> pygame.Surface:
        size = self.renderer.target.size
        return pygame.image.frombytes(self._framebuffer.read(), size, "RGB", flipped=True)
