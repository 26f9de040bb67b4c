"""A replay in the window, in the place of a race."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from components.view import Motion
from game.desktop.race_view import RaceView
from game.race.schedule import add_sound
from game.replay.player import ReplayPlayer
from game.replay.records import Replay
from systems.audio import rumble
from systems.audio.hearing import give_ears
from systems.camera.free import FreeCamera
from systems.render.cut import cut_view
from systems.schedule import Phase

if TYPE_CHECKING:
    from game.desktop.shell import Shell


class Showing(RaceView):
    """It has no setup and no pacer, because nothing is simulated."""

    def __init__(self, shell: "Shell", replay: Replay) -> None:
        self.player = player = ReplayPlayer(replay)
        self.app, self.world = player.app, player.world
        self.camera, self.hud = shell.view.show(self.app, self.world)
        self.free_camera = FreeCamera(self.world, self.camera)
        self.app.add_system(self.free_camera.hold, Phase.CAMERA)
        self.listener = give_ears(self.world, self.camera, shell.sound_rules, shell.sound_settings)
        add_sound(self.app, shell.playback, shell.devices)
        for entry in self.app.frame_systems:
            entry.enabled = entry.system is not rumble.feel_ride
        settings = shell.settings
        self.camera.motion = Motion(settings.shake, settings.roll, settings.blur, settings.zoom)
        self.hud.visible, self.hud.scale, self.hud.miles = False, settings.hud_scale, settings.units == "mph"
        self.paused, self.speed, self.passed_s = False, 1.0, 0.0
        self.fault: Exception | None = None  # of a file that passed its checksum, and still makes no sense

    @contextmanager
    def noting_faults(self) -> Iterator[None]:
        """Round anything that reads what the film has put into the world."""
        try:
            yield
        except Exception as error:
            self.fault = error

    def advance(self, frame_s: float) -> None:
        if not self.paused:
            before_s = self.player.time_s
            with self.noting_faults():
                self.player.advance(frame_s * self.speed)
            self.passed_s += self.player.time_s - before_s
            self.paused = self.player.time_s >= self.player.seconds

    def seek(self, time_s: float) -> None:
        with self.noting_faults():
            self.player.seek(time_s)
            cut_view(self.world)

    def draw(self) -> None:
        if self.listener is not None:
            self.listener.paused |= self.paused
        with self.noting_faults():
            super().draw()
