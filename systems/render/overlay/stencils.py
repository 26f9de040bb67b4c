"""Smooth shapes for the atlas, drawn large and averaged down. Points and sizes are in the canvas's units."""

from collections.abc import Callable, Iterable

import numpy as np
import pygame
from numpy.typing import ArrayLike

from components.track import Floats

OVERSAMPLE = 3


def stroke(points: Floats, width: float, size: tuple[float, float], scale: float) -> np.ndarray:
    """A round pen along the points."""

    def paint(surface: pygame.Surface, k: float) -> None:
        along = np.concatenate([[0.0], np.cumsum(np.linalg.norm(np.diff(points, axis=0), axis=1))])
        steps = np.arange(0.0, along[-1], width / 8)
        dabs = np.column_stack([np.interp(steps, along, axis) for axis in points.T])
        for point in np.unique(np.rint(dabs * k), axis=0).tolist():
            pygame.draw.circle(surface, "white", point, width * k / 2)

    return _smoothed(paint, size, scale)


def lines(polylines: Iterable[Floats], width: float, size: tuple[float, float], scale: float) -> np.ndarray:
    """Like `stroke`, but quick enough for a town's streets. They may run off the edge."""

    def paint(surface: pygame.Surface, k: float) -> None:
        for line in polylines:
            if (line.max(axis=0) > 0).all() and (line.min(axis=0) < size).all():
                points = (line * k).clip(-1e6, 1e6).tolist()
                pygame.draw.lines(surface, "white", False, points, max(round(width * k), 1))
                for point in points if width > 2 else ():
                    pygame.draw.circle(surface, "white", point, width * k / 2)

    return _smoothed(paint, size, scale)


def fill(polygons: Iterable[ArrayLike], size: tuple[float, float], scale: float) -> np.ndarray:
    def paint(surface: pygame.Surface, k: float) -> None:
        for polygon in polygons:
            pygame.draw.polygon(surface, "white", (np.asarray(polygon) * k).tolist())

    return _smoothed(paint, size, scale)


def _smoothed(
    paint: Callable[[pygame.Surface, float], None], size: tuple[float, float], scale: float
) -> np.ndarray:
    width, height = (max(round(side * scale), 1) for side in size)
    surface = pygame.Surface((width * OVERSAMPLE, height * OVERSAMPLE))
    paint(surface, scale * OVERSAMPLE)
    return np.asarray(pygame.surfarray.array_red(pygame.transform.smoothscale(surface, (width, height))).T)
