"""Who the rivals are: a portrait of each, how they fight, and what they carry."""

from functools import partial

from components.combat import FIST
from components.controls import MenuAction
from components.rival_rules import Personality, RivalRules
from components.sound import Sound
from components.view import ViewRules
from game.base import tuning
from game.desktop.renderer import Renderer
from game.desktop.stack import ScreenStack
from game.screens.menu_screen import MenuScreen
from game.screens.portraits import PortraitShelf
from game.ui.painter import BODY_TOP, SLATE, Painter
from game.ui.pointer import Box, Spot
from game.ui.rows import Row, ink_on
from systems.render.overlay.canvas import AMBER, BLACK, GREY, WHITE, Align

COLUMNS, GAP, LABEL = 5, 8, 28
GRID_SHARE, HEIGHT, WORDS_HEIGHT = 0.62, 510, 240
# By the styles in rivals.toml: a name, and how to beat it.
STYLES = {
    "plain": ("ALL-ROUNDER", "Kicks, swings and guards. Vary your moves."),
    "brawler": ("BRAWLER", "Mostly swinging, never guarding. Parry, or strike first."),
    "kicker": ("KICKER", "Lives by the boot. Keep wide, and swing."),
    "lasher": ("LASHER", "Swings from far out. Get in close, and kick."),
    "thief": ("THIEF", "Parries a swing and keeps the weapon. Use your boot."),
    "turtle": ("TURTLE", "Lives behind a guard. Kick it open, then swing."),
    "runner": ("RUNNER", "Swerves away from a wind-up. A kick gives no time to."),
}


class Rivals(MenuScreen):
    def __init__(self, stack: ScreenStack, renderer: Renderer) -> None:
        self._roster, self._view = tuning.load("rivals", RivalRules).roster, tuning.load("view", ViewRules)
        super().__init__(stack, [Row(rival.name.upper()) for rival in self._roster], across=True)
        self._portraits = PortraitShelf(renderer)

    def handle(self, action: MenuAction) -> Sound | None:
        if down := (action is MenuAction.DOWN) - (action is MenuAction.UP):
            return self.menu.focus_on((self.menu.focus + down * COLUMNS) % len(self._roster))
        return super().handle(action)

    def draw(self, ui: Painter) -> None:
        ui.shade(0.6)
        ui.heading("RIVALS", f"{self.menu.focus + 1} / {len(self._roster)}")
        self._portraits.begin_frame()
        grid_width = (ui.right - ui.left) * GRID_SHARE
        x = ui.left + grid_width + GAP
        self._draw_profile(ui, Box(x, BODY_TOP, ui.right - x, HEIGHT - GAP))
        across, down = grid_width / COLUMNS, HEIGHT / -(-len(self._roster) // COLUMNS)
        for index in range(len(self._roster)):
            row, column = divmod(index, COLUMNS)
            self._draw_card(
                ui, index, Box(ui.left + column * across, BODY_TOP + row * down, across - GAP, down - GAP)
            )
        ui.footer([(MenuAction.BACK, "BACK")])

    def _draw_card(self, ui: Painter, index: int, box: Box) -> None:
        canvas, focused = ui.canvas, index == self.menu.focus
        rim = 4 * focused
        canvas.panel(
            box.x - rim,
            box.y - rim,
            box.width + 2 * rim,
            box.height + 2 * rim,
            AMBER if focused else BLACK,
            slant=0.0,
        )
        self._portraits.draw(
            canvas, self._livery(index), self._roster[index].weapon, box._replace(height=box.height - LABEL)
        )
        middle, name = (box.x + box.width / 2, box.y + box.height - LABEL / 2), self.menu.rows[index].label
        canvas.text(name, *middle, 22, ink_on(focused), Align.CENTRE, room=box.width - 10)
        ui.pointer.spots.append(Spot(box, lambda _: None, partial(self.menu.focus_on, index)))

    def _draw_profile(self, ui: Painter, box: Box) -> None:
        canvas, index = ui.canvas, self.menu.focus
        rival, x, width = self._roster[index], box.x + 18, box.width - 36
        canvas.panel(*box, SLATE, slant=0.0)
        picture = box._replace(height=box.height - WORDS_HEIGHT)
        self._portraits.draw(canvas, self._livery(index), rival.weapon, picture, is_large=True)
        y, number = box.y + box.height - WORDS_HEIGHT, self._view.liveries[self._livery(index)].number
        taken = canvas.text(f"NO. {number}", x + width, y + 36, 26, GREY, Align.RIGHT)
        canvas.text(rival.name.upper(), x, y + 34, 50, WHITE, room=width - taken - 12)
        ui.paragraph(rival.character, x, y + 66, width, 22)
        style, advice = STYLES.get(rival.style, (rival.style.upper(), ""))
        taken = canvas.text(_weapon_of(rival), x + width, y + 160, 26, AMBER, Align.RIGHT, room=width / 2)
        canvas.text(style, x, y + 160, 26, AMBER, room=width - taken - 12)
        ui.paragraph(advice, x, y + 178, width, 20, GREY)

    def _livery(self, index: int) -> int:
        return (index + 1) % len(self._view.liveries)


def _weapon_of(rival: Personality) -> str:
    return "BARE FISTS" if rival.weapon == FIST else rival.weapon.upper()
