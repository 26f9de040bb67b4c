"""The options, in pages. Each change is applied at once and saved."""

from components.controls import MenuAction
from components.sound import Sound
from game.desktop.graphics import quality_for
from game.desktop.stack import ScreenStack
from game.modes.players import player_name
from game.saves.store import Store
from game.screens.menu_screen import MenuScreen
from game.screens.settings.bindings import BindingsScreen
from game.screens.settings.name_entry import NameEntry
from game.screens.settings.setting_rows import picker, slider, switch
from game.ui.painter import BODY_TOP, Painter
from game.ui.pointer import Box
from game.ui.rows import Button, Hover, Row, ink_on
from game.ui.tabs import Tabs
from systems.render.overlay.canvas import Align

WIDTH = 640
FRAME_CAPS = {30: "30", 60: "60", 120: "120", 144: "144", 240: "240", 1000: "NONE"}


class Options(MenuScreen):
    def __init__(self, stack: ScreenStack, store: Store, card: str) -> None:
        """`card` is the graphics card's name."""
        super().__init__(stack)
        self.store, self._card, self.page = store, card, "RIDER"
        self._pages = {"RIDER": self._rider, "CONTROLS": self._controls, "SOUND": self._sound}
        self._pages |= {"DISPLAY": self._display, "CAMERA": self._camera}
        pages = {page: page for page in self._pages}
        self._tabs = Tabs("PAGE", pages, lambda: self.page, self._turn_to, self.menu)
        self._tabs.hint = "Changes are saved as you make them."
        self._turn_to(self.page)

    def handle(self, action: MenuAction) -> Sound | None:
        return self._tabs.page(action) or super().handle(action)

    def _turn_to(self, page: str) -> None:
        self.page = page
        self.menu.refill([self._tabs, *self._pages[page]()])

    def draw(self, ui: Painter) -> None:
        ui.shade_left(WIDTH)
        ui.heading("OPTIONS")
        self.menu.draw(ui, ui.left + 8, BODY_TOP, WIDTH)
        self.draw_footer(ui, (MenuAction.PREVIOUS, "LAST PAGE"), (MenuAction.NEXT, "NEXT PAGE"))

    def _alone(self, *rows: Row) -> tuple[Row, ...]:
        """In split screen each player chooses these for themselves, in the lobby."""
        return () if self.stack.devices.players else rows

    def _rider(self) -> list[Row]:
        return [
            NameRow(self.stack, self.store),
            *self._alone(
                switch(self.store, "AUTO-THROTTLE", "auto_throttle", "Full throttle unless you brake."),
                switch(
                    self.store,
                    "BRAKE ASSIST",
                    "brake_assist",
                    "Lifts and brakes when a bend is clearly too tight.",
                ),
            ),
            picker(self.store, "UNITS", "units", {"km/h": "KM/H", "mph": "MPH"}),
        ]

    def _controls(self) -> list[Row]:
        return [
            Button(
                "KEYS AND BUTTONS",
                lambda: self.stack.push(BindingsScreen(self.stack, self.store)),
                "Choose what does what.",
            ),
            slider(
                self.store,
                "STICK DEAD ZONE",
                "dead_zone",
                (0.0, 0.4, 0.02),
                "Raise it if the bike steers by itself.",
            ),
            switch(self.store, "RUMBLE", "rumble"),
        ]

    def _sound(self) -> list[Row]:
        return [slider(self.store, name.upper(), name) for name in ("master", "engine", "effects", "music")]

    def _display(self) -> list[Row]:
        suited = f"On this machine, auto means {quality_for(self._card)}."
        return [
            picker(self.store, "QUALITY", "quality", hint=suited),
            picker(
                self.store,
                "WINDOW",
                "fullscreen",
                {False: "WINDOWED", True: "FULLSCREEN"},
                "Alt+Enter switches at any time, and so does its key.",
            ),
            switch(self.store, "VSYNC", "vsync", "Waits for the display, so that the picture does not tear."),
            picker(
                self.store, "FRAME CAP", "frame_cap", FRAME_CAPS, "The race is the same at any frame rate."
            ),
            slider(self.store, "HUD SIZE", "hud_scale", (0.7, 1.25, 0.05)),
        ]

    def _camera(self) -> list[Row]:
        return [
            *self._alone(picker(self.store, "CAMERA", "camera")),
            switch(self.store, "SHAKE", "shake", "Hits and rough ground shake the camera."),
            switch(self.store, "ROLL", "roll", "The horizon tilts as you lean."),
            switch(self.store, "SPEED BLUR", "blur", "Blur and speed lines."),
            switch(self.store, "SPEED ZOOM", "zoom", "The view widens with speed."),
        ]


class NameRow(Button):
    label_share = 0.3

    def __init__(self, stack: ScreenStack, store: Store) -> None:
        super().__init__(
            "NAME",
            lambda: stack.push(NameEntry(stack, store)),
            "As it shows in the standings, from your next race.",
        )
        self._store = store

    def draw(self, ui: Painter, box: Box, focused: bool, hover: Hover) -> None:
        super().draw(ui, box, focused, hover)
        name = player_name(self._store).upper()
        ui.canvas.text(
            name, box.right - 24, box.middle, 24, ink_on(focused), Align.RIGHT, room=box.width * 0.64
        )
