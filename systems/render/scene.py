"""The 3D view: each camera draws the passes in turn."""

import math

import numpy as np
from pyglm import glm

from components.bike import Bike
from components.rival import Route
from components.rules import Rules
from components.theme import Theme
from components.track import Patch, Track
from components.view import Camera, Quality, ViewRules
from systems.render.bikes import Bikes
from systems.render.gl import Gpu, refill
from systems.render.landscape import Landscape
from systems.render.lens import Lens
from systems.render.mesh import linear
from systems.render.models.trackside import Lettering
from systems.render.scenery import Scenery
from systems.render.target import Target
from systems.world import World


class Scene:
    """The GL objects for one track. They outlive a restart, and hold nothing of the race."""

    def __init__(
        self, gpu: Gpu, target: Target, world: World, theme: Theme, quality: Quality, lettering: Lettering
    ) -> None:
        self._gpu, self._target = gpu, target
        line_m = np.array(world.query(Route)[0][1].offset_m)
        self._landscape = Landscape(
            gpu, world.single(Track), theme, quality, line_m, world.single(Rules).race, lettering
        )
        self._bikes = Bikes(gpu, world.single(ViewRules), quality)
        self._scenery = [
            Scenery(gpu, kind, patches, quality)
            for number, kind in enumerate(theme.scatter)
            if (patches := [patch for _, patch in world.query(Patch) if patch.kind == number])
        ]
        light, sky = theme.light, theme.sky
        bearing, height = math.radians(light.sun_bearing_deg), math.radians(light.sun_height_deg)
        self._sun = glm.dvec3(
            math.sin(bearing) * math.cos(height), math.sin(height), -math.cos(bearing) * math.cos(height)
        )
        # The rest of `Frame` in common.glsl, in its order.
        rows = [self._sun, linear(light.sun) * light.sun_strength, linear(light.shade), linear(light.bounce)]
        rows += [np.divide(colour, 255) for colour in (sky.zenith, sky.haze, sky.glow)]
        rows += [(1 / sky.haze_m, quality.draw_m, 0.0)]
        self._lighting = np.pad(np.array(rows), [(0, 0), (0, 1)]).astype("f4").tobytes()
        self._frame = gpu.stream()

    def draw(self, world: World, dt: float) -> None:
        gpu, mounts = self._gpu, world.single(ViewRules).cameras
        if not self._target.drawing:
            return
        self._target.begin_scene()
        for _, camera in world.query(Camera):
            lens = Lens(camera, self._target.size)
            gpu.context.viewport = lens.viewport
            parts = (
                glm.mat4(lens.from_eye),
                glm.mat4(glm.inverse(lens.from_eye)),
                glm.vec4(glm.vec3(lens.eye), 0),
            )
            refill(self._frame, b"".join(part.to_bytes() for part in parts) + self._lighting)
            self._frame.bind_to_uniform_block(0)

            is_riders = (
                mounts[camera.mount].on_rider
                and not camera.looking_back
                and world.get(camera.target, Bike).ridden
            )
            gpu.opaque()
            self._bikes.draw(world, lens, camera.target if is_riders else None)
            for scenery in self._scenery:
                scenery.draw(lens)
            self._landscape.draw_ground(lens)
            self._landscape.draw_horizon()
            gpu.translucent()
            self._bikes.draw_shadows(world, lens, self._sun)
        self._target.end_scene()
