"""A race that is being shown."""

from components.sound import Listener
from game.desktop.pacing import Pacer
from game.desktop.renderer import Renderer
from game.race.assembly import RaceSetup, start_race


class RaceView:
    def __init__(self, view: Renderer, setup: RaceSetup) -> None:
        self.setup = setup
        self.app, self.world = start_race(setup)
        self.camera, self.hud = view.show(self.app, self.world)
        self.views = [(self.camera, self.hud), *view.split(self.world)]  # one for each player
        self.bikes = [camera.target for camera, _ in self.views]
        self.pacer = Pacer(self.app, self.world)
        self.listener: Listener | None = None  # unless it is silent
        self.passed_s = 0.0  # of the race's time, since it was last drawn

    def advance(self, frame_s: float) -> None:
        self.passed_s += self.pacer.advance(frame_s)

    def draw(self) -> None:
        passed_s, self.passed_s = self.passed_s, 0.0
        self.app.frame(self.world, passed_s)
