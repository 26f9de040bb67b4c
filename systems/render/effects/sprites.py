"""Soft quads, gathered through a frame and drawn in one batch."""

import struct
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from pyglm.glm import dvec3

from components.track import Floats
from components.view import Ink
from systems.render.pipeline.gl import Shaders, refill
from systems.render.pipeline.lens import Lens

LAYOUT = {"centre": 3, "along": 3, "across": 3, "colour": 4, "style": 3}
QUAD = struct.Struct("16f")


class Style(NamedTuple):
    roundness: float  # 0 for a strip with square ends
    softness: float
    nearer: float  # drawn at this share nearer the eye, so that the surface behind does not cut it


GLOW, SHEEN = Style(1.0, 1.0, 0.04), Style(1.0, 1.0, 0.08)
BLOB, STRIP = Style(1.0, 0.35, 0.03), Style(0.0, 0.2, 0.015)
SHADE: Ink = (0.02, 0.03, 0.07, 1.0)


def dimmed(ink: Ink, share: float) -> Ink:
    return ink[0] * share, ink[1] * share, ink[2] * share, ink[3] * share


class QuadBatch:
    """Packed quads, drawn in the order in which they were added."""

    lens: Lens

    def __init__(self, shaders: Shaders, program: str, layout: dict[str, int]) -> None:
        self._gpu, self._stream = shaders.gpu, shaders.gpu.stream()
        self._quad_bytes = 4 * sum(layout.values())
        self._array = self._gpu.quads(shaders.program(program, program), (self._stream, layout))
        self._batch: list[bytes] = []

    def begin(self, lens: Lens) -> None:
        self.lens = lens

    def end(self) -> None:
        batch = b"".join(self._batch)
        self._batch.clear()
        if batch:
            refill(self._stream, batch)
            self._gpu.translucent()
            self._array.render(instances=len(batch) // self._quad_bytes)


class Sprites(QuadBatch):
    """`along` and `across` run from a quad's centre to its edge. Inks are premultiplied."""

    def __init__(self, shaders: Shaders) -> None:
        super().__init__(shaders, "sprite", LAYOUT)

    def quad(self, centre: dvec3, along: dvec3, across: dvec3, ink: Ink, style: Style) -> None:
        offset = centre - self.lens.eye
        self._batch.append(QUAD.pack(*offset.to_list(), *along.to_list(), *across.to_list(), *ink, *style))

    def disc(self, centre: dvec3, radius_m: float, ink: Ink, style: Style) -> None:
        """Facing the camera."""
        self.quad(centre, self.lens.up * radius_m, self.lens.right * radius_m, ink, style)

    def quads(self, centres: Floats, along: ArrayLike, across: ArrayLike, inks: Floats, style: Style) -> None:
        rows = np.empty((len(centres), 16), dtype="f4")
        rows[:, :3], rows[:, 3:6], rows[:, 6:9] = centres - self.lens.eye.to_list(), along, across
        rows[:, 9:13], rows[:, 13:] = inks, style
        self._batch.append(rows.tobytes())

    def discs(self, centres: Floats, radii_m: Floats, inks: Floats, style: Style) -> None:
        up, right = (radii_m[:, None] * axis.to_list() for axis in (self.lens.up, self.lens.right))
        self.quads(centres, up, right, inks, style)
