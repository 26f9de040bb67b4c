"""Alone against the clock, with a ghost of the best lap."""

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from components.race import Race
from components.track import Track
from game.base.errors import UserError
from game.desktop.race_view import RaceView
from game.modes.event import Event
from game.modes.ghost import GhostRider
from game.modes.laps import LapTimer, keep_record, key_of
from game.race.assembly import RaceSetup
from game.saves.ghosts import Ghost, ghost_path, load_ghost, save_ghost
from game.saves.profile import Record
from game.screens.race.trial_panels import TrialResults, draw_trial_hud
from game.screens.screen import Screen
from game.session.headless.medals import Times, medal_for
from game.ui.painter import Painter

if TYPE_CHECKING:
    from game.screens.race.riding import RaceScreen

RECORDS = "trial"


class TimeTrial(Event):
    title = "TIME TRIAL"
    restarts_at_once = True
    _ghost: Ghost | None = None
    _ghost_key = ""

    def setup(self, track: Track) -> RaceSetup:
        return replace(
            self._players_setup(track), laps=self.shell.settings.trial_laps, riders=1, combat=False
        )

    def begin(self, live: RaceView) -> None:
        if (key := key_of(RECORDS, live.setup)) != self._ghost_key:  # the track's file may have been changed
            self._ghost_key, self._ghost = key, None
            try:
                self._ghost = load_ghost(key)
            except UserError as error:
                self.shell.notices.post(str(error))
        self._live, self._rider = live, GhostRider(live, self._ghost)
        self.timer, self.set_record = LapTimer(live, self._lap_done), False
        self._lap_before: tuple[float, Record | None] | None = None  # when it ended, and what it had to beat
        live.hud.times_laps = True
        live.hud.best_s = self.record.time_s if self.record else None
        live.hud.best_gate_times_s = self._ghost.gate_times_s if self._ghost else {}

    @property
    def record(self) -> Record | None:
        return self.shell.store.profile.records.get(key_of(RECORDS, self._live.setup))

    @property
    def medal_times(self) -> Times | None:
        setup = self._live.setup
        return self.terms.medal_times or self.shell.medals.times(
            self.track_name, setup.track.revision, setup.bike_name, setup.handling
        )

    def draw(self, ui: Painter, live: RaceView) -> None:
        sectors_s, to_beat = self.timer.sectors_s, self.record
        if (
            self._lap_before is not None
            and live.world.time - self._lap_before[0] < self.rules.last_lap_shows_s
        ):
            sectors_s, to_beat = self.timer.laps[-1].sectors_s, self._lap_before[1]
        draw_trial_hud(ui, self, sectors_s, to_beat)

    def results(self, race: "RaceScreen") -> Screen:
        return TrialResults(self.shell, race, self)

    def _lap_done(self, timer: LapTimer) -> None:
        live, lap = self._live, timer.laps[-1]
        self._lap_before = live.world.time, self.record
        if keep_record(self.shell.store, RECORDS, live, lap):
            self.set_record, metal = True, medal_for(lap.ghost.time_s, self.medal_times)
            live.hud.next_banner = (
                f"{metal.upper()} RECORD" if metal and not self.terms.title else "NEW RECORD"
            )
        if live.world.single(Race).sets_records and (
            self._ghost is None or lap.ghost.time_s < self._ghost.time_s
        ):
            self._ghost = self._rider.ghost = lap.ghost
            key = key_of(RECORDS, live.setup)
            self.shell.writer.run(ghost_path(key), partial(save_ghost, key, lap.ghost))
