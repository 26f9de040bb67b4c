"""Choosing a track, and the rules to race it by."""

import secrets
from abc import ABC, abstractmethod
from functools import partial
from pathlib import Path

from components.weather import DRY
from game.base.errors import UserError
from game.base.progress import OnProgress
from game.desktop.stack import ScreenStack
from game.modes import stage, time_trial
from game.modes.mod_mode import Choice, ModMode
from game.modes.mode import Mode
from game.modes.players import chosen_bike
from game.modes.quick import QuickRace
from game.modes.rules import mode_rules
from game.mods import load_ahead
from game.mods.additions import AddedMode
from game.mods.judging import in_words
from game.saves.checkpoint import checkpoint_path
from game.saves.profile import Record, record_key
from game.saves.store import Store
from game.screens.dialog import Dialog
from game.screens.loader import RaceLoader
from game.screens.loading import Loading
from game.screens.menu_screen import MenuScreen
from game.screens.race.trial_panels import draw_medal_times, draw_record
from game.screens.settings.setting_rows import SettingRows
from game.screens.track_cards import TrackCards
from game.session.headless.medals import Ride, Times, medal_for
from game.tracks.catalogue import Preview
from game.tracks.generator.roads import Wish, wish_named
from game.ui.art import draw_medal
from game.ui.cards import draw_caption, draw_card
from game.ui.painter import BODY_TOP, SLATE, Painter
from game.ui.pointer import Box
from game.ui.rows import Button, Picker, Row
from systems.render.hud.style import clock
from systems.render.overlay.canvas import CYAN, RED, Align

MENU_WIDTH, PANEL_WIDTH = 470, 330
SURPRISES = 1_000_000


class TrackChoice(MenuScreen, ABC):
    title = ""
    records, has_medals, has_weather = time_trial.RECORDS, True, True

    def __init__(self, stack: ScreenStack, store: Store, loader: RaceLoader) -> None:
        super().__init__(stack)
        self.store, self._loader, self._library = store, loader, loader.library
        self._cards, self.menu.pinned = TrackCards(self.menu, self._draw_card, self._choose), 1
        self.names: list[str] = []
        # A track may have a mod's theme. The race reports any fault.
        self._mods = load_ahead(store.settings.mods).running

    def open(self) -> None:
        """Push this screen, after a loading page if any of the player's files are slow to read."""

        def read(progress: OnProgress) -> None:
            for number, path in enumerate(slow):
                progress(number / len(slow), f"Reading {path.name}")
                self._library.preview(str(path))

        if self.store.settings.mods:
            self._library.forget_mistakes()
        slow = self._library.slow_files()
        self.stack.push(Loading(self.stack, "YOUR ROADS", read, lambda _: self) if slow else self)

    @abstractmethod
    def rows(self, track: Preview, rows: SettingRows) -> list[Row]: ...

    def offers(self, name: str) -> bool:
        return True

    @property
    def chosen(self) -> str:
        return self.store.settings.track if self.store.settings.track in self.names else self.names[0]

    @property
    def _mods_bikes(self) -> list[str]:
        return [
            name.removeprefix("bikes/")
            for mod in self._mods
            for name in mod.added.records
            if name.startswith("bikes/")
        ]

    def enter(self) -> None:
        carried = [str(path) for mod in self._mods for path in mod.added.tracks]
        surprise = [self.store.settings.track] * bool(wish_named(self.store.settings.track))
        self.names = [name for name in (*self._library.names(), *carried, *surprise) if self.offers(name)]
        self._list_rows()

    def _list_rows(self) -> None:
        self._cards.names, self._cards.chosen = self.names, self.chosen
        track = self._library.preview(self.chosen)
        if isinstance(track, UserError):
            why = Dialog(self.stack, "THAT WILL NOT LOAD", str(track))
            self.menu.refill([self._cards, Button("WHAT IS WRONG WITH IT?", lambda: self.stack.push(why))])
        else:
            self.menu.refill([self._cards, *self.rows(track, SettingRows(self.store, self._mods_bikes))])

    def _choose(self, name: str) -> None:
        self.store.set(track=name)
        self._list_rows()

    def start(self, label: str, mode: Mode, hint: str = "") -> Row:
        return Button(label, partial(self._loader.race, mode, self.chosen), hint)

    def surprise(self) -> Row:
        def generate() -> None:
            self.store.set(track=Wish(secrets.randbelow(SURPRISES)).name)
            self.enter()

        keeping = f" This one is {self.chosen}, on the command line." * bool(wish_named(self.chosen))
        return Button("SURPRISE ME", generate, f"A new road, made on the spot.{keeping}")

    def record(self, track: Preview) -> Record | None:
        return self.store.profile.records.get(record_key(self.records, *self._ride_on(track)))

    def medal_times(self, name: str, track: Preview) -> Times | None:
        return self._loader.medals.times(name, self._ride_on(track), name == self.chosen)

    def _ride_on(self, track: Preview) -> Ride:
        settings = self.store.settings
        weather = settings.weather if self.has_weather else DRY
        return Ride(track.revision, chosen_bike(self.store), settings.handling, weather)

    def draw(self, ui: Painter) -> None:
        ui.shade(0.45)
        ui.heading(self.title, f"{self.names.index(self.chosen) + 1} / {len(self.names)}")
        self.menu.draw(ui, ui.left + 8, BODY_TOP - 12, MENU_WIDTH, room=ui.canvas.height - BODY_TOP - 74)
        self.draw_footer(ui)
        if self.store.settings.mods:
            on = ", ".join(self.store.settings.mods).upper()
            ui.canvas.shout(f"MODS: {on}", ui.right, ui.canvas.height - 36, 21, CYAN, Align.RIGHT, room=520)
        if self.records and not isinstance(track := self._library.preview(self.chosen), UserError):
            x, record = ui.right - PANEL_WIDTH, self.record(track)
            y = draw_record(ui.canvas, x, BODY_TOP - 6 + TrackCards.height, PANEL_WIDTH, record)
            if self.has_medals:
                times = self.medal_times(self.chosen, track)
                draw_medal_times(ui.canvas, Box(x, y, PANEL_WIDTH, 40), times, record)

    def _draw_card(self, ui: Painter, card: Box, name: str) -> None:
        if isinstance(track := self._library.preview(name), UserError):
            ui.canvas.panel(*card, SLATE, slant=0.0)
            ui.canvas.text("!", card.x + card.width / 2, card.y + 74, 110, RED, Align.CENTRE)
            draw_caption(ui.canvas, card, Path(name).name.upper(), "IT HAS A MISTAKE")
            return
        record = self.record(track)
        draw_card(ui.canvas, card, track, self.store.settings.miles, clock(record.time_s) if record else "")
        if record and self.has_medals and (metal := medal_for(record.time_s, self.medal_times(name, track))):
            draw_medal(ui.canvas, card.right - 24, card.y + 24, 15, metal)


class QuickRaceChoice(TrackChoice):
    title = QuickRace.title

    def rows(self, track: Preview, rows: SettingRows) -> list[Row]:
        return [
            self.start("START", QuickRace()),
            self.surprise(),
            *[rows.counter("LAPS", "laps", mode_rules().lap_choices)] * track.closed,
            rows.counter("RIDERS", "riders", mode_rules().rider_choices),
            rows.difficulty(),
            rows.handling(),
            *rows.conditions(),
            rows.combat(),
            rows.traffic(),
            rows.police(),
            *rows.bikes(),
        ]


class ModModeChoice(TrackChoice):
    records, has_medals = "", False

    def __init__(
        self, stack: ScreenStack, store: Store, loader: RaceLoader, name: str, mode: AddedMode
    ) -> None:
        super().__init__(stack, store, loader)
        self.title, self._name, self._mode = mode.title.upper(), name, mode

    def rows(self, track: Preview, rows: SettingRows) -> list[Row]:
        options = [
            Picker(
                option.replace("_", " ").upper(),
                {choice: in_words(choice).upper() for choice in choices},
                partial(self._chosen_for, option),
                partial(self._keep, option),
            )
            for option, choices in self._mode.options.items()
        ]
        return [
            Button("START", self._start, self._mode.summary),
            *options,
            *[rows.counter("LAPS", "laps", mode_rules().lap_choices)]
            * (track.closed and not self._mode.laps),
            rows.counter("RIDERS", "riders", mode_rules().rider_choices),
            rows.difficulty(),
            rows.handling(),
            *rows.conditions(),
            rows.traffic(),
            rows.police(),
            *rows.bikes(),
        ]

    def _chosen_for(self, option: str) -> Choice:
        choices = self._mode.options[option]
        kept = self.store.settings.mode_options.get(f"{self._name}.{option}")
        return next((choice for choice in choices if choice == kept), choices[0])

    def _keep(self, option: str, choice: Choice) -> None:
        self.store.set(mode_options=self.store.settings.mode_options | {f"{self._name}.{option}": choice})

    def _start(self) -> None:
        options = {option: self._chosen_for(option) for option in self._mode.options}
        self._loader.race(ModMode(self._name, self._mode.title, options, self._mode.laps), self.chosen)


class TimeTrialChoice(TrackChoice):
    title = time_trial.TimeTrial.title

    def rows(self, track: Preview, rows: SettingRows) -> list[Row]:
        return [
            self.start("START", time_trial.TimeTrial()),
            self.surprise(),
            *[rows.counter("LAPS", "trial_laps", mode_rules().lap_choices)] * track.closed,
            rows.handling(),
            *rows.conditions(),
            *rows.bikes(),
        ]


class StageChoice(TrackChoice):
    title = "STAGES"
    records, has_medals, has_weather = stage.RECORDS, False, False

    def enter(self) -> None:
        has_raced = bool(self.menu.rows)
        if has_raced:
            self.store.writer.wait()  # for its checkpoint
        super().enter()
        # On RESUME, if there is one: START would replace the checkpoint.
        self.menu.focus = 1 if has_raced else 0

    def offers(self, name: str) -> bool:
        track = self._library.preview(name)
        return not (isinstance(track, UserError) or track.closed)

    def rows(self, track: Preview, rows: SettingRows) -> list[Row]:
        hint = "From your last checkpoint. It sets no record."
        resume = self.start("RESUME", stage.Stage(resume=True), hint)
        return [
            *[resume] * checkpoint_path(track).is_file(),
            self.start("START", stage.Stage(), "From the beginning."),
            rows.difficulty(),
            rows.handling(),
            rows.combat(),
            *rows.bikes(),
        ]
