"""Small pictures of the kick, the weapons and the guard. Each is drawn to the right, on a square of 100."""

from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from components.combat import BUMP, FIST, KICK, PARRY, Side
from components.track import Floats
from components.view import Ink
from systems.render.overlay.canvas import Canvas
from systems.render.overlay.stencils import fill

SHIELD, CHEVRONS = PARRY, "chevrons"


def _aslant(outline: ArrayLike) -> Floats:
    """From along and across the diagonal that rises to the right, measured from the middle."""
    return np.asarray(50 + np.asarray(outline) @ np.array([[1, -1], [1, 1]]) / np.sqrt(2))


def _mirrored(*half: tuple[float, float]) -> Floats:
    return _aslant([*half, *((along, -across) for along, across in reversed(half))])


def _link(along: float) -> Floats:
    """An oval ring: once round its outside, and back round its inside."""
    turn = np.linspace(0.0, 2 * np.pi, 24)
    circle = np.column_stack([np.cos(turn), np.sin(turn)])
    return _aslant(np.vstack([circle * (25, 17), circle[::-1] * (16, 8)]) + np.array([along, 0]))


def _burst() -> Floats:
    turn = np.linspace(0.0, 2 * np.pi, 16, endpoint=False)
    return np.asarray(50 + np.column_stack([np.cos(turn), np.sin(turn)]) * np.tile([[49], [24]], (8, 1)))


def _knuckle(top: float, right: float) -> ArrayLike:
    return [
        (58, top),
        (right - 5, top),
        (right, top + 5),
        (right, top + 11),
        (right - 5, top + 15),
        (58, top + 15),
    ]


# fmt: off
SHAPES: dict[str, list[ArrayLike]] = {
    KICK: [
        [(14, 6), (54, 6), (52, 44), (64, 54), (88, 62), (96, 70), (96, 77), (12, 77), (10, 62), (17, 44)],
        [(12, 82), (96, 82), (94, 91), (48, 91), (42, 87), (38, 94), (12, 94)],
    ],
    FIST: [
        [(2, 32), (15, 32), (15, 74), (2, 74)],
        [(19, 34), (34, 18), (53, 15), (53, 88), (36, 86), (19, 72)],
        *(_knuckle(15 + 19.3 * finger, right) for finger, right in enumerate((92, 98, 95, 87))),
    ],
    "wrench": [
        _mirrored((-62, 0), (-61, 6), (-55, 9), (14, 7), (24, 20),
                  (38, 25), (52, 21), (60, 10), (38, 10), (32, 0)),
    ],
    "bat": [_mirrored((-65, 8), (-59, 8), (-57, 4), (-26, 5), (18, 12), (54, 14), (61, 10), (64, 3))],
    "chain": [_link(-38), _link(0), _link(38)],
    SHIELD: [
        [(50, 3), (68, 12), (90, 15), (88, 50), (76, 77), (50, 98), (24, 77), (12, 50), (10, 15), (32, 12)],
    ],
    BUMP: [_burst()],
    CHEVRONS: [[(x, 10), (x + 24, 10), (x + 54, 50), (x + 24, 90), (x, 90), (x + 30, 50)] for x in (4, 42)],
}
ANY_WEAPON: list[ArrayLike] = [_mirrored((-60, 6), (14, 6), (14, 26), (44, 26))]  # a mallet
# fmt: on


def draw_icon(
    canvas: Canvas, name: str, x: float, y: float, size: float, ink: Ink, facing: int = Side.RIGHT
) -> None:
    """About its middle."""
    shape = partial(_shape, name, size, facing)
    canvas.stencil(("icon", name, facing), x - size / 2, y - size / 2, size, ink, shape)


def _shape(name: str, size: float, facing: int, scale: float) -> np.ndarray:
    polygons = [np.asarray(each) * size / 100 for each in SHAPES.get(name, ANY_WEAPON)]
    return fill(polygons, (size, size), scale)[:, ::facing]
