"""What mods draw: lines in the scene, and marks over the HUD."""

from collections.abc import Sequence
from functools import partial

import numpy as np
from pyglm.glm import dvec3

from components.art import Art, Dot, Line, Plate, Sketch, Text
from components.controls import Player
from components.view import Camera, Hud
from systems.arrays import unit
from systems.render.effects.sprites import STRIP, Sprites
from systems.render.hud.renderer import zoom_of
from systems.render.overlay.canvas import Align, Canvas
from systems.render.pipeline.lens import Lens
from systems.render.pipeline.target import Target, pixels_of
from systems.world import World

THINNEST = 0.0012  # of a line's distance: about a pixel either side, so that far ones do not break up


class Sketches:
    def __init__(self, canvas: Canvas, target: Target, bikes: Sequence[int]) -> None:
        """Each view is for one of the `bikes`, whoever its camera has turned to watch."""
        self._canvas, self._target, self._bikes = canvas, target, bikes

    def gather(self, world: World, dt: float) -> None:
        """Before the scene, which draws the lines."""
        for _, art in world.query(Art):
            art.sketches = {}
            for view, (entity, camera, hud) in enumerate(world.query(Camera, Hud)):
                if art.painters and self._target.drawing:
                    self._canvas.begin(pixels_of(camera, self._target.size), zoom_of(hud))
                    bike = self._bikes[view % len(self._bikes)]
                    sketch = Sketch(bike, self._canvas.width, self._canvas.height)
                    if art.label_of is not None:
                        sketch.label_of = partial(art.label_of, world.get(bike, Player).seat)
                    for paint in art.painters:
                        paint(sketch)
                    art.sketches[entity] = sketch

    def draw(self, world: World, dt: float) -> None:
        for _, art in world.query(Art):
            for entity, sketch in art.sketches.items():
                lens = Lens(world.get(entity, Camera), self._target.size)
                hud = world.get(entity, Hud)
                self._canvas.begin(lens.viewport, zoom_of(hud))
                for mark in sketch.marks:
                    # What is in the world stays when the HUD goes, as it does for the inspector.
                    if hud.visible or (isinstance(mark, Text) and isinstance(mark.at, dvec3)):
                        _draw_mark(self._canvas, lens, mark)
                self._canvas.end()


def _draw_mark(canvas: Canvas, lens: Lens, mark: Text | Plate | Dot) -> None:
    match mark:
        case Text(text, at, size, ink, align):
            if not isinstance(at, dvec3):
                canvas.shout(text, *at, size, ink, Align[align.upper()])
            elif (spot := lens.on_screen(at)) and all(-0.5 < share < 1.5 for share in spot):
                canvas.shout(text, spot[0] * canvas.width, spot[1] * canvas.height, size, ink)
        case Plate(box, ink, None):
            canvas.panel(*box, ink)
        case Plate(box, ink, share) if share is not None:
            canvas.bar(*box, share, ink)
        case Dot(x, y, radius, ink):
            canvas.disc(x, y, radius, ink)


def draw_lines(sprites: Sprites, world: World, camera: int) -> None:
    """As strips that face the eye."""
    lines: list[Line] = [
        line for _, art in world.query(Art) if camera in art.sketches for line in art.sketches[camera].lines
    ]
    if lines:
        rows = np.array([(*line.start, *line.end, line.width_m, *line.ink) for line in lines])
        middles, along = (rows[:, :3] + rows[:, 3:6]) / 2, (rows[:, 3:6] - rows[:, :3]) / 2
        away = middles - np.array(sprites.lens.eye)
        half_m = np.maximum(rows[:, 6] / 2, np.linalg.norm(away, axis=1) * THINNEST)
        inks = np.column_stack([rows[:, 7:10] * rows[:, 10:], rows[:, 10]])
        sprites.quads(middles, along, unit(np.cross(along, away)) * half_m[:, None], inks, STRIP)
