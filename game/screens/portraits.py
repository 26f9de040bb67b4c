"""Riders' portraits, taken as they are first shown."""

from dataclasses import replace
from typing import Any

from components.view import ViewRules
from game.base import tuning
from game.desktop.renderer import Renderer
from game.ui.pointer import Box
from systems.render.hud.style import inks_of
from systems.render.models.bike.weapons import model_of
from systems.render.overlay.canvas import Canvas, Fade, faded
from systems.render.pipeline.gl import Shaders
from systems.render.riders.portraits import Portraits

BACKDROP = (0.24, 0.27, 0.36, 1.0)
OVERSAMPLING, MOST_PIXELS = 2, 1400


class PortraitShelf:
    def __init__(self, renderer: Renderer) -> None:
        shaders = Shaders(renderer.gpu, replace(renderer.quality, per_pixel=True, finish="none"))
        self._studio = Portraits(shaders, renderer.canvas.atlas.lettering)
        self._view = tuning.load("view", ViewRules)
        self._taken: dict[tuple[int, bool], Any] = {}  # by livery, and whether it is the large one
        self._may_take = True

    def begin_frame(self) -> None:
        """At most one portrait is taken in a frame, so that a page opens at once."""
        self._may_take = True

    def draw(self, canvas: Canvas, livery: int, weapon: str, box: Box, is_large: bool = False) -> None:
        main, trim = inks_of(self._view, livery)
        canvas.panel(*box, BACKDROP, slant=0.0)
        canvas.wash(*box, faded(main, 0.55), Fade.DOWN)
        canvas.panel(box.x + box.width * 0.62, box.y, box.width * 0.2, box.height, faded(trim, 0.3))
        scale = min(canvas.scale * OVERSAMPLING, MOST_PIXELS / box.width)
        size = max(round(box.width * scale), 1), max(round(box.height * scale), 1)
        portrait = self._taken.get((livery, is_large))
        if self._may_take and (portrait is None or portrait.size != size):
            colours = self._view.liveries[livery % len(self._view.liveries)]
            portrait = self._taken[livery, is_large] = self._studio.take(colours, model_of(weapon), size)
            self._may_take = False
        if portrait is not None:
            canvas.photo(portrait, *box)
