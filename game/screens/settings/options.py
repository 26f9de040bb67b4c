"""The options, in pages. Each change is applied at once and saved."""

from typing import TYPE_CHECKING

from components.controls import MenuAction
from components.sound import Sound
from game.desktop.graphics import quality_for
from game.screens.screen import MenuScreen
from game.screens.settings.bindings import BindingsScreen
from game.screens.settings.name_entry import NameEntry
from game.screens.settings.setting_rows import picker, slider, switch
from game.ui.painter import BODY_TOP, Painter
from game.ui.pointer import Box
from game.ui.rows import Button, Hover, Row, ink_on
from game.ui.tabs import Tabs
from systems.render.overlay.canvas import Align

if TYPE_CHECKING:
    from game.desktop.shell import Shell

WIDTH = 640
FRAME_CAPS = {30: "30", 60: "60", 120: "120", 144: "144", 240: "240", 1000: "NONE"}


def _alone(shell: "Shell", *rows: Row) -> tuple[Row, ...]:
    """In split screen each player chooses these for themselves, in the lobby."""
    return () if shell.devices.seats else rows


def _rider(shell: "Shell") -> list[Row]:
    return [
        NameRow(shell),
        *_alone(
            shell,
            switch(shell, "AUTO-THROTTLE", "auto_throttle", "Full throttle unless you brake."),
            switch(
                shell, "BRAKE ASSIST", "brake_assist", "Lifts and brakes when a bend is clearly too tight."
            ),
        ),
        picker(shell, "UNITS", "units", {"km/h": "KM/H", "mph": "MPH"}),
    ]


def _controls(shell: "Shell") -> list[Row]:
    return [
        Button("KEYS AND BUTTONS", lambda: shell.push(BindingsScreen(shell)), "Choose what does what."),
        slider(
            shell, "STICK DEAD ZONE", "dead_zone", (0.0, 0.4, 0.02), "Raise it if the bike steers by itself."
        ),
        switch(shell, "RUMBLE", "rumble"),
    ]


def _sound(shell: "Shell") -> list[Row]:
    return [slider(shell, name.upper(), name) for name in ("master", "engine", "effects", "music")]


def _display(shell: "Shell") -> list[Row]:
    suited = f"On this machine, auto means {quality_for(shell.view.renderer)}."
    return [
        picker(shell, "QUALITY", "quality", hint=suited),
        picker(
            shell,
            "WINDOW",
            "fullscreen",
            {False: "WINDOWED", True: "FULLSCREEN"},
            "F11 switches at any time.",
        ),
        switch(shell, "VSYNC", "vsync", "Waits for the display, so that the picture does not tear."),
        picker(shell, "FRAME CAP", "frame_cap", FRAME_CAPS, "The race is the same at any frame rate."),
        slider(shell, "HUD SIZE", "hud_scale", (0.7, 1.25, 0.05)),
    ]


def _camera(shell: "Shell") -> list[Row]:
    return [
        *_alone(shell, picker(shell, "CAMERA", "camera")),
        switch(shell, "SHAKE", "shake", "Hits and rough ground shake the camera."),
        switch(shell, "ROLL", "roll", "The horizon tilts as you lean."),
        switch(shell, "SPEED BLUR", "blur", "Blur and speed lines."),
        switch(shell, "SPEED ZOOM", "zoom", "The view widens with speed."),
    ]


PAGES = {"RIDER": _rider, "CONTROLS": _controls, "SOUND": _sound, "DISPLAY": _display, "CAMERA": _camera}


class Options(MenuScreen):
    def __init__(self, shell: "Shell") -> None:
        super().__init__(shell)
        self.page = "RIDER"
        pages = {page: page for page in PAGES}
        self._tabs = Tabs("PAGE", pages, lambda: self.page, self._turn_to, self.menu)
        self._tabs.hint = "Changes are saved as you make them."
        self._turn_to(self.page)

    def handle(self, action: MenuAction) -> Sound | None:
        return self._tabs.page(action) or super().handle(action)

    def _turn_to(self, page: str) -> None:
        self.page = page
        self.menu.refill([self._tabs, *PAGES[page](self.shell)])

    def draw(self, ui: Painter) -> None:
        ui.shade_left(WIDTH)
        ui.heading("OPTIONS")
        self.menu.draw(ui, ui.left + 8, BODY_TOP, WIDTH)
        self.draw_footer(ui, (MenuAction.PREVIOUS, "LAST PAGE"), (MenuAction.NEXT, "NEXT PAGE"))


class NameRow(Button):
    label_share = 0.3

    def __init__(self, shell: "Shell") -> None:
        super().__init__(
            "NAME", lambda: shell.push(NameEntry(shell)), "As it shows in the standings, from your next race."
        )
        self._shell = shell

    def draw(self, ui: Painter, box: Box, focused: bool, hover: Hover) -> None:
        super().draw(ui, box, focused, hover)
        name = self._shell.rider_name.upper()
        ui.canvas.text(
            name, box.right - 24, box.middle, 24, ink_on(focused), Align.RIGHT, room=box.width * 0.64
        )
