"""Choosing a track, and the rules to race it by."""

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING

from components.sound import Sound
from game.base import tuning
from game.base.errors import UserError
from game.base.progress import OnProgress
from game.modes import stage, time_trial
from game.modes.event import Event
from game.modes.quick import QuickRace
from game.modes.rules import ModeRules
from game.mods import offer_figures
from game.saves.checkpoint import checkpoint_path
from game.saves.profile import Record, record_key
from game.screens.dialog import Dialog
from game.screens.race.loading import Loading
from game.screens.race.riding import load_race
from game.screens.race.trial_panels import draw_medal_times, draw_record
from game.screens.screen import MenuScreen
from game.screens.settings.setting_rows import (
    bike_rows,
    combat_row,
    counter,
    difficulty_row,
    handling_row,
    switch,
)
from game.screens.track_cards import TrackCards
from game.session.headless.medals import Times
from game.tracks.catalogue import Preview
from game.ui.painter import BODY_TOP, Painter
from game.ui.rows import Button, Row

if TYPE_CHECKING:
    from game.desktop.shell import Shell

MENU_WIDTH, PANEL_WIDTH = 470, 330


class TrackChoice(MenuScreen, ABC):
    title = ""
    records, has_medals = time_trial.RECORDS, True

    def __init__(self, shell: "Shell") -> None:
        super().__init__(shell)
        self.rules, self._cards = tuning.load("modes", ModeRules), TrackCards(self)
        self.names: list[str] = []
        self.menu.pinned = 1

    @classmethod
    def open(cls, shell: "Shell") -> None:
        def read(progress: OnProgress) -> None:
            for number, path in enumerate(slow):
                progress(number / len(slow), f"Reading {path.name}")
                shell.library.preview(str(path))

        if shell.settings.mods:
            offer_figures(shell.settings.mods)  # a track may have a mod's theme. The race reports any fault
            shell.library.forget_mistakes()
        slow = shell.library.slow_files()
        shell.push(Loading(shell, "YOUR ROADS", None, read, lambda _: cls(shell)) if slow else cls(shell))

    @abstractmethod
    def rows(self, track: Preview) -> list[Row]: ...

    def offers(self, name: str) -> bool:
        return True

    @property
    def chosen(self) -> str:
        return self.shell.settings.track if self.shell.settings.track in self.names else self.names[0]

    def enter(self) -> None:
        self.names = [name for name in self.shell.library.names() if self.offers(name)]
        self._list_rows()

    def _list_rows(self) -> None:
        track = self.shell.library.preview(self.chosen)
        if isinstance(track, UserError):
            why = Dialog(self.shell, "THAT WILL NOT LOAD", str(track))
            self.menu.refill([self._cards, Button("WHAT IS WRONG WITH IT?", lambda: self.shell.push(why))])
        else:
            self.menu.refill([self._cards, *self.rows(track)])

    def choose(self, name: str) -> Sound:
        self.shell.set(track=name)
        self._list_rows()
        return Sound.MENU_MOVE

    def start(self, label: str, event: Event, hint: str = "") -> Row:
        return Button(label, lambda: load_race(self.shell, event), hint)

    def record(self, track: Preview) -> Record | None:
        key = record_key(self.records, track.revision, self.shell.bike, self.shell.settings.handling)
        return self.shell.store.profile.records.get(key)

    def medal_times(self, name: str, track: Preview) -> Times | None:
        return self.shell.medals.times(
            name, track.revision, self.shell.bike, self.shell.settings.handling, name == self.chosen
        )

    def draw(self, ui: Painter) -> None:
        ui.shade(0.45)
        ui.heading(self.title, f"{self.names.index(self.chosen) + 1} / {len(self.names)}")
        self.menu.draw(ui, ui.left + 8, BODY_TOP - 12, MENU_WIDTH, room=ui.canvas.height - BODY_TOP - 74)
        if not isinstance(track := self.shell.library.preview(self.chosen), UserError):
            x, record = ui.right - PANEL_WIDTH, self.record(track)
            y = draw_record(ui.canvas, x, BODY_TOP - 6 + TrackCards.height, PANEL_WIDTH, record)
            if self.has_medals:
                draw_medal_times(
                    ui.canvas, x, y, PANEL_WIDTH, 40, self.medal_times(self.chosen, track), record
                )
        self.draw_footer(ui)


class QuickRaceChoice(TrackChoice):
    title = QuickRace.title

    def rows(self, track: Preview) -> list[Row]:
        shell = self.shell
        return [
            self.start("START", QuickRace(shell, self.chosen)),
            *[counter(shell, "LAPS", "laps", self.rules.lap_choices)] * track.closed,
            counter(shell, "RIDERS", "riders", self.rules.rider_choices),
            difficulty_row(shell),
            handling_row(shell),
            combat_row(shell),
            switch(
                shell, "TRAFFIC", "traffic", "Cars and trucks, in both directions. A near miss gives boost."
            ),
            *bike_rows(shell),
        ]


class TimeTrialChoice(TrackChoice):
    title = time_trial.TimeTrial.title

    def rows(self, track: Preview) -> list[Row]:
        return [
            self.start("START", time_trial.TimeTrial(self.shell, self.chosen)),
            *[counter(self.shell, "LAPS", "trial_laps", self.rules.lap_choices)] * track.closed,
            handling_row(self.shell),
            *bike_rows(self.shell),
        ]


class StageChoice(TrackChoice):
    title = "STAGES"
    records, has_medals = stage.RECORDS, False

    def enter(self) -> None:
        has_raced = bool(self.menu.rows)
        if has_raced:
            self.shell.writer.wait()  # for its checkpoint
        super().enter()
        # On RESUME, if there is one: START would replace the checkpoint.
        self.menu.focus = 1 if has_raced else 0

    def offers(self, name: str) -> bool:
        track = self.shell.library.preview(name)
        return not (isinstance(track, UserError) or track.closed)

    def rows(self, track: Preview) -> list[Row]:
        shell = self.shell
        resume = self.start(
            "RESUME",
            stage.Stage(shell, self.chosen, resume=True),
            "From your last checkpoint. It sets no record.",
        )
        return [
            *[resume] * checkpoint_path(track).is_file(),
            self.start("START", stage.Stage(shell, self.chosen), "From the beginning."),
            difficulty_row(shell),
            handling_row(shell),
            combat_row(shell),
            *bike_rows(shell),
        ]
