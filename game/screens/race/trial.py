"""A time trial's ghost, its sectors on the HUD, and its results."""

from components.controls import Action
from components.modes import LapTimer
from components.race import Progress, Race
from game.base.errors import UserError
from game.desktop.stack import Screen
from game.modes.career import CareerRace
from game.modes.laps import key_of
from game.modes.rules import mode_rules
from game.modes.time_trial import RECORDS
from game.saves.ghosts import Ghost, load_ghost
from game.saves.profile import Record
from game.screens.race.ghost import GhostRider
from game.screens.race.results import Results
from game.screens.race.riding import RaceScreen
from game.screens.race.trial_panels import draw_medal_times, draw_record
from game.session.headless.medals import Ride, Times, medal_for
from game.ui.art import METALS
from game.ui.painter import BODY_TOP, SLATE, Painter
from game.ui.pointer import Box
from game.ui.rows import Button
from systems.render.hud.style import MARGIN, clock
from systems.render.overlay.canvas import AMBER, BLACK, GLASS, GREEN, GREY, RED, WHITE, Align

HUD_WIDTH, MOST_LAPS = 200, 8


class TrialScreen(RaceScreen):
    ghost: Ghost | None = None  # these outlast a restart
    _key = ""

    @property
    def record(self) -> Record | None:
        return self.store.profile.records.get(self._key)

    @property
    def medal_times(self) -> Times | None:
        if isinstance(self.mode, CareerRace):
            return dict(zip(METALS, self.mode.event.medal_times_s, strict=True))
        setup = self.session.setup
        ride = Ride(setup.track.revision, setup.bike_name, setup.handling, setup.weather)
        return self.loader.medals.times(self.track_name, ride)

    def begin(self) -> None:
        key = key_of(RECORDS, self.session.setup)
        if key != self._key:  # the track's file may have been changed
            self._key, self.ghost = key, None
            try:
                self.ghost = load_ghost(key)
            except UserError as error:
                self.stack.notices.post(str(error))
        GhostRider(self.view.camera, lambda: self.ghost).register(self.view.schedule, self.view.world)
        hud, self._had_to_beat = self.view.hud, self.record
        hud.times_laps, hud.best_s = True, self.record.time_s if self.record else None
        hud.best_gate_times_s = self.ghost.gate_times_s if self.ghost else {}

    def ride(self, taps: dict[int, list[str]]) -> None:
        if Action.RESTART in taps.get(0, ()):
            self.restart()
        else:
            super().ride(taps)

    def advance(self, frame_s: float) -> None:
        timer = self.view.world.single(LapTimer)
        standing, laps = self.record, len(timer.laps)
        super().advance(frame_s)
        if len(timer.laps) > laps:
            self._had_to_beat, fastest = standing, self.session.awards.ghost
            if self.record != standing:
                times = None if isinstance(self.mode, CareerRace) else self.medal_times
                metal = medal_for(timer.laps[-1].time_s, times) or "new"
                self.view.hud.next_banner = f"{metal.upper()} RECORD"
            if fastest is not None and (self.ghost is None or fastest.time_s < self.ghost.time_s):
                self.ghost = fastest

    def draw_hud(self, ui: Painter) -> None:
        world = self.view.world
        timer, progress = world.single(LapTimer), world.get(self.bike, Progress)
        sectors_s, to_beat = timer.sectors_s, self.record
        since_lap_s = world.single(Race).clock_s - (progress.finish_time_s or progress.lap_started_s)
        if timer.laps and since_lap_s < mode_rules().last_lap_shows_s:
            sectors_s, to_beat = timer.laps[-1].sectors_s, self._had_to_beat
        canvas, y = ui.canvas, MARGIN - 4.0
        for index in range(mode_rules().sectors):
            canvas.panel(MARGIN, y, HUD_WIDTH, 30, GLASS)
            canvas.text(f"S{index + 1}", MARGIN + 14, y + 16, 20, GREY)
            if index < len(sectors_s):
                canvas.text(f"{sectors_s[index]:.2f}", MARGIN + 120, y + 15, 25, WHITE, Align.RIGHT, room=76)
                if to_beat is not None and index < len(to_beat.sectors_s):
                    gap_s = sectors_s[index] - to_beat.sectors_s[index]
                    gap, ink = f"{gap_s:+.2f}", RED if gap_s > 0 else GREEN
                    canvas.text(gap, MARGIN + HUD_WIDTH - 12, y + 15, 22, ink, Align.RIGHT, room=62)
            y += 33
        y = draw_medal_times(canvas, Box(MARGIN, y + 8, HUD_WIDTH, 26), self.medal_times, self.record)
        width = ui.keycap(ui.devices.label(Action.RESTART), MARGIN, y + 20, 16)
        canvas.shout("RESTART", MARGIN + width + 8, y + 20, 18, WHITE, Align.LEFT)

    def results(self) -> Screen:
        rows = Button("TRY AGAIN", self.restart), Button("LEAVE", lambda: self.stack.leave(self))
        return TrialResults(self).offer(*rows, *self.replay_rows())


class TrialResults(Results):
    def __init__(self, trial: TrialScreen) -> None:
        super().__init__(trial.stack, trial.session)
        self._trial = trial

    def draw(self, ui: Painter) -> None:
        canvas, session, laps = ui.canvas, self.session, self.session.result.laps
        record, medal_times = self._trial.record, self._trial.medal_times
        ui.shade(0.35)
        headline = "NEW RECORD" if session.awards.record else "FINISHED"
        ui.heading(headline, session.setup.track.name.upper(), session.mode.title)
        width, top = min(ui.right - ui.left - 310, 640), BODY_TOP + 14
        sectors, time_right = mode_rules().sectors, ui.left + width - 22
        pitch = (width - 110) * 0.675 / sectors
        rights = [time_right - (width - 110) * 0.3 - pitch * after for after in reversed(range(sectors))]
        for number, right in enumerate(rights, 1):
            canvas.shout(f"SECTOR {number}", right, top - 16, 18, WHITE, Align.RIGHT, room=pitch - 8)
        canvas.shout("TIME", time_right, top - 16, 18, WHITE, Align.RIGHT)
        quickest = sorted(range(len(laps)), key=lambda number: laps[number].time_s)[:MOST_LAPS]
        for row, number in enumerate(sorted(quickest)):
            y, lap, is_best = top + row * 42, laps[number], number == quickest[0]
            canvas.panel(ui.left, y, width, 38, AMBER if is_best else SLATE)
            ink = BLACK if is_best else WHITE
            canvas.text(f"LAP {number + 1}", ui.left + 20, y + 19, 25, ink)
            for sector_s, right in zip(lap.sectors_s, rights, strict=False):
                canvas.text(f"{sector_s:.2f}", right, y + 19, 25, ink, Align.RIGHT, room=pitch - 8)
            canvas.text(clock(lap.time_s, 3), time_right, y + 19, 25, ink, Align.RIGHT)
        x = ui.left + width + 24
        bottom = draw_record(canvas, x, top, 286, record)
        bottom = draw_medal_times(canvas, Box(x, bottom, 286, 38), medal_times, record)
        self.draw_choices(ui, max(bottom, top + len(quickest) * 42) + 20)
