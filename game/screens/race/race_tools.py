"""A race's inspector, and its replay."""

from typing import TYPE_CHECKING

import pygame

from game.desktop.race_view import RaceView
from game.replay.recorder import Recorder
from game.screens.replays.keeper import Keeper
from game.screens.replays.viewer import ReplayViewer
from game.session.timeline import Timeline
from game.ui.rows import Button, Row

if TYPE_CHECKING:
    from game.desktop.shell import Shell
    from game.inspector.inspector import Inspector


class RaceTools:
    """For one race, from its grid."""

    def __init__(self, shell: "Shell", live: RaceView, track_name: str) -> None:
        self._shell, self._live = shell, live
        self.recorder = Recorder(live.setup, live.app, live.world)
        self.machine = live.pacer = Timeline(self.recorder, live.app, live.world)
        self.inspector: Inspector | None = None  # until it is first opened
        self._keeper = Keeper(shell, track_name)
        self._frame_s = 0.0

    @property
    def wants_pointer(self) -> bool:
        return self.inspector is not None and self.inspector.is_open

    @property
    def was_altered(self) -> bool:
        """Edited, rewound, stepped or slowed in the inspector. Looking and pausing do not count."""
        return self.machine.has_meddled

    def open_inspector(self) -> "Inspector":
        if self.inspector is None:
            from game.inspector.inspector import Inspector  # most races never need Dear ImGui

            self.inspector = Inspector(self._shell.display.gpu, self.machine, self._live.camera)
        self.inspector.open()
        return self.inspector

    def takes(self, event: pygame.event.Event) -> bool:
        inspector = self.inspector if self.wants_pointer else None
        if event.type == pygame.KEYDOWN and event.scancode == pygame.KSCAN_F3:
            (self.open_inspector if inspector is None else inspector.close)()
            return True
        if inspector is None:
            return False
        if event.type == pygame.WINDOWFOCUSLOST:  # off to edit a mod: stop, but with no menu over the race
            self.machine.paused |= not self._live.setup.autopilot
            return True
        display = self._shell.display
        return inspector.takes(event, display.pixels[0] / max(display.window.size[0], 1))

    def advance(self, frame_s: float) -> None:
        self._frame_s = frame_s
        if (
            self.inspector is not None
            and self.wants_pointer
            and self._shell.screens[-1].live is not self._live
        ):
            self.inspector.close()  # the results are up
        self._live.advance(frame_s)

    def draw_race(self) -> None:
        if self._live.listener is not None:
            self._live.listener.paused |= self.machine.paused
        if self.inspector is None:
            self._live.draw()
        else:
            self.inspector.show_race(self._live.draw)

    def draw(self) -> None:
        if self.inspector is not None:
            self.inspector.draw(self._shell.view.target.size, self._frame_s)

    def replay_rows(self, large: bool = False) -> list[Row]:
        return [
            Button("WATCH REPLAY", self._watch, "See it again, from any rider and any camera.", large),
            Button("SAVE REPLAY", self._save, "Keep it under REPLAYS.", large),
        ]

    def close(self) -> None:
        if self.inspector is not None:
            self.inspector.release()
            self.inspector = None

    def _watch(self) -> None:
        self._shell.push(ReplayViewer(self._shell, self.recorder.replay(), "This race", self._keeper))

    def _save(self) -> None:
        self._keeper.save(self.recorder.replay())
