"""What outlasts a race on the graphics card: the preset, the canvas, and the scene of the latest track."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from statistics import median
from time import perf_counter
from typing import Any

import numpy as np

from components.effects import Particles
from components.rules import RaceRules, Rules
from components.theme import Theme
from components.track import Floats, Track
from components.view import Quality, ViewRules
from components.weather import Conditions, WeatherLooks
from game.base import tuning
from game.base.cache import cached
from game.base.paths import FONT, bundled
from game.desktop.graphics import is_software
from game.desktop.memory import keep_large_arrays_apart, return_free_memory, settle_memory
from game.race.bikes import bike_of, route_for
from game.race.setup import RaceSetup
from game.tracks.themes import load_theme
from systems.render.environment.landscape_meshes import LandscapeMeshes, landscape_arrays
from systems.render.environment.weather import dressed
from systems.render.models.bike import shape_of
from systems.render.overlay.atlas import Atlas
from systems.render.overlay.canvas import Canvas
from systems.render.pipeline.gl import Gpu
from systems.render.pipeline.target import Target
from systems.render.riders.bikes import bike_meshes, prepare_kits
from systems.render.scene import Scene, line_of
from systems.values import members
from systems.world import World

WARM_UP_FRAMES, TIMED_FRAMES = 3, 7


class Renderer:
    def __init__(self, gpu: Gpu, output: Any, size: tuple[int, int], quality: str | None) -> None:
        """`output` is a framebuffer. `quality` defaults to the plainest in software, or else the best."""
        self.gpu, self._rules = gpu, tuning.load("view", ViewRules)
        self.card: str = gpu.context.info["GL_RENDERER"]
        self.preset = quality or self._unmeasured_preset
        self.quality = self._quality_of_preset()
        self.target = Target(gpu, output, size, self.quality)
        self.canvas = Canvas(gpu, Atlas(gpu, (bundled("data") / FONT).read_bytes()))
        self.conditions = Conditions()  # of the latest scene, built or prepared
        self.before_scene: Callable[[World], None] = lambda world: None
        self._scene: Scene | None = None
        self._prepared: LandscapeMeshes | None = None

    def use_quality(self, name: str | None) -> None:
        self.preset = name or self._unmeasured_preset
        if (quality := self._quality_of_preset()) != self.quality:
            self.quality, self._scene = quality, None
            self.target.use(quality)

    def prepare(self, setup: RaceSetup) -> RaceSetup:
        """Do what can be done for a race on the loading thread, so that little stalls the window."""
        keep_large_arrays_apart()  # only now: it slows loading, and the first track has memory to spare
        track, self.conditions = setup.track, setup.conditions
        for name in {setup.bike_name, *setup.rival_bikes}:
            route_for(track, bike := bike_of(name, setup.handling))
            bike_meshes(shape_of(bike.spec), self.quality.bike_sides, cached)
        prepare_kits(self.quality.bike_sides)
        if self.target.drawing and self._scene_of(track, setup.conditions) is None:
            if self.target.is_blank:  # the old scene is not shown, so free it before building the next
                self._scene = None
                settle_memory()
            theme, rules = _theme_of(track, setup.conditions), tuning.load("rules", Rules).race
            self._prepared = self._meshes_of(track, theme, np.array(setup.route.offset_m), rules)
            return_free_memory()
        return setup

    def draw_scene(self, world: World, dt: float) -> None:
        """A system. The scene is built when it is first needed, and kept while the place and preset stay."""
        if not self.target.drawing:
            return
        self.before_scene(world)
        self._draw(world)

    def best_preset(self, world: World, pixels: int) -> str:
        """The best that draws this scene in time at `pixels`. The last preset tried stays in use."""
        plainest, *better = self._rules.qualities
        usual_scale, (width, height) = self.target.scale, self.target.size
        self.target.scale = (pixels / (width * height)) ** 0.5
        limit_s = self._rules.pacing.preset_frame_s
        best = next((name for name in reversed(better) if self._frame_s(world, name) <= limit_s), plainest)
        self.target.scale = usual_scale
        return best

    def _frame_s(self, world: World, preset: str) -> float:
        self.use_quality(preset)
        frames_s = []
        for _ in range(WARM_UP_FRAMES + TIMED_FRAMES):
            started = perf_counter()
            self._draw(world)
            self.gpu.context.finish()
            frames_s.append(perf_counter() - started)
        return median(frames_s[WARM_UP_FRAMES:])

    @property
    def _unmeasured_preset(self) -> str:
        return list(self._rules.qualities)[0 if is_software(self.card) else -1]

    def _draw(self, world: World) -> None:
        world.single(Particles).share = self.quality.particle_share
        scene = self._scene_of(world.single(Track), world.single(Conditions))
        (scene or self._build_scene(world)).draw(world)

    def _scene_of(self, track: Track, conditions: Conditions) -> Scene | None:
        scene = self._scene  # read once, since the loading thread may drop it
        return (
            scene if scene is not None and scene.track is track and scene.conditions == conditions else None
        )

    def _build_scene(self, world: World) -> Scene:
        track, lettering = world.single(Track), self.canvas.atlas.lettering
        meshes, self._prepared, self._scene = self._prepared, None, None
        self.gpu.context.gc()
        self.conditions = replace(world.single(Conditions))
        theme = _theme_of(track, self.conditions)
        if meshes is None or meshes.track is not track or meshes.theme != theme:
            meshes = self._meshes_of(track, theme, line_of(world), world.single(Rules).race)
        return_free_memory()
        scene = self._scene = Scene(self.gpu, self.target, world, meshes, self.quality, lettering, cached)
        return_free_memory()
        return scene

    def _meshes_of(self, track: Track, theme: Theme, line_m: Floats, rules: RaceRules) -> LandscapeMeshes:
        make = partial(landscape_arrays, track, theme, line_m, rules, self.canvas.atlas.lettering)
        # The solids and the stations only repeat what is in the rest.
        shown = replace(track, solids=(), ribbon=replace(track.ribbon, stations=()))
        inputs = [value for name, value in members(shown) if name != "solid_index"]
        return LandscapeMeshes(track, theme, cached("landscape", (inputs, theme, line_m, rules), make))

    def _quality_of_preset(self) -> Quality:
        quality = self._rules.qualities[self.preset]
        # In software, anisotropic filtering takes minutes a frame.
        return replace(quality, anisotropy=1.0) if is_software(self.card) else quality


def _theme_of(track: Track, conditions: Conditions) -> Theme:
    return dressed(load_theme(track.theme), conditions, tuning.load("weather", WeatherLooks))
