"""The strip of cards from which a track is picked."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from components.sound import Sound
from game.base.errors import UserError
from game.session.headless.medals import medal_for
from game.ui.art import draw_medal
from game.ui.cards import draw_caption, draw_card
from game.ui.painter import SLATE, Painter
from game.ui.pointer import Box, Spot
from game.ui.rows import Hover, Row
from systems.render.hud.style import clock
from systems.render.overlay.canvas import AMBER, BLACK, RED, WHITE, Align, faded

if TYPE_CHECKING:
    from game.screens.track_choice import TrackChoice

LEAST_CARD = 260


class TrackCards(Row):
    height = 216.0

    def __init__(self, screen: "TrackChoice") -> None:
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
                border = Box(card.x - 5, card.y - 5, card.width + 10, card.height + 10)
                canvas.panel(*border, AMBER if focused else WHITE, slant=0.0)
            self._draw_card(ui, card, name)
            if name != screen.chosen:
                canvas.panel(*card, faded(BLACK, 0.35), slant=0.0)
            ui.pointer.spots.append(Spot(card, partial(self._click_card, name), hover))
        if len(screen.names) > count:
            for step, arrow, x in (-1, "‹", ui.left - 26), (1, "›", ui.right + 24):  # noqa: RUF001
                canvas.shout(arrow, x, box.y + 92, 72, AMBER if focused else WHITE)
                turn = partial(self._click_arrow, step)
                ui.pointer.spots.append(Spot(Box(x - 20, box.y, 40, box.height - 16), turn, hover))

    def _click_card(self, name: str, across: float) -> Sound:
        return self._screen.choose(name)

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
        record, miles = screen.record(track), screen.shell.settings.units == "mph"
        draw_card(ui.canvas, card, track, miles, clock(record.time_s) if record else "")
        if (
            record
            and screen.has_medals
            and (metal := medal_for(record.time_s, screen.medal_times(name, track)))
        ):
            draw_medal(ui.canvas, card.right - 24, card.y + 24, 15, metal)
