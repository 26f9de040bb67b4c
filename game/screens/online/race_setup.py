"""The leader's choice of track and rules. The host hears it when they leave the page."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from game.base.errors import UserError
from game.base.limits import MAX_ONLINE_RIDERS
from game.career.rules import career_rules
from game.desktop.stack import ScreenStack
from game.modes.rules import mode_rules
from game.net.messages import Programme
from game.saves.store import Store
from game.screens.bike_choices import bike_choices
from game.screens.loader import RaceLoader
from game.screens.online.membership import Membership
from game.screens.settings.setting_rows import SettingRows
from game.screens.track_cards import TrackCards
from game.screens.track_choice import MENU_WIDTH, TrackChoice
from game.tracks.catalogue import Preview
from game.ui.cards import draw_card
from game.ui.painter import BODY_TOP, Painter
from game.ui.pointer import Box
from game.ui.rows import Button, Row

MOD_SWITCHES = "traffic", "police"


class ProgrammeRows(SettingRows):
    """The usual rows, which change a programme in place of the player's own settings."""

    def __init__(self, store: Store, programme: Programme, on_change: Callable[[], object]) -> None:
        super().__init__(store)
        self.programme, self._on_change = programme, on_change

    def _accessors(self, name: str) -> tuple[Callable[[], Any], Callable[[Any], None]]:
        return partial(self._read, name), partial(self._write, name)

    def _read(self, name: str) -> Any:
        return name in self.programme.bundled_mods if name in MOD_SWITCHES else getattr(self.programme, name)

    def _write(self, name: str, value: Any) -> None:
        if name in MOD_SWITCHES:
            others = (each for each in self.programme.bundled_mods if each != name)
            name, value = "bundled_mods", (*others, *[name] * value)
        self.programme = replace(self.programme, **{name: value})
        self._on_change()


class RaceSetupChoice(TrackChoice):
    title, records, has_medals = "SET UP THE RACE", "", False

    def __init__(self, stack: ScreenStack, store: Store, loader: RaceLoader, membership: Membership) -> None:
        super().__init__(stack, store, loader)
        self._membership = membership
        self._draft = ProgrammeRows(store, membership.lobby.programme, self._list_rows)
        if (track := membership.client.track) is not None and not self._is_cup:
            own = {Path(name).stem: name for name in self._library.names()}
            store.set(track=own.get(track.id, store.settings.track))

    @property
    def _is_cup(self) -> bool:
        return self._draft.programme.is_cup

    def back(self) -> None:
        self._membership.propose(self._draft.programme, None if self._is_cup else self.chosen)
        super().back()

    def rows(self, track: Preview, rows: SettingRows) -> list[Row]:
        return self._rules(has_laps=track.closed)

    def draw(self, ui: Painter) -> None:
        if not self._is_cup:
            super().draw(ui)
            return
        ui.shade(0.45)
        ui.heading(self.title, "THE CUP", f"POINTS  {'  '.join(map(str, mode_rules().cup.points))}")
        names, top = mode_rules().cup.tracks, BODY_TOP - 12.0
        pitch = min((ui.right - ui.left + 18) / len(names), 295)
        for number, name in enumerate(names):
            if not isinstance(track := self._library.preview(name), UserError):
                box = Box(ui.left + number * pitch, top, pitch - 18, TrackCards.height - 16)
                draw_card(ui.canvas, box, track, self.store.settings.miles, f"ROUND {number + 1}")
        top += TrackCards.height + 6
        self.menu.draw(ui, ui.left + 8, top, MENU_WIDTH, room=ui.canvas.height - top - 86)
        self.draw_footer(ui)

    def _list_rows(self) -> None:
        self.menu.pinned = int(not self._is_cup)
        if self._is_cup:
            self.menu.refill(self._rules(has_laps=True))
        else:
            super()._list_rows()

    def _rules(self, has_laps: bool) -> list[Row]:
        rows, modes = self._draft, mode_rules()
        bikes = {"": "ANY"} | bike_choices(career_rules().bike_prices)
        kinds = {False: "QUICK RACE", True: "CUP"}
        return [
            Button("DONE", self.back, "Back to the lobby, where everyone sees it."),
            rows.picker("EVENT", "is_cup", kinds, "One race, or three circuits for points."),
            *[self.surprise()] * (not self._is_cup),
            *[rows.counter("LAPS", "laps", modes.lap_choices)] * has_laps,
            rows.counter("RIDERS", "riders", tuple(n for n in modes.rider_choices if n <= MAX_ONLINE_RIDERS)),
            rows.difficulty(),
            rows.handling(),
            *rows.conditions(),
            rows.combat(),
            rows.traffic(),
            rows.police(),
            rows.picker("BIKES", "bike", bikes, "Each person chooses, or everyone rides the same."),
        ]
