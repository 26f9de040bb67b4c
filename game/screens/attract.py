"""The race behind the menus."""

from typing import TYPE_CHECKING

from components.race import Race, Standings
from components.track import Track
from game.base import tuning
from game.base.jobs import Job
from game.base.progress import OnProgress
from game.desktop.race_view import RaceView
from game.modes.rules import ModeRules
from game.race.assembly import RaceSetup

if TYPE_CHECKING:
    from game.desktop.shell import Shell


class Attract:
    """It is run on the last track that was raced, whose scene is already built."""

    def __init__(self, shell: "Shell") -> None:
        self._shell, self._rules = shell, tuning.load("modes", ModeRules).attract
        self._live: RaceView | None = None
        self._track: Track | None = None
        self._job = Job(self._prepare)

    @property
    def shown_s(self) -> float:
        return 0.0 if self._live is None else self._live.world.time

    def advance(self, frame_s: float) -> RaceView | None:
        latest = self._shell.library.latest
        if self._job.outcome.done() and self._track is not None and self._track is not latest:
            self._live, self._job = None, Job(self._prepare)
        if self._job.outcome.done() and (self._live is None or self._live.world.single(Race).outcome):
            self._live = RaceView(self._shell.view, self._job.outcome.result())
            self._live.hud.visible, self._live.world.single(Race).green_tick = False, 0
        if self._live is not None:
            self._live.advance(frame_s)
            self._direct(self._live)
        return self._live

    def close(self) -> None:
        self._job.cancel()

    def _prepare(self, progress: OnProgress) -> RaceSetup:
        self._track = self._shell.library.backdrop(progress)
        return self._shell.view.prepare(
            RaceSetup(self._track, riders=self._rules.riders, difficulty="hard", players=1, autopilot=True)
        )

    def _direct(self, live: RaceView) -> None:
        shot, camera = int(live.world.time / self._rules.shot_s), live.camera
        mount = self._rules.cameras[shot % len(self._rules.cameras)]
        if mount != camera.mount:
            order = live.world.single(Standings).order
            camera.mount, camera.target, camera.settled = mount, order[(shot + 1) % len(order)], False
