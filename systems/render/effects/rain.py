"""Falling rain, and the drops that run across the lens."""

import numpy as np
from pyglm.glm import cross

from components.body import Body
from components.effects import EffectRules, Particles
from components.view import Camera
from systems.render.pipeline.gl import Shaders
from systems.render.pipeline.lens import Lens
from systems.world import World

MOST_DROPS = 4000


class RainPass:
    """The shaders place each drop by its number and the clock, so nothing is sent but the view."""

    def __init__(self, shaders: Shaders) -> None:
        self._gpu = shaders.gpu
        luck = self._gpu.buffer(np.random.default_rng(0).random((MOST_DROPS, 3))), {"luck": 3}
        self._falling, self._running = (shaders.program(name, "sprite") for name in ("rain", "lens_drop"))
        self._streaks, self._beads = (self._gpu.quads(each, luck) for each in (self._falling, self._running))

    def draw(self, world: World, camera: Camera, lens: Lens, strength: float) -> None:
        rain, is_carried = world.single(EffectRules).rain, camera.post is None
        velocity = world.get(camera.target, Body).velocity * is_carried
        self._gpu.translucent()
        self._falling.set(
            watcher_velocity=(*velocity,),
            ahead=(*cross(lens.up, lens.right),),
            box=rain.box_m,
            fall=rain.fall_mps,
            streak=rain.streak_s,
            opacity=rain.opacity * strength,
        )
        count = round(rain.drops * (1.0 + world.single(Particles).share) / 2)
        self._streaks.render(instances=min(count, MOST_DROPS))
        if is_carried and camera.motion.blur:
            _, _, width, height = lens.viewport
            self._running.set(aspect=width / height, rush=camera.rush, opacity=strength)
            self._beads.render(instances=min(rain.lens_drops, MOST_DROPS))
