"""Switching mods on and off."""

from functools import partial

from game.desktop.stack import ScreenStack
from game.modes.players import owned_bikes
from game.mods import available
from game.mods.catalogue import mods_folder
from game.saves.store import Store
from game.screens.menu_screen import MenuScreen
from game.ui.painter import BODY_TOP, SLATE, Painter
from game.ui.rows import Picker, Row
from systems.render.overlay.canvas import AMBER, GREY

WIDTH, NOTE_WIDTH = 480, 350
WARNING = (
    "A mod is ordinary Python code. It runs with your rights, and can do whatever you can to your files. "
    "Switch on only those that you trust."
)


class ModsScreen(MenuScreen):
    def __init__(self, stack: ScreenStack, store: Store) -> None:
        super().__init__(stack)
        self.store = store

    def enter(self) -> None:
        mods, rows = {mod.name: mod for mod in available()}, []
        for name, mod in mods.items():
            hint = f"{mod.summary}  ({'Comes with the game' if mod.bundled else 'Yours'}.)"
            rows.append(self._row(name, name.upper().replace("_", " "), "ON", hint))
        gone = [name for name in self.store.settings.mods if name not in mods]
        rows += [self._row(name, name.upper(), "MISSING", "Its file has gone.") for name in gone]
        self.menu.refill(rows)

    def draw(self, ui: Painter) -> None:
        ui.shade(0.45)
        ui.heading("MODS")
        self.menu.draw(ui, ui.left + 8, BODY_TOP, WIDTH, room=ui.canvas.height - BODY_TOP - 100)
        x, inner = ui.right - NOTE_WIDTH, NOTE_WIDTH - 40
        notes = (
            "A race whose simulation a mod changes sets no record.",
            f"Drop a mod's zip file on this window. Your own go in {mods_folder()}",
        )
        count = sum(len(ui.lines(note, 21, inner)) for note in notes)
        height = 112 + len(ui.lines(WARNING, 23, inner)) * 27.6 + count * 25.2
        ui.canvas.panel(x, BODY_TOP, NOTE_WIDTH, height, SLATE, slant=0.0)
        ui.canvas.text("MODS ARE PROGRAMS", x + 20, BODY_TOP + 32, 32, AMBER)
        y = ui.paragraph(WARNING, x + 20, BODY_TOP + 58, inner, 23)
        for note in notes:
            y = ui.paragraph(note, x + 20, y + 16, inner, 21, GREY)
        self.draw_footer(ui)

    def _row(self, name: str, label: str, when_on: str, hint: str) -> Row:
        words, switch = {False: "OFF", True: when_on}, partial(self._switch, name)
        return Picker(label, words, lambda: name in self.store.settings.mods, switch, hint)

    def _switch(self, name: str, on: bool) -> None:
        others = [each for each in self.store.settings.mods if each != name]
        self.store.set(mods=(*others, name) if on else tuple(others))
        if not on and self.store.settings.bike not in owned_bikes(self.store):  # it may have been this mod's
            self.store.set(bike="stock")
