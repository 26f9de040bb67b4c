"""Soft quads, gathered through a frame and drawn in one batch."""

from typing import NamedTuple

import moderngl
import numpy as np
from numpy.typing import ArrayLike

from components.track import Floats
from systems.render.pipeline.gl import Gpu, Shaders, refill
from systems.render.pipeline.lens import Lens

LAYOUT = {"centre": 3, "along": 3, "across": 3, "colour": 4, "style": 3}


class Style(NamedTuple):
    roundness: float  # 0 for a strip with square ends
    softness: float
    nearer: float  # drawn at this share nearer the eye, so that the surface behind does not cut it


PUFF, GLOW = Style(1.0, 0.8, 0.0), Style(1.0, 1.0, 0.04)
BLOB, STRIP, SHEEN = Style(1.0, 0.35, 0.03), Style(0.0, 0.2, 0.015), Style(1.0, 1.0, 0.08)


class Sprites:
    def __init__(self, gpu: Gpu, shaders: Shaders) -> None:
        self._gpu, self._stream = gpu, gpu.stream()
        corners = gpu.buffer(np.array([(-1, -1), (1, -1), (-1, 1), (1, 1)]))
        program = shaders.program("sprite", "sprite")
        self._array = gpu.vertex_array(program, (corners, {"corner": 2}), None, (self._stream, LAYOUT))
        self._batches: list[Floats] = []

    def quads(
        self, centres: ArrayLike, along: ArrayLike, across: ArrayLike, inks: ArrayLike, style: Style
    ) -> None:
        """`along` and `across` run from centre to edge. Inks are premultiplied."""
        batch = np.empty((len(np.atleast_2d(centres)), 16))
        batch[:, :3], batch[:, 3:6], batch[:, 6:9], batch[:, 9:13], batch[:, 13:] = (
            centres,
            along,
            across,
            inks,
            style,
        )
        self._batches.append(batch)

    def discs(self, lens: Lens, centres: ArrayLike, radii: ArrayLike, inks: ArrayLike, style: Style) -> None:
        """Facing the camera."""
        right, up = (np.outer(np.asarray(radii), axis) for axis in (lens.right, lens.up))
        self.quads(centres, up, right, inks, style)

    def draw(self, lens: Lens) -> None:
        """In the order in which they were added."""
        batch = np.concatenate([np.empty((0, 16)), *self._batches])
        self._batches.clear()
        if len(batch):
            batch[:, :3] -= np.array(lens.eye)
            refill(self._stream, batch.astype("f4").tobytes())
            self._gpu.translucent()
            self._array.render(moderngl.TRIANGLE_STRIP, vertices=4, instances=len(batch))
