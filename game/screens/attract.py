"""The race behind the menus."""

from components.race import Race, Standings
from game.base.jobs import Job
from game.desktop.race_view import RaceView
from game.modes.rules import mode_rules
from game.race.setup import RaceSetup
from game.screens.loader import RaceLoader
from game.session.session import Session


class Attract:
    """It runs on the last track that was raced, whose scene is already built."""

    def __init__(self, loader: RaceLoader) -> None:
        self._loader, self._rules, self._job = loader, mode_rules().attract, Job(loader.backdrop)
        self._view: RaceView | None = None

    @property
    def shown_s(self) -> float:
        return 0.0 if self._view is None else self._view.world.time

    def keep_up(self) -> RaceView | None:
        """Drop the race if the backdrop has changed, since drawing it would build the old scene again."""
        if self._job.outcome.done() and self._job.outcome.result() is not self._loader.ready_backdrop:
            self._view, self._job = None, Job(self._loader.backdrop)
        return self._view

    def advance(self, frame_s: float) -> RaceView | None:
        self.keep_up()  # the job may have ended since the frame began
        if self._job.outcome.done() and (self._view is None or self._view.world.single(Race).outcome):
            track, riders = self._job.outcome.result(), self._rules.riders
            setup = RaceSetup(track, riders=riders, difficulty="hard", players=1, autopilot=True)
            self._view = RaceView.of(self._loader.renderer, Session(setup))
            self._view.hud.visible, self._view.world.single(Race).green_tick = False, 0
        if self._view is not None:
            self._view.advance(frame_s)
            self._direct(self._view)
        return self._view

    def close(self) -> None:
        self._job.cancel()

    def _direct(self, view: RaceView) -> None:
        shot, camera = int(view.world.time / self._rules.shot_s), view.camera
        mount = self._rules.cameras[shot % len(self._rules.cameras)]
        if mount != camera.mount:
            order = view.world.single(Standings).order
            camera.mount, camera.target, camera.settled = mount, order[(shot + 1) % len(order)], False
