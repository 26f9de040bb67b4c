"""Glyphs and small pictures, drawn once at their exact size into one texture."""

from collections.abc import Callable, Hashable
from typing import NamedTuple

import numpy as np
import pygame

from systems.render.overlay.fonts import Fonts
from systems.render.pipeline.gl import Gpu

SIZES = (2048, 4096)  # pixels across: at first, and once that has filled up
GUTTER = 2


class Sprite(NamedTuple):
    x: int
    y: int
    width: int
    height: int
    left: int  # how much blank was trimmed from those sides of the picture, since blank costs as much as ink
    top: int


class Atlas:
    def __init__(self, gpu: Gpu, font_file: bytes) -> None:
        self.fonts = Fonts(font_file)
        self._gpu, self.size = gpu, SIZES[0]
        self.texture = gpu.context.texture((self.size, self.size), 1)
        self.generation = 0  # sprites from an earlier one are gone
        self.before_clearing: Callable[[], None] = lambda: None  # a last chance to draw with what is there
        self._sprites: dict[Hashable, Sprite] = {}
        self._x = self._y = self._row_height = 0

    def glyph(self, character: str, pixels: int) -> Sprite:
        # The spaces make room for an italic's overhang on both sides.
        return self.sprite((character, pixels), lambda: _coverage(f" {character} ", self.fonts.own(pixels)))

    def phrase(self, text: str, font: pygame.font.Font) -> Sprite:
        """In one piece, so that letters which join can."""
        return self.sprite((text, font), lambda: _coverage(text, font))

    def lettering(self, word: str) -> np.ndarray:
        """A word as rows of booleans, cropped to its ink."""
        return _trimmed(_coverage(f" {''.join(filter(str.isprintable, word))} ", self.fonts.own(72)) > 127)[0]

    def sprite(self, key: Hashable, draw: Callable[[], np.ndarray]) -> Sprite:
        """The picture known as `key`. The first time, `draw` gives its rows of coverage, 0 to 255."""
        if key not in self._sprites:
            ink, left, top = _trimmed(draw()[: SIZES[-1] // 2, : SIZES[-1] // 2])
            pixels = np.pad(ink, GUTTER).astype("u1")
            height, width = pixels.shape
            if self._x + width > self.size:
                self._x, self._y, self._row_height = 0, self._y + self._row_height, 0
            if max(self._y + height, width) > self.size:
                self.before_clearing()
                self.clear()
                if self.size < SIZES[-1]:
                    self.size = SIZES[-1]
                    self.texture = self._gpu.context.texture((self.size, self.size), 1)
            self.texture.write(pixels.tobytes(), viewport=(self._x, self._y, width, height))
            self._sprites[key] = Sprite(
                self._x + GUTTER, self._y + GUTTER, ink.shape[1], ink.shape[0], left, top
            )
            self._x, self._row_height = self._x + width, max(self._row_height, height)
        return self._sprites[key]

    def clear(self) -> None:
        self.generation += 1
        self._sprites.clear()
        self.fonts.forget_sizes()
        self._x = self._y = self._row_height = 0


def _trimmed(picture: np.ndarray) -> tuple[np.ndarray, int, int]:
    """With the column and row at which it starts. A blank picture keeps one pixel."""
    columns, rows = (np.flatnonzero(picture.any(axis=axis)).tolist() or [0] for axis in (0, 1))
    return picture[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1], columns[0], rows[0]


def _coverage(text: str, font: pygame.font.Font) -> np.ndarray:
    if not (text.startswith(" ") or font.size(text)[0]):  # SDL refuses to draw what has no width
        return np.zeros((1, 1))
    return np.asarray(pygame.surfarray.pixels_alpha(font.render(text, True, "white")).T)
