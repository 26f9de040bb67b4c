"""The first screen, over a race that rides itself, and the choice of mode that follows it."""

from collections.abc import Sequence

from game.desktop.stack import ScreenStack
from game.modes.players import player_name
from game.saves.store import Store
from game.screens.attract import Attract
from game.screens.menu_screen import MenuScreen
from game.ui.art import METALS, draw_logo, draw_trophy
from game.ui.painter import BODY_TOP, SLATE, Painter
from game.ui.rows import Row
from systems.render.overlay.canvas import AMBER, GREY, RED, WHITE, Align, Fade, faded

FADE_IN_S, NIGHT = 0.6, (0.09, 0.07, 0.17, 1.0)


class Title(MenuScreen):
    owns_scene = True

    def __init__(self, stack: ScreenStack, store: Store, attract: Attract, rows: Sequence[Row]) -> None:
        super().__init__(stack, rows)
        self.store, self._attract, self._open_s = store, attract, 0.0

    def back(self) -> None:
        self.menu.focus = len(self.menu.rows) - 1

    def keep_up(self, frame_s: float) -> None:
        self.view = self._attract.keep_up()

    def advance(self, frame_s: float) -> None:
        self._open_s += frame_s
        self.view = self._attract.advance(frame_s)

    def draw(self, ui: Painter) -> None:
        ui.shade_left(480)
        canvas, profile = ui.canvas, self.store.profile
        draw_logo(canvas, ui.left, 116, 150)
        self.menu.draw(ui, ui.left + 8, 244, 330)
        self.draw_footer(ui, back=None)
        x, y = ui.right - 270, canvas.height - 156
        canvas.panel(x, y, 270, 62, SLATE)
        draw_trophy(canvas, x + 36, y + 31, 42, METALS["gold"] if profile.cup_wins else GREY)
        canvas.text(player_name(self.store).upper(), x + 254, y + 21, 27, WHITE, Align.RIGHT, room=184)
        tally = f"CUPS WON {profile.cup_wins}    RECORDS {len(profile.records)}"
        canvas.text(tally, x + 250, y + 46, 18, GREY, Align.RIGHT, room=184)

    def draw_on_scene(self, ui: Painter) -> None:
        """A dawn, in place of the race until it is ready, and then fading away."""
        if (opacity := 1.0 - self._attract.shown_s / FADE_IN_S) <= 0.0:
            return
        with ui.layer() as canvas:
            canvas.panel(0, 0, canvas.width, canvas.height, faded(NIGHT, opacity), slant=0.0)
            canvas.wash(0, 0, canvas.width, canvas.height, faded(RED, 0.5 * opacity), Fade.UP)
            for lane in range(14):
                x = (lane * 0.618 - self._open_s * (0.5 + lane * 0.37 % 0.6)) % 1.4 - 0.3
                y, ink = canvas.height * (0.3 + lane * 0.045), faded(AMBER, 0.3 * opacity)
                canvas.wash(x * canvas.width, y, canvas.width * 0.3, 2 + lane % 3 * 2, ink, Fade.RIGHT)

    def close(self) -> None:
        self._attract.close()


class ModeChoice(MenuScreen):
    def draw(self, ui: Painter) -> None:
        ui.shade_left(480)
        ui.heading("RACE")
        self.menu.draw(ui, ui.left + 8, BODY_TOP + 30, 380, room=ui.canvas.height - BODY_TOP - 110)
        self.draw_footer(ui)
