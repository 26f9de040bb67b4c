"""One camera's view of one frame: its matrices, and what it can see."""

import math

import numpy as np
from pyglm import glm

from components.track import Flags, Floats
from components.view import Camera

NEAR_M, FAR_M = 0.2, 9000.0
NARROWEST_ASPECT = 4 / 3  # a narrower view keeps this one's width


class Lens:
    def __init__(self, camera: Camera, target_size: tuple[int, int]) -> None:
        left, bottom, width, height = (
            round(share * size) for share, size in zip(camera.viewport, target_size * 2, strict=True)
        )
        self.viewport = (left, bottom, max(width, 1), max(height, 1))
        aspect = self.viewport[2] / self.viewport[3]
        half_height = math.tan(math.radians(camera.fov_deg / 2)) * max(1.0, NARROWEST_ASPECT / aspect)
        self.eye = camera.position
        rotation = glm.mat4_cast(glm.conjugate(camera.orientation))
        projection = glm.dmat4(glm.perspective(2 * math.atan(half_height), aspect, NEAR_M, FAR_M))
        self.from_eye = projection * rotation  # for directions, and for points relative to the eye
        sides = [
            (1, 0, -half_height * aspect),
            (-1, 0, -half_height * aspect),
            (0, 1, -half_height),
            (0, -1, -half_height),
        ]
        self._inward = np.array([camera.orientation * glm.normalize(glm.dvec3(*side)) for side in sides])
        self._eye = np.array(self.eye)

    def look_at(self, centres: Floats, radii: Floats | float) -> tuple[Flags, Floats]:
        """For each sphere, whether any of it is in view, and how far away its centre is."""
        offsets = centres - self._eye
        return (self._inward @ offsets.T).min(axis=0) > -radii, np.sqrt(
            np.einsum("ij,ij->i", offsets, offsets)
        )

    def on_screen(self, point: glm.dvec3) -> tuple[float, float] | None:
        """Shares of the viewport from its top left, or None for a point behind the camera."""
        clip = self.from_eye * glm.dvec4(point - self.eye, 1.0)
        return (0.5 + clip.x / clip.w / 2, 0.5 - clip.y / clip.w / 2) if clip.w > NEAR_M else None
