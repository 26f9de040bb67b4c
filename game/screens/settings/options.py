"""The options, in pages. Each change is applied at once and saved."""

from functools import partial

from components.controls import MenuAction
from components.sound import Sound
from game.desktop.stack import ScreenStack
from game.saves.store import Store
from game.screens.menu_screen import MenuScreen
from game.screens.settings.bindings import BindingsScreen
from game.screens.settings.name_entry import name_row
from game.screens.settings.setting_rows import SettingRows
from game.ui.painter import BODY_TOP, Painter
from game.ui.rows import Button, Row
from game.ui.tabs import Tabs

WIDTH = 640
FRAME_CAPS = {30: "30", 60: "60", 120: "120", 144: "144", 240: "240", 1000: "NONE"}
SCALES = {"auto": "AUTO"} | {percent: f"{percent} %" for percent in (50, 60, 70, 85, 100)}
SCALE_HINT = "Fewer pixels for the scene, and a sharp HUD. Auto holds the display's rate."
WINDOWS = {False: "WINDOWED", True: "FULLSCREEN"}
VOLUMES, DEAD_ZONES, HUD_SIZES = (0.0, 1.0, 0.05), (0.0, 0.4, 0.02), (0.7, 1.25, 0.05)  # least, most, step


class Options(MenuScreen):
    def __init__(self, stack: ScreenStack, store: Store) -> None:
        super().__init__(stack)
        self.store, self.page = store, "RIDER"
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
        self.menu.refill([self._tabs, *self._pages[page](SettingRows(self.store))])

    def draw(self, ui: Painter) -> None:
        ui.shade_left(WIDTH)
        ui.heading("OPTIONS")
        self.menu.draw(ui, ui.left + 8, BODY_TOP, WIDTH)
        self.draw_footer(ui, (MenuAction.PREVIOUS, "LAST PAGE"), (MenuAction.NEXT, "NEXT PAGE"))

    def _alone(self, *rows: Row) -> tuple[Row, ...]:
        """In split screen each player chooses these for themselves, in the lobby."""
        return () if self.stack.devices.players else rows

    def _rider(self, rows: SettingRows) -> list[Row]:
        assists = self._alone(
            rows.switch("AUTO-THROTTLE", "auto_throttle", "Full throttle unless you brake."),
            rows.switch("BRAKE ASSIST", "brake_assist", "Lifts and brakes when a bend is clearly too tight."),
            rows.switch(
                "CLOSING ASSIST", "closing_assist", "Edges you towards a rider who is nearly in reach."
            ),
        )
        units = rows.picker("UNITS", "units", {"km/h": "KM/H", "mph": "MPH"})
        hint = "As it shows in the standings, from your next race."
        return [name_row(self.stack, self.store, hint), *assists, units]

    def _controls(self, rows: SettingRows) -> list[Row]:
        bindings = partial(BindingsScreen, self.stack, self.store)
        return [
            Button("KEYS AND BUTTONS", lambda: self.stack.push(bindings()), "Choose what does what."),
            rows.slider("STICK DEAD ZONE", "dead_zone", DEAD_ZONES, "Raise it if the bike steers by itself."),
            rows.switch("RUMBLE", "rumble"),
        ]

    def _sound(self, rows: SettingRows) -> list[Row]:
        return [rows.slider(name.upper(), name, VOLUMES) for name in ("master", "engine", "effects", "music")]

    def _display(self, rows: SettingRows) -> list[Row]:
        return [
            rows.picker(
                "QUALITY", "quality", hint="Auto is the best that this machine was timed to keep up with."
            ),
            rows.picker("RENDER SCALE", "render_scale", SCALES, SCALE_HINT),
            rows.picker("WINDOW", "fullscreen", WINDOWS, "Alt+Enter switches at any time."),
            rows.switch("VSYNC", "vsync", "Waits for the display, so that the picture does not tear."),
            rows.picker("FRAME CAP", "frame_cap", FRAME_CAPS, "The race is the same at any frame rate."),
            rows.slider("HUD SIZE", "hud_scale", HUD_SIZES),
        ]

    def _camera(self, rows: SettingRows) -> list[Row]:
        return [
            *self._alone(rows.picker("CAMERA", "camera")),
            rows.switch("SHAKE", "shake", "Hits and rough ground shake the camera."),
            rows.switch("ROLL", "roll", "The horizon tilts as you lean."),
            rows.switch("SPEED BLUR", "blur", "Blur and speed lines."),
            rows.switch("SPEED ZOOM", "zoom", "The view widens with speed."),
        ]
