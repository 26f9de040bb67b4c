"""A screen with a menu."""

from collections.abc import Sequence

from components.controls import MenuAction, Presses
from components.sound import Sound
from game.desktop.stack import Screen, ScreenStack
from game.ui.menu import Menu
from game.ui.painter import Painter, Prompt
from game.ui.rows import Row


class MenuScreen(Screen):
    def __init__(self, stack: ScreenStack, rows: Sequence[Row] = (), across: bool = False) -> None:
        super().__init__(stack)
        self.menu = Menu(rows, across)

    def back(self) -> None:
        self.stack.leave(self)

    def update(self, presses: Presses, frame_s: float) -> None:
        """Stops at the first choice, so that two presses in a frame count once."""
        for action in presses.menu:
            sound = self.handle(action)
            self.stack.cue(sound)
            if sound is Sound.MENU_CHOOSE:
                return

    def handle(self, action: MenuAction) -> Sound | None:
        if action is MenuAction.BACK:
            self.back()
            return Sound.MENU_CHOOSE
        return self.menu.handle(action)

    def draw_footer(self, ui: Painter, *more: Prompt, back: str | None = "BACK") -> None:
        leaving = [(MenuAction.BACK, back)] if back else []
        ui.footer([(MenuAction.ACCEPT, "SELECT"), *more, *leaving], self.menu.focused.hint)
