"""A sheet to draw diagrams on, with no display. It is drawn large and averaged down for smooth edges."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np
import pygame
from numpy.typing import ArrayLike

from components.track import Floats
from game.base.paths import FONT, bundled

Colour = tuple[int, int, int]
Points = Floats | Sequence[Floats | tuple[float, float]]

LABEL_SIZE = 16
OVERSAMPLE = 3
CORNER = 12


class Sheet:
    def __init__(self, size: tuple[int, int], paper: Colour) -> None:
        pygame.font.init()
        self._size, self._surface = size, pygame.Surface(_large(size), depth=32)
        self._surface.fill(paper)
        self._fonts: dict[int, pygame.font.Font] = {}
        self._written: list[pygame.Rect] = []

    def panel(self, box: pygame.Rect, colour: Colour) -> None:
        pygame.draw.rect(self._surface, colour, _large(tuple(box)), border_radius=CORNER * OVERSAMPLE)

    def line(self, spots: Points, colour: Colour, width: float) -> None:
        """With round ends and joints."""
        points, pixels = _large(np.array(spots)), width * OVERSAMPLE
        for start, end in pairwise(points):
            across = (pygame.Vector2(end) - start).rotate(90)
            if across.length() > 0.01:
                across.scale_to_length(pixels / 2 - 0.5)
                corners = [start + across, end + across, end - across, start - across]
                pygame.draw.polygon(self._surface, colour, corners)
        for point in points:
            pygame.draw.circle(self._surface, colour, point, pixels / 2)

    def polygon(self, spots: Points, colour: Colour) -> None:
        pygame.draw.polygon(self._surface, colour, _large(np.array(spots)))

    def ring(self, centre: ArrayLike, radius: float, colour: Colour) -> None:
        pygame.draw.circle(self._surface, colour, _large(centre), radius * OVERSAMPLE, 3 * OVERSAMPLE)

    def text(
        self,
        words: str,
        at: ArrayLike,
        size: int,
        colour: Colour,
        anchor: str = "center",
        most_width: int = 9999,
    ) -> None:
        """`anchor` names the point of a `pygame.Rect` that goes there. Words that are too wide are shrunk."""
        if size not in self._fonts:
            self._fonts[size] = pygame.font.Font(bundled("data") / FONT, size * OVERSAMPLE)
        if not self._fonts[size].size(words)[0]:  # pygame refuses to draw nothing
            return
        picture = self._fonts[size].render(words, True, colour)
        if picture.width > most_width * OVERSAMPLE:
            picture = pygame.transform.smoothscale_by(picture, most_width * OVERSAMPLE / picture.width)
        self._written.append(self._surface.blit(picture, picture.get_rect(**{anchor: _large(at)})))

    def label(self, words: str, at: ArrayLike, colour: Colour, anchor: str) -> None:
        """Moved up or down, if other words are there."""
        for lines in 0, -1, 1, -2, 2:
            spot = np.add(at, (0, lines * (LABEL_SIZE + 4)))
            room = pygame.Rect((0, 0), _large((len(words) * LABEL_SIZE / 2, LABEL_SIZE / 2)))
            if room.move_to(**{anchor: _large(spot)}).collidelist(self._written) < 0:
                self.text(words, spot, LABEL_SIZE, colour, anchor)
                return

    def finished(self) -> pygame.Surface:
        return pygame.transform.smoothscale(self._surface, self._size)


def round_step(least: float) -> float:
    """The first of 1, 2, 5, 10, 20 and so on that is at least this."""
    power = 10.0 ** math.floor(math.log10(least))
    return next(each * power for each in (1, 2, 5, 10) if each * power >= least)


def _large(figures: ArrayLike) -> Any:
    return np.multiply(figures, OVERSAMPLE).tolist()
