"""The first screen, over a race that rides itself."""

from typing import TYPE_CHECKING

from game.modes.lesson import Lesson
from game.saves.profile import with_welcome
from game.screens.attract import Attract
from game.screens.dialog import Dialog
from game.screens.mode_choice import ModeChoice
from game.screens.race.riding import load_race
from game.screens.replays.shelf import ReplayShelf
from game.screens.screen import MenuScreen
from game.screens.settings.mods import ModsScreen
from game.screens.settings.options import Options
from game.ui.art import METALS, draw_logo, draw_trophy
from game.ui.menu import Menu
from game.ui.painter import SLATE, Painter
from game.ui.rows import Button
from systems.render.overlay.canvas import AMBER, GREY, RED, WHITE, Align, Fade, faded

if TYPE_CHECKING:
    from game.desktop.shell import Shell

FADE_IN_S, NIGHT = 0.6, (0.09, 0.07, 0.17, 1.0)
WELCOME = (
    "A short guided ride shows you the throttle, the brakes, the boost and the boot. "
    "It takes about a minute, and you can find it again under RACE."
)


def open_title(shell: "Shell") -> None:
    shell.push(Title(shell))


class Title(MenuScreen):
    owns_scene = True

    def __init__(self, shell: "Shell") -> None:
        super().__init__(shell)
        self._attract, self._open_s = Attract(shell), 0.0
        choices = (
            ("RACE", self._race, "The career, quick races, cups, time trials and split screen."),
            ("REPLAYS", self.opener(ReplayShelf), "Watch the races that you have saved, and take photos."),
            ("MODS", self.opener(ModsScreen), "Change the rules of the game."),
            ("OPTIONS", self.opener(Options), "Controls, sound and display."),
            ("QUIT", shell.quit, ""),
        )
        self.menu = Menu([Button(*choice, large=True) for choice in choices])

    def back(self) -> None:
        self.menu.focus = len(self.menu.rows) - 1

    def advance(self, frame_s: float) -> None:
        self._open_s += frame_s
        self.live = self._attract.advance(frame_s)

    def draw(self, ui: Painter) -> None:
        ui.shade_left(480)
        canvas, profile = ui.canvas, self.shell.store.profile
        draw_logo(canvas, ui.left, 140, 150)
        self.menu.draw(ui, ui.left + 8, 300, 330)
        self.draw_footer(ui, back=None)
        x, y = ui.right - 270, canvas.height - 156
        canvas.panel(x, y, 270, 62, SLATE)
        draw_trophy(canvas, x + 36, y + 31, 42, METALS["gold"] if profile.cup_wins else GREY)
        canvas.text(self.shell.rider_name.upper(), x + 254, y + 21, 27, WHITE, Align.RIGHT, room=184)
        tally = f"CUPS WON {profile.cup_wins}    RECORDS {len(profile.records)}"
        canvas.text(tally, x + 250, y + 46, 18, GREY, Align.RIGHT, room=184)

    def draw_scene(self) -> None:
        super().draw_scene()
        opacity = 1.0 - self._attract.shown_s / FADE_IN_S
        if opacity > 0.0 and self.shell.view.target.drawing:
            self._draw_dawn(opacity)

    def _draw_dawn(self, opacity: float) -> None:
        """In place of the race until it is ready, and then fading away."""
        with self.shell.ui.layer() as canvas:
            canvas.panel(0, 0, canvas.width, canvas.height, faded(NIGHT, opacity), slant=0.0)
            canvas.wash(0, 0, canvas.width, canvas.height, faded(RED, 0.5 * opacity), Fade.UP)
            for lane in range(14):
                x = (lane * 0.618 - self._open_s * (0.5 + lane * 0.37 % 0.6)) % 1.4 - 0.3
                y, ink = canvas.height * (0.3 + lane * 0.045), faded(AMBER, 0.3 * opacity)
                canvas.wash(x * canvas.width, y, canvas.width * 0.3, 2 + lane % 3 * 2, ink, Fade.RIGHT)

    def close(self) -> None:
        self._attract.close()

    def _race(self) -> None:
        shell = self.shell
        shell.push(ModeChoice(shell))
        if not shell.store.profile.welcomed:
            shell.store.change(with_welcome)
            answers = ("LEARN TO RIDE", lambda: load_race(shell, Lesson(shell))), ("SKIP", None)
            shell.push(Dialog(shell, "FIRST TIME ON THE BIKE?", WELCOME, answers))
