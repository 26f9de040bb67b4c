"""2D drawing in one batch. Coordinates are from the top left, in units of 1/720 of the view's height."""

import math
import struct
from collections.abc import Callable, Hashable
from enum import Enum
from typing import Any, TypeVarTuple

import numpy as np

from components.view import Ink
from systems.render.overlay.atlas import Atlas, Sprite
from systems.render.overlay.typeset import TextLayout, set_line
from systems.render.pipeline.gl import Drawable, Gpu, refill

WHITE: Ink = (1.0, 0.98, 0.95, 1.0)
GREY: Ink = (0.72, 0.75, 0.8, 1.0)
BLACK: Ink = (0.05, 0.055, 0.08, 1.0)
GLASS: Ink = (0.05, 0.055, 0.08, 0.66)
FAINT: Ink = (1.0, 1.0, 1.0, 0.18)
AMBER: Ink = (1.0, 0.76, 0.14, 1.0)
RED: Ink = (0.98, 0.24, 0.18, 1.0)
CYAN: Ink = (0.25, 0.82, 1.0, 1.0)
GREEN: Ink = (0.42, 0.92, 0.45, 1.0)

UNITS_HIGH, LEAST_UNITS_WIDE = 720, 960
SLANT = 0.125  # the font's own
SWEEP_DEG = 128  # of a round bar, either side of the top
CAP_MIDDLE = 0.65  # of the font size, down from a glyph's top
QUAD = struct.Struct("14f")
QUAD_LAYOUT = {"box": 4, "detail": 4, "colour": 4, "style": 2}
PICTURE, PANEL, RING = 0.0, 1.0, 2.0
MOST_REMEMBERED = 1500  # cached texts and `repeat` calls
LARGEST_STENCIL = 1350  # pixels across, so that a whole page fits in the atlas at 4K

Args = TypeVarTuple("Args")


class Align(Enum):
    LEFT = 0.0
    CENTRE = 0.5
    RIGHT = 1.0


class Fade(Enum):
    LEFT, RIGHT, UP, DOWN = (-1, 0), (1, 0), (0, -1), (0, 1)


def faded(ink: Ink, opacity: float) -> Ink:
    return ink[0], ink[1], ink[2], ink[3] * opacity


class Canvas:
    def __init__(self, gpu: Gpu, atlas: Atlas) -> None:
        self.atlas, atlas.before_clearing = atlas, self.end
        self.scale = 1.0  # pixels per unit
        self.width = self.height = 0.0
        self._gpu, self._program, self._stream = gpu, gpu.program("canvas", "canvas"), gpu.stream()
        self._array = gpu.quads(self._program, (self._stream, QUAD_LAYOUT))
        self._viewport = (0, 0, 1, 1)
        self._quads: list[bytes] = []
        self._photos: list[tuple[Any, bytes]] = []  # a texture, and its quad
        self._photo_array: Drawable | None = None
        self._remembered: dict[tuple[object, ...], tuple[bytes, float]] = {}  # quads, and a text's width
        self._kept: dict[Hashable, tuple[object, bytes]] = {}
        self._lines: dict[tuple[object, ...], TextLayout] = {}

    def begin(self, viewport: tuple[int, int, int, int], zoom: float = 1.0) -> None:
        self._viewport = viewport
        self.scale = zoom * min(viewport[3] / UNITS_HIGH, viewport[2] / LEAST_UNITS_WIDE)
        self.width, self.height = viewport[2] / self.scale, viewport[3] / self.scale
        if len(self._remembered) > MOST_REMEMBERED:
            self._remembered.clear()

    def end(self, opacity: float = 1.0, shift: float = 0.0) -> None:
        """Draw the batch, which may be faded and moved to the right as a whole."""
        batch = b"".join(self._quads)
        self._quads.clear()
        if batch:
            self._gpu.overlay()
            self._gpu.context.viewport = self._viewport
            placing = {"screen": self._viewport[2:], "opacity": opacity, "shift": round(shift * self.scale)}
            self._program.set(atlas=0, **placing)
            self.atlas.texture.use(0)
            refill(self._stream, batch)
            self._array.render(instances=len(batch) // QUAD.size)
            if self._photos:
                self._draw_photos(placing)

    def photo(self, texture: Any, x: float, y: float, width: float, height: float) -> None:
        """A picture in colour, with premultiplied opacity. It goes on top of the rest of the batch."""
        k = self.scale
        self._photos.append(
            (texture, QUAD.pack(x * k, y * k, width * k, height * k, 0, 0, 0, 0, 1, 1, 1, 1, PANEL, 0))
        )

    def repeat(self, draw: Callable[["Canvas", *Args], None], *args: *Args) -> None:
        """`draw(canvas, *args)`, cached by its arguments, so it must depend on nothing else."""
        key = (draw, args, self.scale, self.width, self.height, self.atlas.generation)
        if (known := self._remembered.get(key)) is not None:
            self._quads.append(known[0])
            return
        first = len(self._quads)
        draw(self, *args)
        self._remembered[key] = b"".join(self._quads[first:]), 0.0

    def keep(self, name: Hashable, version: Hashable, draw: Callable[[], None]) -> None:
        """Show what `draw` drew last under this name, unless the version is new."""
        key = version, self.scale, self.width, self.height, self.atlas.generation
        if (kept := self._kept.get(name)) is not None and kept[0] == key:
            self._quads.append(kept[1])
            return
        first = len(self._quads)
        draw()
        self._kept[name] = key, b"".join(self._quads[first:])

    def panel(self, x: float, y: float, width: float, height: float, ink: Ink, slant: float = SLANT) -> None:
        k = self.scale
        self._quads.append(QUAD.pack(x * k, y * k, width * k, height * k, 0, 0, 0, 0, *ink, PANEL, slant))

    def wash(self, x: float, y: float, width: float, height: float, ink: Ink, towards: Fade) -> None:
        """An upright panel that fades to nothing at one edge."""
        k = self.scale
        self._quads.append(
            QUAD.pack(x * k, y * k, width * k, height * k, *towards.value, 0, 0, *ink, PANEL, 0)
        )

    def bar(self, x: float, y: float, width: float, height: float, share: float, ink: Ink) -> None:
        self.panel(x, y, width, height, FAINT)
        if share > 0.0:
            self.panel(x, y, width * share, height, ink)

    def round_bar(self, x: float, y: float, radius: float, thickness: float, share: float, ink: Ink) -> None:
        self.arc(x, y, radius, thickness, (-SWEEP_DEG, SWEEP_DEG), FAINT)
        self.arc(x, y, radius, thickness, (-SWEEP_DEG, SWEEP_DEG * (2 * share - 1)), ink)

    def arc(
        self, x: float, y: float, radius: float, thickness: float, degrees: tuple[float, float], ink: Ink
    ) -> None:
        """Angles run clockwise from the top, within ±180°."""
        if degrees[1] > degrees[0]:
            k, (first, last) = self.scale, map(math.radians, degrees)
            box = ((x - radius) * k, (y - radius) * k, 2 * radius * k, 2 * radius * k)
            self._quads.append(QUAD.pack(*box, thickness * k, first, last, 0, *ink, RING, 0))

    def disc(self, x: float, y: float, radius: float, ink: Ink) -> None:
        self.ring(x, y, radius, 2 * radius, ink)

    def ring(self, x: float, y: float, radius: float, thickness: float, ink: Ink) -> None:
        k = self.scale
        box = (x - radius) * k, (y - radius) * k, 2 * radius * k, 2 * radius * k
        self._quads.append(QUAD.pack(*box, thickness * k, -math.tau, math.tau, 0, *ink, RING, 0))

    def stencil(
        self, key: Hashable, x: float, y: float, width: float, ink: Ink, draw: Callable[[float], np.ndarray]
    ) -> None:
        """The shape known as `key`. The first time, `draw` is given the pixels per unit to make it at."""
        scale = min(self.scale, LARGEST_STENCIL / width)
        sprite = self.atlas.sprite((key, width, scale), lambda: draw(scale))
        self._quads.append(_picture(sprite, x * self.scale, y * self.scale, ink, self.scale / scale))

    def text(
        self,
        text: str,
        x: float,
        y: float,
        size: float,
        ink: Ink = WHITE,
        align: Align = Align.LEFT,
        room: float = math.inf,
    ) -> float:
        """Write with the capitals centred on `y`, no wider than `room`, and return the width."""
        key = (text, x, y, size, ink, align, room, self.scale, self.atlas.generation)
        if key not in self._remembered:
            line = self._line(text, size, room)
            left, top = x * self.scale - line.width * align.value, y * self.scale - line.pixels * CAP_MIDDLE
            quads = b"".join([_picture(sprite, left + dx, top + dy, ink) for sprite, dx, dy in line.pieces])
            self._remembered[key] = quads, line.width / self.scale
        quads, width = self._remembered[key]
        self._quads.append(quads)
        return width

    def shout(
        self,
        text: str,
        x: float,
        y: float,
        size: float,
        ink: Ink = WHITE,
        align: Align = Align.CENTRE,
        room: float = math.inf,
    ) -> float:
        """Text with a hard shadow, to be read against the scene."""
        drop = 1 + size / 30
        self.text(text, x + drop, y + drop, size, faded(BLACK, 0.7 * ink[3]), align, room)
        return self.text(text, x, y, size, ink, align, room)

    def measure(self, text: str, size: float) -> float:
        return self._line(text, size, math.inf).width / self.scale

    def _line(self, text: str, size: float, room: float) -> TextLayout:
        """Kept apart from its place and colour, so that text which moves or fades is not set again."""
        key = (text, size, room, self.scale, self.atlas.generation)
        if key not in self._lines:
            if len(self._lines) > MOST_REMEMBERED:
                self._lines.clear()
            self._lines[key] = set_line(self.atlas, text, self._pixels(size), room * self.scale)
            if self.atlas.generation != key[-1]:  # it filled up part of the way through
                self._lines[key] = set_line(self.atlas, text, self._pixels(size), room * self.scale)
        return self._lines[key]

    def _draw_photos(self, placing: dict[str, Any]) -> None:
        program = self._gpu.program("canvas", "photo")
        self._photo_array = self._photo_array or self._gpu.quads(program, (self._stream, QUAD_LAYOUT))
        program.set(**placing)
        for texture, quad in self._photos:
            texture.use(0)
            refill(self._stream, quad)
            self._photo_array.render()
        self._photos.clear()

    def _pixels(self, size: float) -> int:
        return max(round(size * self.scale), 4)


def _picture(sprite: Sprite, x: float, y: float, ink: Ink, zoom: float = 1.0) -> bytes:
    corner = round(x) + sprite.left * zoom, round(y) + sprite.top * zoom
    size = sprite.width * zoom, sprite.height * zoom
    return QUAD.pack(*corner, *size, sprite.x, sprite.y, 1 / zoom, 0, *ink, PICTURE, 0)
