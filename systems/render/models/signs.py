"""Writing, and the gantries that carry it over the road."""

from collections.abc import Callable

import numpy as np

from systems.render.models.mesh import Mesh, Paint, from_quads, merge
from systems.render.models.palette import DARK, RED, STEEL, WHITE
from systems.render.models.shapes import beam, box, rectangle

Lettering = Callable[[str], np.ndarray]  # some words as rows of booleans

BOARD_M = 8.9  # the height of a gantry's middle
CHEQUER_M = 0.6


def written(lettering: Lettering, words: str, height_m: float, most_width_m: float) -> Mesh:
    """Letters that face +Z, centred on the origin: a strip for each run of pixels."""
    ink = lettering(words)
    pixel_m = min(height_m / ink.shape[0], most_width_m / ink.shape[1])
    rows, columns = np.nonzero(np.diff(ink, axis=1, prepend=False, append=False))
    x = (columns.reshape(-1, 2) - ink.shape[1] / 2)[:, [0, 1, 1, 0]]
    y = ink.shape[0] / 2 - rows[::2, None] - (1, 1, 0, 0)
    return from_quads(np.stack([x, y, 0 * x], axis=-1) * pixel_m)


def lattice(base_m: float, top_m: float, height_m: float, bays: int, thickness_m: float) -> Mesh:
    """A braced square tower, from its half widths at the base and the top."""
    levels = list(zip(np.linspace(base_m, top_m, bays + 1), np.linspace(0, height_m, bays + 1), strict=True))
    leg = beam((base_m, -3, base_m), (base_m, 0, base_m), thickness_m)
    struts = [leg, beam((base_m, 0, base_m), (top_m, height_m, top_m), thickness_m)]
    for bay in range(bays):
        (low_half, low), (high_half, high), way = levels[bay], levels[bay + 1], (-1) ** bay
        struts.append(
            beam((way * low_half, low, low_half), (-way * high_half, high, high_half), thickness_m * 0.6)
        )
    return merge(struts).fourfold()


def gantry(left_m: float, right_m: float, words: Mesh, chequered: bool) -> Mesh:
    """Its legs stand just outside `left_m` and `right_m`."""
    half_m = (right_m - left_m) / 2 + 0.5
    leg = lattice(0.42, 0.42, BOARD_M + 1.3, 9, 0.14).painted(STEEL)
    foot = box((0, -0.6, 0), (1.1, 4.0, 1.1)).painted(RED)
    frame = [merge(leg, foot).moved((half_m, 0, 0)).mirrored()]
    frame += [box((0, BOARD_M, 0), (2 * half_m + 1.2, 2.4, 1.2)).painted(DARK if chequered else RED)]
    edging = merge(box((0, BOARD_M + y, 0), (2 * half_m + 1.4, 0.18, 1.4)) for y in (-1.29, 1.29))
    frame.append(edging.painted(RED if chequered else WHITE, Paint.GLOWING))
    face = [words]
    if chequered:
        squares = [(column, row) for column in range(6) for row in range(-2, 2) if (column + row) % 2]
        corners = [(half_m - column * CHEQUER_M, row * CHEQUER_M) for column, row in squares]
        face.append(merge(rectangle(x, y, CHEQUER_M, CHEQUER_M) for x, y in corners).mirrored())
    front = merge(face).moved((0, BOARD_M, 0.66)).painted(WHITE, Paint.GLOWING)
    return merge(frame, front, front.turned(180)).moved(((left_m + right_m) / 2, 0, 0))
