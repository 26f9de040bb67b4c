"""A short list of choices."""

from collections.abc import Callable, Sequence

from components.controls import MenuAction
from components.sound import Sound
from systems.render.canvas import AMBER, BLACK, GLASS, WHITE, Canvas

Choice = tuple[str, Callable[[], None]]

WIDTH, HEIGHT, GAP = 280, 46, 8


class Menu:
    def __init__(self, choices: Sequence[Choice], back: Callable[[], None] | None = None) -> None:
        self.choices, self.focus = choices, 0
        self._back = back

    def handle(self, actions: Sequence[MenuAction]) -> Sound | None:
        """Returns the sound to make. Stops at the first choice, so that two presses in a frame count once."""
        sound = None
        for action in actions:
            if action is MenuAction.ACCEPT:
                self.choices[self.focus][1]()
                return Sound.MENU_CHOOSE
            if action is MenuAction.BACK and self._back is not None:
                self._back()
                return Sound.MENU_CHOOSE
            if step := (action is MenuAction.DOWN) - (action is MenuAction.UP):
                self.focus, sound = (self.focus + step) % len(self.choices), Sound.MENU_MOVE
        return sound

    def draw(self, canvas: Canvas, x: float, y: float, using_pad: bool) -> None:
        for index, (label, _) in enumerate(self.choices):
            focused, top = index == self.focus, y + index * (HEIGHT + GAP)
            canvas.panel(x, top, WIDTH, HEIGHT, AMBER if focused else GLASS)
            canvas.text(label, x + 24, top + HEIGHT / 2, 32, BLACK if focused else WHITE)
        buttons = ("D-PAD", "A") if using_pad else ("ARROWS", "ENTER")
        y += len(self.choices) * (HEIGHT + GAP)
        for button, does in zip(buttons, ("MOVE", "CHOOSE"), strict=True):
            x += 8 + canvas.text(button, x + 4, y + 16, 21, AMBER)
            x += 26 + canvas.text(does, x + 4, y + 16, 21, WHITE)
