"""Choosing a track, and the rules to race it by."""

from abc import ABC, abstractmethod
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from components.sound import Sound
from game import tuning
from game.errors import UserError
from game.modes import stage, time_trial
from game.modes.event import Event
from game.modes.medals import Times, medal_for
from game.modes.quick import QuickRace
from game.modes.rules import ModeRules
from game.mods import offer_figures
from game.progress import Progress
from game.saves.checkpoint import checkpoint_path
from game.saves.profile import Record, record_key
from game.screens.dialog import Dialog
from game.screens.race.loading import Loading
from game.screens.race.riding import load_race
from game.screens.race.trial_panels import draw_medal_times, draw_record
from game.screens.screen import MenuScreen
from game.screens.settings.setting_rows import bike_rows, counter, difficulty_row, handling_row, switch
from game.tracks.catalogue import Preview
from game.ui.art import draw_medal
from game.ui.cards import draw_caption, draw_card
from game.ui.painter import BODY_TOP, SLATE, Painter
from game.ui.pointer import Box, Spot
from game.ui.rows import Button, Hover, Row
from systems.render.flat.canvas import AMBER, BLACK, RED, WHITE, Align, faded
from systems.render.hud.style import clock

if TYPE_CHECKING:
    from game.desktop.shell import Shell

MENU_WIDTH, PANEL_WIDTH, LEAST_CARD = 470, 330, 260


class TrackChoice(MenuScreen, ABC):
    title = ""
    records = time_trial.RECORDS

    def __init__(self, shell: "Shell") -> None:
        super().__init__(shell)
        self.rules, self._cards = tuning.load("modes", ModeRules), Cards(self)
        self.names: list[str] = []
        self.menu.pinned = 1

    @classmethod
    def open(cls, shell: "Shell") -> None:
        def read(progress: Progress) -> None:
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
            why = partial(Dialog, self.shell, "THAT WILL NOT LOAD", str(track))
            self.menu.refill([self._cards, Button("WHAT IS WRONG WITH IT?", lambda: self.shell.push(why()))])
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
            y = draw_record(ui.canvas, x, BODY_TOP - 6 + Cards.height, PANEL_WIDTH, record)
            if self.records == time_trial.RECORDS:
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
            switch(shell, "COMBAT", "combat", "Whether anyone can kick."),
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
    records = stage.RECORDS

    def enter(self) -> None:
        has_raced = bool(self.menu.rows)
        if has_raced:
            self.shell.writer.wait()  # for its checkpoint
        super().enter()
        self.menu.focus = (
            1 if has_raced else 0
        )  # on RESUME, if there is one: START would replace the checkpoint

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
            switch(shell, "COMBAT", "combat", "Whether anyone can kick."),
            *bike_rows(shell),
        ]


class Cards(Row):
    height = 216.0

    def __init__(self, screen: TrackChoice) -> None:
        super().__init__("TRACK", "Drop a GPX, GeoJSON or CSV file on the window to add a road of your own.")
        self._screen, self._first = screen, 0

    def press(self) -> bool:
        self._screen.menu.focus = 1
        return True

    def turn(self, step: int) -> bool:
        names = self._screen.names
        self._screen.choose(names[(names.index(self._screen.chosen) + step) % len(names)])
        return True

    def draw(self, ui: Painter, box: Box, focused: bool, hover: Hover) -> None:
        screen, canvas = self._screen, ui.canvas
        count, at = int((ui.right - ui.left) // LEAST_CARD), screen.names.index(screen.chosen)
        self._first = max(min(self._first, at, len(screen.names) - count), at - count + 1, 0)
        pitch = (ui.right - ui.left + 18) / count
        for column, name in enumerate(screen.names[self._first : self._first + count]):
            card = Box(ui.left + column * pitch, box.y, pitch - 18, box.height - 16)
            if name == screen.chosen:
                canvas.panel(
                    card.x - 5,
                    card.y - 5,
                    card.width + 10,
                    card.height + 10,
                    AMBER if focused else WHITE,
                    0.0,
                )
            self._draw_card(ui, card, name)
            if name != screen.chosen:
                canvas.panel(*card, faded(BLACK, 0.35), slant=0.0)
            ui.pointer.spots.append(Spot(card, lambda _, name=name: screen.choose(name), hover))  # type: ignore[misc]
        if len(screen.names) > count:
            for step, arrow, x in (-1, "‹", ui.left - 26), (1, "›", ui.right + 24):  # noqa: RUF001
                canvas.shout(arrow, x, box.y + 92, 72, AMBER if focused else WHITE)
                turn = partial(self._click_arrow, step)
                ui.pointer.spots.append(Spot(Box(x - 20, box.y, 40, box.height - 16), turn, hover))

    def _click_arrow(self, step: int, across: float) -> Sound:
        self.turn(step)
        return Sound.MENU_MOVE

    def _draw_card(self, ui: Painter, card: Box, name: str) -> None:
        screen, track = self._screen, self._screen.shell.library.preview(name)
        if isinstance(track, UserError):
            ui.canvas.panel(*card, SLATE, slant=0.0)
            ui.canvas.text("!", card.x + card.width / 2, card.y + 74, 110, RED, Align.CENTRE)
            draw_caption(ui.canvas, card, Path(name).name.upper(), "IT HAS A MISTAKE")
            return
        record = screen.record(track)
        draw_card(
            ui.canvas,
            card,
            track,
            screen.shell.settings.units == "mph",
            clock(record.time_s) if record else "",
        )
        if (
            record
            and screen.records == time_trial.RECORDS
            and (metal := medal_for(record.time_s, screen.medal_times(name, track)))
        ):
            draw_medal(ui.canvas, card.right - 24, card.y + 24, 15, metal)
