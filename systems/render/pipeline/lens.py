"""One view of one frame, a camera's or the sun's: its matrix, and what it can see."""

import math
from functools import cached_property
from itertools import repeat
from typing import Any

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
        self.slack_m = 0.0  # with any, it also sees what is this near to its edges, or within SLACK_RAD

    @cached_property
    def planes(self) -> list[glm.dvec4]:
        """Each side's inward normal, and in `w` how far inside it the eye is."""
        x, y, z, w = glm.transpose(self.from_eye)
        sides: list[Any] = [w + x, w - x, w + y, w - y, w + z, w - z]
        return [side / glm.length(side.xyz) for side in sides]

    def sees(self, centre: glm.dvec3, radius_m: float) -> bool:
        """For one sphere, where NumPy would cost more than it saves."""
        return min(map(glm.dot, self.planes, repeat(glm.dvec4(centre - self.eye, 1.0)))) > -radius_m

    def look_at(self, centres: Floats, radii: Floats | float) -> tuple[Flags, Floats]:
        """For each sphere, whether any of it is in view, and how far away its centre is."""
        eye, normals, eye_inside_m = self._arrays
        # Single precision is good to a centimetre, and twice as fast.
        offsets = np.subtract(centres.T, eye, dtype="f4", order="C")
        inside_m = normals @ offsets
        inside_m += eye_inside_m
        inside_m = inside_m.min(axis=0)
        distances = np.sqrt(np.einsum("ij,ij->j", offsets, offsets))
        if self.slack_m:
            inside_m += self.slack_m + distances * SLACK_RAD
        return inside_m > -radii, distances

    @cached_property
    def _arrays(self) -> tuple[Floats, Floats, Floats]:
        rows = np.array([side.to_list() for side in self.planes], dtype="f4")
        return np.array(self.eye)[:, None], rows[:, :3].copy(), rows[:, 3:]


class Lens(Frustum):
    def __init__(self, camera: Camera, target_size: tuple[int, int]) -> None:
        self.viewport = pixels_of(camera, target_size)
        self.orientation = camera.orientation
        self.right, self.up = camera.orientation * glm.dvec3(1, 0, 0), camera.orientation * glm.dvec3(0, 1, 0)
        aspect = self.viewport[2] / self.viewport[3]
        half_height = math.tan(math.radians(camera.fov_deg / 2)) * max(1.0, NARROWEST_ASPECT / aspect)
        projection = glm.dmat4(glm.perspective(2 * math.atan(half_height), aspect, NEAR_M, FAR_M))
        from_eye = projection * glm.mat4_cast(glm.conjugate(camera.orientation))
        super().__init__(camera.position, from_eye, False, 1.0 if camera.viewport[2] == 1.0 else SPLIT_DETAIL)

    def on_screen(self, point: glm.dvec3) -> tuple[float, float] | None:
        """Shares of the viewport from its top left, or None for a point behind the camera."""
        clip = self.from_eye * glm.dvec4(point - self.eye, 1.0)
        return (0.5 + clip.x / clip.w / 2, 0.5 - clip.y / clip.w / 2) if clip.w > NEAR_M else None
