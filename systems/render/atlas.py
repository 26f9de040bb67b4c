"""Glyphs and small pictures, drawn once at their exact size into one texture."""

import io
from collections.abc import Callable, Hashable
from typing import NamedTuple

import numpy as np
import pygame

from systems.render.gl import Gpu

SIZE = 4096
GUTTER = 2


class Sprite(NamedTuple):
    x: int
    y: int
    width: int
    height: int


class Atlas:
    def __init__(self, gpu: Gpu, font_file: bytes) -> None:
        pygame.font.init()
        self.texture = gpu.context.texture((SIZE, SIZE), 1)
        self.generation = 0  # sprites from an earlier one are gone
        self._font_file = font_file
        self._fonts: dict[int, pygame.font.Font] = {}
        self._sprites: dict[Hashable, Sprite] = {}
        self._x = self._y = self._row_height = 0

    def font(self, pixels: int) -> pygame.font.Font:
        if pixels not in self._fonts:
            self._fonts[pixels] = pygame.font.Font(io.BytesIO(self._font_file), pixels)
        return self._fonts[pixels]

    def glyph(self, character: str, pixels: int) -> Sprite:
        # The spaces make room for an italic's overhang on both sides.
        return self.sprite((character, pixels), lambda: self._coverage(f" {character} ", pixels))

    def lettering(self, word: str) -> np.ndarray:
        """A word as rows of booleans, cropped to its ink."""
        ink = self._coverage(f" {''.join(filter(str.isprintable, word))} ", 72) > 127
        if not ink.any():
            return np.zeros((1, 1), dtype=bool)
        rows, columns = np.nonzero(ink)
        return np.asarray(ink[rows.min() : rows.max() + 1, columns.min() : columns.max() + 1])

    def sprite(self, key: Hashable, draw: Callable[[], np.ndarray]) -> Sprite:
        """The picture known as `key`. The first time, `draw` gives its rows of coverage, 0 to 255."""
        if key not in self._sprites:
            pixels = np.pad(draw()[: SIZE // 2, : SIZE // 2], GUTTER).astype("u1")
            height, width = pixels.shape
            if self._x + width > SIZE:
                self._x, self._y, self._row_height = 0, self._y + self._row_height, 0
            if self._y + height > SIZE:
                self.clear()
            self.texture.write(pixels.tobytes(), viewport=(self._x, self._y, width, height))
            self._sprites[key] = Sprite(
                self._x + GUTTER, self._y + GUTTER, width - 2 * GUTTER, height - 2 * GUTTER
            )
            self._x, self._row_height = self._x + width, max(self._row_height, height)
        return self._sprites[key]

    def clear(self) -> None:
        self.generation += 1
        self._sprites.clear()
        self._fonts.clear()
        self._x = self._y = self._row_height = 0

    def _coverage(self, text: str, pixels: int) -> np.ndarray:
        return np.asarray(pygame.surfarray.array_alpha(self.font(pixels).render(text, True, "white")).T)
