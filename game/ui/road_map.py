"""One road of a map, among the others."""

from collections.abc import Hashable, Sequence

import numpy as np

from components.track import Floats
from game.ui.pointer import Box
from systems.render.overlay import stencils
from systems.render.overlay.canvas import AMBER, BLACK, RED, WHITE, Canvas, faded

FILLED, LEAST_ACROSS_M = 0.74, 900.0
PEN, THIN_PEN = 5.0, 1.6


def draw_road_map(canvas: Canvas, box: Box, key: Hashable, road: Floats, others: Sequence[Floats]) -> None:
    """North is up. Lines are in metres east and north, and `key` tells one picture from another."""
    low, high, size = road.min(axis=0), road.max(axis=0), np.array(box[2:])
    per_metre = float((size * FILLED / np.maximum(high - low, LEAST_ACROSS_M)).min())

    def placed(line: Floats) -> Floats:
        return np.asarray((line - (low + high) / 2) * (per_metre, -per_metre) + size / 2)

    for lines, pen, ink in (others, THIN_PEN, faded(WHITE, 0.32)), ([road], PEN, AMBER):

        def draw(scale: float, lines: Sequence[Floats] = lines, pen: float = pen) -> np.ndarray:
            return stencils.lines(map(placed, lines), pen, (box.width, box.height), scale)

        canvas.stencil((key, pen, box.height), *box[:3], ink, draw)
    x, y = placed(road[:1])[0].tolist()
    for radius, ink in (9, BLACK), (6.5, RED):
        canvas.disc(box.x + x, box.y + y, radius, ink)
