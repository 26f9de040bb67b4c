"""A short list of choices."""

from collections.abc import Callable, Sequence

from components.controls import MenuAction
from systems.render.canvas import AMBER, BLACK, GLASS, GREY, WHITE, Align, Canvas

Choice = tuple[str, Callable[[], None]]

WIDTH, HEIGHT, GAP = 280, 46, 8


class Menu:
    def __init__(self, choices: Sequence[Choice], back: Callable[[], None] | None = None) -> None:
        self.choices, self.focus = choices, 0
        self._back = back

    def handle(self, actions: Sequence[MenuAction]) -> None:
        """Stops at the first choice made, so that pressing twice in a frame counts once."""
        for action in actions:
            if action is MenuAction.ACCEPT:
                return self.choices[self.focus][1]()
            if action is MenuAction.BACK and self._back is not None:
                return self._back()
            step = (action is MenuAction.DOWN) - (action is MenuAction.UP)
            self.focus = (self.focus + step) % len(self.choices)
        return None

    def draw(self, canvas: Canvas, x: float, y: float, using_pad: bool) -> None:
        for index, (label, _) in enumerate(self.choices):
            focused, top = index == self.focus, y + index * (HEIGHT + GAP)
            canvas.panel(x, top, WIDTH, HEIGHT, AMBER if focused else GLASS)
            canvas.text(label, x + 24, top + HEIGHT / 2, 32, BLACK if focused else WHITE)
        prompt = "D-PAD  MOVE      A  CHOOSE" if using_pad else "UP / DOWN  MOVE      ENTER  CHOOSE"
        canvas.text(prompt, x + 4, y + len(self.choices) * (HEIGHT + GAP) + 14, 17, GREY, Align.LEFT)
