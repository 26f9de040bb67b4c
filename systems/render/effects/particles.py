"""Drawing particles, and the lines that rush past a boosting rider."""

from typing import Any

import numpy as np
from pyglm.glm import vec3, vec4

from components.bike import Boost
from components.body import Body
from components.effects import EffectRules, ParticleKind, Particles
from components.theme import Theme
from components.view import Camera
from systems.render.pipeline.gl import Shaders, refill
from systems.render.pipeline.lens import Lens
from systems.world import World

LAYOUT = {"start": 3, "launch": 3, "life": 2}
AT_NIGHT = (0.42, 0.4, 0.56)
GLOWING_OPACITY = 0.3


class ParticlePass:
    """`particle.vert` gives each its place, size, colour and shape, so they go to the card as they are."""

    def __init__(self, shaders: Shaders, theme: Theme) -> None:
        self._gpu, self._theme, self._stream = shaders.gpu, theme, shaders.gpu.stream()
        self._program = shaders.program("particle", "sprite")
        self._array = self._gpu.quads(self._program, (self._stream, LAYOUT))
        self._looks: dict[str, dict[str, Any]] = {}

    def draw(self, world: World, camera: Camera, lens: Lens) -> None:
        kinds, particles = world.single(EffectRules).particles, world.single(Particles)
        if not particles.alive:
            return
        self._gpu.translucent()
        velocity = world.get(camera.target, Body).velocity
        self._program.set(watcher_velocity=vec3(velocity), right=vec3(lens.right), up=vec3(lens.up))
        self._program.set(now=particles.clock_s)
        for name, queue in particles.alive.items():
            if name not in self._looks:
                self._looks[name] = _look_of(kinds[name], self._theme)
            self._program.set(**self._looks[name])
            refill(self._stream, b"".join(queue))
            self._array.render(instances=len(queue))


def _look_of(kind: ParticleKind, theme: Theme) -> dict[str, Any]:
    inks = np.array(kind.inks)
    if kind.earthy:
        inks[:, :3] *= np.divide(theme.land.shoulder, 255)
    if theme.light.night and not kind.glows:
        inks[:, :3] *= AT_NIGHT
    return {
        "born_ink": vec4(*inks[0]),
        "dying_ink": vec4(*inks[1]),
        "figures": vec4(*kind.radius_m, kind.drag_s, kind.gravity_mps2),
        "streak": kind.streak_s,
        "opacity": GLOWING_OPACITY if kind.glows else 1.0,
    }


class SpeedLines:
    """`speed_line.vert` places each by its number and the clock."""

    COUNT = 26

    def __init__(self, shaders: Shaders) -> None:
        self._gpu, self._program = shaders.gpu, shaders.program("speed_line", "sprite")
        luck = self._gpu.buffer(np.random.default_rng(0).random((3, self.COUNT)).T)
        self._array = self._gpu.quads(self._program, (luck, {"luck": 3}))

    def draw(self, world: World, camera: Camera) -> None:
        if camera.motion.blur and camera.post is None and world.get(camera.target, Boost).firing:
            body = world.get(camera.target, Body)
            self._gpu.translucent()
            self._program.set(ahead=(*body.forward,), up=(*body.up,))
            self._array.render(instances=self.COUNT)
