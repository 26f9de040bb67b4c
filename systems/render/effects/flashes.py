"""Stars, rings and crescents with hard edges, gathered through a frame and drawn in one batch."""

import math
import struct

from pyglm.glm import dvec3, mix

from components.effects import FlashKind
from components.view import Ink
from systems.render.effects.sprites import QuadBatch, dimmed
from systems.render.pipeline.gl import Shaders

LAYOUT = {"centre": 3, "along": 3, "across": 3, "core": 4, "rim": 4, "shape": 4, "nearer": 1}
QUAD = struct.Struct("22f")


class FlashPass(QuadBatch):
    def __init__(self, shaders: Shaders) -> None:
        super().__init__(shaders, "flash", LAYOUT)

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
