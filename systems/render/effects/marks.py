"""What darkens the road: skid marks, and the soft shadows under bikes."""

import math
from collections.abc import Iterable

import numpy as np
from pyglm.glm import cross, dot, dvec3, normalize

from components.body import Body
from components.effects import SkidMarks
from components.track import RoadPosition, Track
from components.view import Pose
from systems.camera.follow import drawn_pose
from systems.render.effects.sprites import BLOB, SHADE, STRIP, Sprites, dimmed
from systems.road.ground import ground_under
from systems.world import World

MARKS_WITHIN_M = 140.0
RUBBER = np.array((0.04, 0.04, 0.05, 1.0))
SHADOW_FADE_M = 6.0  # a bike this high up has none


def draw_skid_marks(sprites: Sprites, world: World) -> None:
    marks, eye = world.single(SkidMarks).marks, sprites.lens.eye
    marks = marks[np.hypot(marks[:, 0] - eye.x, marks[:, 2] - eye.z) < MARKS_WITHIN_M]
    if len(marks):
        sprites.quads(marks[:, :3], marks[:, 3:6], marks[:, 6:9], (0.2 + 0.45 * marks[:, 9:]) * RUBBER, STRIP)


def draw_blob_shadows(sprites: Sprites, world: World, bikes: Iterable[int], sun: dvec3 | None) -> None:
    """A dark patch where the tyres touch. With `sun`, a fainter one stands in for the bike's real shadow."""
    track = world.single(Track)
    for bike in bikes:
        position, orientation = drawn_pose(world, world.get(bike, Body))
        height, normal, _ = ground_under(track, position, world.get(bike, RoadPosition).station)
        across = normalize(cross(orientation * dvec3(0, 0, -1), normal) + dvec3(1e-6, 0, 0))
        along, lean = cross(normal, across), math.sin(world.get(bike, Pose).lean_rad)
        under = dvec3(position.x, height + 0.02, position.z)
        strength = max(0.0, 1.0 - (position.y - height) / SHADOW_FADE_M)
        wide_m = 0.42 + 0.3 * abs(lean)
        middle = under + across * (0.3 * lean)
        sprites.quad(middle, along * 1.35, across * wide_m, dimmed(SHADE, 0.6 * strength), BLOB)
        if sun is not None:
            away = normal * dot(sun, normal) - sun
            long_m, wide_m = 1.2 + 0.7 * abs(dot(away, along)), 0.5 + 0.8 * abs(dot(away, across))
            thrown = under + away * 0.9 + across * (0.6 * lean)
            sprites.quad(thrown, along * long_m, across * wide_m, dimmed(SHADE, 0.34 * strength), BLOB)
