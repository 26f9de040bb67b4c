"""Finding a game to join."""

from collections.abc import Callable
from functools import partial
from threading import Thread

from components.controls import Presses
from game.base.errors import UserError
from game.desktop.stack import ScreenStack
from game.net.addresses import Place, place_named, usual_interface
from game.net.discovery import Browser, Game
from game.screens.dialog import Dialog
from game.screens.menu_screen import MenuScreen
from game.screens.online.endings import as_sentence
from game.screens.online.entries import PasswordEntry, PlaceEntry
from game.ui.clipboard import pasted
from game.ui.painter import BODY_TOP, Painter
from game.ui.rows import Button, Field
from systems.render.overlay.canvas import AMBER, Align

WIDTH = 640


class Finder(MenuScreen):
    def __init__(self, stack: ScreenStack, join: Callable[[Place, str], object]) -> None:
        """`join` is given the password too."""
        self._ways = [
            Button(
                "ENTER A CODE OR ADDRESS", self._ask, "The host has the code on their screen.", large=True
            ),
            Button("PASTE A CODE", self._paste, "Join by the code or address on the clipboard.", large=True),
        ]
        super().__init__(stack, self._ways)
        self.menu.pinned, self.menu.under_pinned = len(self._ways), 62
        self._join, self._typed, self._browser = join, "", Browser(usual_interface())
        self._games: list[Game] = []

    def update(self, presses: Presses, frame_s: float) -> None:
        super().update(presses, frame_s)
        if (games := self._browser.games) != self._games:
            self._games = games
            self.menu.refill([*self._ways, *map(self._row_for, games)])

    def draw(self, ui: Painter) -> None:
        ui.shade_left(WIDTH + 60)
        ui.heading("JOIN A GAME")
        x, top = ui.left + 8, BODY_TOP + 30
        self.menu.draw(ui, x, top, WIDTH, room=ui.canvas.height - top - 100)
        ui.canvas.shout("GAMES ON THIS NETWORK", x, top + 146, 25, AMBER, Align.LEFT)
        if not self._games:
            looking = "None yet. Still looking" + "." * int(1 + ui.age_s * 2 % 3)
            ui.canvas.shout(looking, x, top + 186, 25, align=Align.LEFT)
        self.draw_footer(ui)

    def close(self) -> None:
        Thread(target=self._browser.close, daemon=True).start()  # it waits for the network

    def _row_for(self, game: Game) -> Field:
        where = "PASSWORD    " * game.has_password + str(game.place)
        row = Field(game.name.upper(), lambda: where, partial(self._pick, game))
        row.key = game.place  # two may have the same name
        return row

    def _pick(self, game: Game) -> None:
        if game.has_password:
            self.stack.push(PasswordEntry(self.stack, "", partial(self._join, game.place)))
        else:
            self._join(game.place, "")

    def _ask(self) -> None:
        self.stack.push(PlaceEntry(self.stack, "CODE OR ADDRESS", self._typed, self._go))

    def _paste(self) -> None:
        if words := pasted():
            self._go(words)
        else:
            self.stack.notices.mention("There is no text on the clipboard.")

    def _go(self, words: str) -> None:
        self._typed = "".join(filter(str.isprintable, words))[: PlaceEntry.longest]
        if not words:
            return
        try:
            place = place_named(words)
        except UserError as error:
            answers = ("CORRECT IT", self._ask), ("CANCEL", None)
            self.stack.push(Dialog(self.stack, "NOT A CODE OR AN ADDRESS", as_sentence(error), answers))
        else:
            self._join(place, "")
