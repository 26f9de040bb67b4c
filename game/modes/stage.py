"""A stage against a full field. It can be left and resumed, but only a whole run sets a record."""

import secrets
from dataclasses import replace
from typing import TYPE_CHECKING

from components.race import Progress
from components.track import Track
from game.desktop.race_view import RaceView
from game.modes.laps import LapTimer, keep_record
from game.modes.quick import QuickRace
from game.race.assembly import RaceSetup
from game.saves.checkpoint import load_checkpoint
from systems.render.hud.style import clock

if TYPE_CHECKING:
    from game.desktop.shell import Shell
    from game.screens.race.riding import RaceScreen

RECORDS = "stage"


class Stage(QuickRace):
    title = "STAGE"
    leaving = "SAVE AND LEAVE"
    keeps_checkpoints = True

    def __init__(self, shell: "Shell", track_name: str, resume: bool = False) -> None:
        super().__init__(shell, track_name)
        self._resume, self._is_record = resume, False

    def setup(self, track: Track) -> RaceSetup:
        self.checkpoint = load_checkpoint(track) if self._resume else None
        return replace(
            self._players_setup(track), seed=secrets.randbits(32), combat=self.shell.settings.combat
        )

    def begin(self, live: RaceView) -> None:
        self._is_record = False

        def finished(timer: LapTimer) -> None:
            self._is_record = keep_record(self.shell.store, RECORDS, live, timer.laps[-1])

        if self.checkpoint is None:
            LapTimer(live, finished)

    def _remark(self, race: "RaceScreen") -> str:
        times_s = race.live.world.get(race.bike, Progress).lap_times_s
        return f"NEW RECORD  {clock(times_s[0], 3)}" if self._is_record else super()._remark(race)
