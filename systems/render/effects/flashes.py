"""Stars, rings and crescents with hard edges, gathered through a frame and drawn in one batch."""

import math
import struct

from pyglm.glm import dvec3, mix

from components.effects import FlashKind
from components.view import Ink
from systems.render.effects.sprites import dimmed
from systems.render.pipeline.gl import Shaders, refill
from systems.render.pipeline.lens import Lens

LAYOUT = {"centre": 3, "along": 3, "across": 3, "core": 4, "rim": 4, "shape": 4, "nearer": 1}
QUAD = struct.Struct("22f")


class FlashPass:
    lens: Lens

    def __init__(self, shaders: Shaders) -> None:
        self._gpu, self._stream = shaders.gpu, shaders.gpu.stream()
        self._array = self._gpu.quads(shaders.program("flash", "flash"), (self._stream, LAYOUT))
        self._batch: list[bytes] = []

    def begin(self, lens: Lens) -> None:
        self.lens = lens

    def add(
        self,
        kind: FlashKind,
        centre: dvec3,
        age: float,
        opacity: float = 1.0,
        axes: tuple[dvec3, dvec3] | None = None,
        tint: Ink = (1.0, 1.0, 1.0, 1.0),
    ) -> None:
        """`age` runs from 0 to 1. It faces the camera, unless it has `axes`, which also scale it."""
        right, up = axes or (self.lens.right, self.lens.up)
        radius_m, turn = mix(*kind.radius_m, age), math.radians(mix(*kind.turn_deg, age))
        cos, sin = radius_m * math.cos(turn), radius_m * math.sin(turn)
        core, rim = (
            dimmed((red * tint[0], green * tint[1], blue * tint[2], cover), opacity)
            for red, green, blue, cover in kind.inks
        )
        place = *(centre - self.lens.eye), *(up * cos - right * sin), *(right * cos + up * sin)
        shape = kind.points, kind.dent, kind.crescent, mix(*kind.hollow, age)
        self._batch.append(QUAD.pack(*place, *core, *rim, *shape, 0.15 if axes else 0.7))

    def end(self) -> None:
        if self._batch:
            refill(self._stream, b"".join(self._batch))
            self._gpu.translucent()
            self._array.render(instances=len(self._batch))
            self._batch.clear()
