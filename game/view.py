"""Showing a race: the renderer for a track, and the camera and frame systems for each race on it."""

from dataclasses import replace
from typing import Any

import numpy as np

from components.controls import Player
from components.effects import EffectRules, Flattened, Particles, SkidMarks
from components.race import Rider
from components.theme import Theme
from components.track import Track
from components.view import Camera, Hud, Motion, Pose, ViewRules
from game import tuning
from game.graphics import is_software, quality_for
from game.paths import bundled
from game.schedule import add_view
from systems.render.atlas import Atlas
from systems.render.canvas import Canvas
from systems.render.gl import Gpu
from systems.render.hud.display import Display
from systems.render.scene import Scene
from systems.render.target import Target
from systems.schedule import App
from systems.world import World

FONT = "fonts/BarlowCondensed-BoldItalic.ttf"


class View:
    def __init__(self, gpu: Gpu, output: Any, size: tuple[int, int], quality: str | None) -> None:
        """`output` is the framebuffer to draw into. Without a quality, the renderer's name picks one."""
        self._gpu, self._rules = gpu, tuning.load("view", ViewRules)
        renderer = gpu.context.info["GL_RENDERER"]
        self._quality = self._rules.qualities[quality or quality_for(renderer)]
        if is_software(renderer):  # where anisotropic filtering takes minutes a frame
            self._quality = replace(self._quality, anisotropy=1.0)
        self.target = Target(gpu, output, size, self._quality)
        self.motion = Motion()
        self.canvas = Canvas(gpu, Atlas(gpu, (bundled("data") / FONT).read_bytes()))
        self._scene: tuple[Track, Scene] | None = None

    def show(self, app: App, world: World, mount: str = "chase") -> tuple[Camera, Hud]:
        """Make a race's frames draw it, from behind the player."""
        world.spawn(self._rules)
        for entity, _ in world.query(Rider):
            world.add(entity, Pose())
        camera, hud = Camera(world.query(Player)[0][0], mount, motion=self.motion), Hud()
        world.spawn(camera, hud)
        track = world.single(Track)
        theme = tuning.load(f"themes/{track.theme}", Theme)
        frail = [patch.instances[:, :3] for patch in track.patches if theme.scatter[patch.kind].breaks]
        particles, flattened = (
            Particles(self._quality.particle_share),
            Flattened(np.vstack([np.empty((0, 3)), *frail])),
        )
        world.spawn(tuning.load("effects", EffectRules), particles, SkidMarks(), flattened)
        if self._scene is None or self._scene[0] is not track:
            self._scene = (
                track,
                Scene(self._gpu, self.target, world, theme, self._quality, self.canvas.atlas.lettering),
            )
        add_view(app, self._scene[1], Display(self.canvas, self.target))
        return camera, hud
