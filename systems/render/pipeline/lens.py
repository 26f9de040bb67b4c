"""One view of one frame, a camera's or the sun's: its matrix, and what it can see."""

import math

import numpy as np
from pyglm import glm

from components.track import Flags, Floats
from components.view import Camera
from systems.render.pipeline.target import pixels_of

NEAR_M, FAR_M = 0.2, 9000.0
SLACK_RAD = 0.1
SPLIT_DETAIL = 0.6  # everything is about this much smaller in a split screen's view
NARROWEST_ASPECT = 4 / 3  # a narrower view keeps this one's width


class Frustum:
    """Distances are always from the camera's eye, so that a shadow's detail matches its caster's."""

    def __init__(self, eye: glm.dvec3, from_eye: glm.dmat4, casting: bool, detail: float = 1.0) -> None:
        self.detail = detail  # the share of the preset's distances at which small things are drawn
        self.eye = eye
        self.from_eye = from_eye  # for directions, and for points relative to the eye
        self.casting = casting  # into a shadow map
        rows = np.array(glm.transpose(from_eye).to_list())
        planes = rows[3] + np.concatenate([rows[:3], -rows[:3]])
        self._planes = planes / np.linalg.norm(planes[:, :3], axis=1, keepdims=True)
        self._eye = np.array(eye)
        self.slack_m = 0.0
        self.culling: Frustum  # for what stands still: a roomier view, which lasts for several frames

    def look_at(self, centres: Floats, radii: Floats | float) -> tuple[Flags, Floats]:
        """For each sphere, whether any of it is in view, and how far away its centre is."""
        offsets = centres - self._eye
        inside_m = (self._planes[:, :3] @ offsets.T + self._planes[:, 3:]).min(axis=0)
        distances = np.sqrt(np.einsum("ij,ij->i", offsets, offsets))
        if self.slack_m:
            inside_m += self.slack_m + distances * SLACK_RAD
        return inside_m > -radii, distances

    def cull_like(self, earlier: "Frustum | None", slack_m: float) -> "Frustum":
        """Go on culling by an earlier view, while all that this one sees is within its slack."""
        if earlier is not None and earlier.slack_m:
            change = self._planes - earlier._planes
            moved_m = glm.distance(self.eye, earlier.eye) + np.abs(change[:, 3]).max()
            if moved_m < slack_m and np.square(change[:, :3]).sum(axis=1).max() < SLACK_RAD**2:
                self.culling = earlier
                return earlier
        self.culling = Frustum(self.eye, self.from_eye, self.casting, self.detail)
        self.culling.slack_m = slack_m
        return self.culling


class Lens(Frustum):
    def __init__(self, camera: Camera, target_size: tuple[int, int]) -> None:
        self.viewport = pixels_of(camera, target_size)
        self.orientation = camera.orientation
        self.right, self.up = (np.array(axis) for axis in glm.mat3_cast(camera.orientation).to_list()[:2])
        aspect = self.viewport[2] / self.viewport[3]
        half_height = math.tan(math.radians(camera.fov_deg / 2)) * max(1.0, NARROWEST_ASPECT / aspect)
        projection = glm.dmat4(glm.perspective(2 * math.atan(half_height), aspect, NEAR_M, FAR_M))
        from_eye = projection * glm.mat4_cast(glm.conjugate(camera.orientation))
        super().__init__(camera.position, from_eye, False, 1.0 if camera.viewport[2] == 1.0 else SPLIT_DETAIL)

    def on_screen(self, point: glm.dvec3) -> tuple[float, float] | None:
        """Shares of the viewport from its top left, or None for a point behind the camera."""
        clip = self.from_eye * glm.dvec4(point - self.eye, 1.0)
        return (0.5 + clip.x / clip.w / 2, 0.5 - clip.y / clip.w / 2) if clip.w > NEAR_M else None
