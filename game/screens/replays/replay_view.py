"""A replay in the window, in the place of a race."""

from collections.abc import Iterator
from contextlib import contextmanager

from components.controls import Player
from game.desktop.race_view import RaceView
from game.desktop.renderer import Renderer
from game.replay.player import ReplayPlayer
from game.replay.records import Replay
from systems.camera.free import FreeCamera
from systems.render.cut import cut_view


class ReplayView(RaceView):
    """It has no session, because nothing is simulated."""

    def __init__(self, renderer: Renderer, replay: Replay) -> None:
        self.player = ReplayPlayer(replay)
        first = [bike for bike, _ in self.player.world.query(Player)[:1]]
        super().__init__(renderer, self.player.schedule, self.player.world, self._play, first)
        self.free_camera = FreeCamera(self.world, self.camera)
        self.free_camera.register(self.schedule)
        self.paused, self.speed, self.hud.visible = False, 1.0, False
        self.fault: Exception | None = None  # raised by a damaged file that passed its checksum

    @contextmanager
    def noting_faults(self) -> Iterator[None]:
        """Wrap this round anything that reads what the recording has put into the world."""
        try:
            yield
        except Exception as error:
            self.fault = error

    def _play(self, frame_s: float) -> float:
        before_s = self.player.time_s
        if not self.paused:
            with self.noting_faults():
                self.player.advance(frame_s * self.speed)
            self.paused = self.player.time_s >= self.player.seconds
        return self.player.time_s - before_s

    def seek(self, time_s: float) -> None:
        with self.noting_faults():
            self.player.seek(time_s)
            cut_view(self.world)

    def draw(self) -> None:
        if self.listener is not None:
            self.listener.paused |= self.paused
        with self.noting_faults():
            super().draw()
