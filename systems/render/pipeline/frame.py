"""`Frame` in common.glsl: what every 3D shader knows of the view and the light. Both keep its order."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from pyglm import glm

from systems.render.pipeline.gl import FRAME_BLOCK, Gpu, refill
from systems.render.pipeline.lens import Frustum

NO_SHADOWS = bytes(3 * 64), glm.vec4()
NO_HEADLIGHT = glm.dvec3(), glm.dvec3()


class Lighting(NamedTuple):
    """The part that does not change from frame to frame."""

    to_sun: ArrayLike
    sun: ArrayLike
    shade: ArrayLike
    bounce: ArrayLike
    zenith: ArrayLike
    haze: ArrayLike
    glow: ArrayLike
    fog: ArrayLike
    snow: ArrayLike
    weather: ArrayLike

    def packed(self) -> bytes:
        return np.pad(np.array(self), [(0, 0), (0, 1)]).astype("f4").tobytes()


class FrameBlock:
    def __init__(self, gpu: Gpu) -> None:
        self._buffer = gpu.stream()

    def fill(
        self,
        view: Frustum,
        time_s: float,
        lighting: bytes,
        shadows: tuple[bytes, glm.vec4] = NO_SHADOWS,
        headlight: tuple[glm.dvec3, glm.dvec3] = NO_HEADLIGHT,
    ) -> None:
        """`shadows` are the cascades' matrices, and the sizes of their texels.

        `headlight` is where the lamp is, and the way that it shines.
        """
        matrices = glm.array(glm.mat4(view.from_eye), glm.mat4(glm.inverse(view.from_eye)))
        eye, lamp, beam = (
            glm.vec4(glm.vec3(each), 0) for each in (view.eye, headlight[0] - view.eye, headlight[1])
        )
        vectors = glm.array(eye, shadows[1], glm.vec4(time_s), lamp, beam)
        refill(self._buffer, matrices.to_bytes() + shadows[0] + vectors.to_bytes() + lighting)
        self._buffer.bind_to_uniform_block(FRAME_BLOCK)
