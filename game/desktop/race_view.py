"""A race on the screen: its cameras and HUDs, and the systems that run in each frame."""

from collections.abc import Callable, Sequence

import numpy as np

from components.effects import EffectRules, Flashes, Flattened, Particles, SkidMarks
from components.sound import Listener
from components.track import Track
from components.view import Camera, FrameBudget, Hud, Motion, ViewRules
from components.weather import WeatherLooks
from game.base import tuning
from game.desktop.renderer import Renderer
from game.race.schedule import add_sketches, add_view
from game.saves.settings import Settings
from game.session.session import Session
from game.tracks.themes import load_theme
from systems.render.arrivals import meet_riders
from systems.render.hud.renderer import HudRenderer
from systems.render.sketches import Sketches
from systems.schedule import Schedule
from systems.world import World

HALVES = ((0.0, 0.0, 0.5, 1.0), (0.5, 0.0, 0.5, 1.0))  # side by side, which keeps the road ahead tall
QUARTERS = tuple((left, bottom, 0.5, 0.5) for bottom in (0.5, 0.0) for left in (0.0, 0.5))


class RaceView:
    def __init__(
        self,
        renderer: Renderer,
        schedule: Schedule,
        world: World,
        run: Callable[[float], float],
        bikes: Sequence[int],
    ) -> None:
        """`run` moves the world on by a frame, and says how much time has passed. Each bike gets a view."""
        self.schedule, self.world, self._run = schedule, world, run
        self.listener: Listener | None = None  # None for a silent race
        self.passed_s = 0.0  # of the race's time, since it was last drawn
        world.spawn(tuning.load("view", ViewRules), tuning.load("weather", WeatherLooks), FrameBudget())
        meet_riders(world)
        self.views = [(Camera(bike), Hud(shared=len(bikes) > 1)) for bike in bikes]
        for number, (camera, hud) in enumerate(self.views):
            world.spawn(camera, hud)
            if len(bikes) > 1:
                camera.viewport = (HALVES if len(bikes) == 2 else QUARTERS)[number]
        self.camera, self.hud = self.views[0]
        track, particles = world.single(Track), Particles(renderer.quality.particle_share)
        world.spawn(
            tuning.load("effects", EffectRules), particles, Flashes(), SkidMarks(), _frail_scenery(track)
        )
        sketches = Sketches(renderer.canvas, renderer.target, bikes)
        add_view(schedule, renderer.draw_scene, HudRenderer(renderer.canvas, renderer.target, track).draw)
        add_sketches(schedule, sketches.gather, sketches.draw)

    @staticmethod
    def of(renderer: Renderer, session: Session) -> "RaceView":
        return RaceView(renderer, session.schedule, session.world, session.advance, session.bikes)

    def apply(self, settings: Settings) -> None:
        for camera, hud in self.views:
            camera.motion = Motion(settings.shake, settings.roll, settings.blur, settings.zoom)
            hud.scale, hud.miles = settings.hud_scale, settings.miles

    def watch(self, bike: int) -> None:
        """Cut the first camera to this bike, and forget the split times of the last."""
        self.camera.target, self.camera.settled = bike, False
        self.hud.gate_times_s, self.hud.best_gate_times_s, self.hud.gap_to_best_s = {}, {}, None

    def advance(self, frame_s: float) -> None:
        self.passed_s += self._run(frame_s)

    def draw(self) -> None:
        passed_s, self.passed_s = self.passed_s, 0.0
        self.schedule.frame(self.world, passed_s)


def _frail_scenery(track: Track) -> Flattened:
    """The places of the scenery that a bike can flatten, sorted by x."""
    theme = load_theme(track.theme)
    frail = [patch.instances[:, :3] for patch in track.patches if theme.scatter[patch.kind].breaks]
    places = np.vstack([np.empty((0, 3)), *frail])
    places = places[places[:, 0].argsort()]
    return Flattened(places, places[:, 0].copy())
