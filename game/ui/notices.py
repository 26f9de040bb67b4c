"""Messages that appear over any screen, and ask nothing of the player."""

from collections import deque
from dataclasses import dataclass

from game.base.terminal import complain
from game.ui.painter import Painter
from systems.render.overlay.canvas import BLACK, CYAN, RED, faded

WIDTH, TEXT_SIZE, MOST_SHOWN, MOST_LINES = 520, 21, 3, 6
LEAST_S, READING_S = 3.0, 0.05  # a notice shows for the first, plus the second for each letter
LONGEST_STEP_S = 0.2  # so that a stall for loading does not use up the reading time


@dataclass(slots=True)
class Notice:
    text: str
    is_trouble: bool
    left_s: float


class Notices:
    def __init__(self) -> None:
        self.waiting: deque[Notice] = deque()
        self.pinned: dict[str, list[str]] = {}  # troubles that show until they are put right

    def post(self, text: str) -> None:
        """Report trouble, from any thread. The terminal gets it too, in case the window has closed."""
        complain(text)
        self._add(text, True)

    def mention(self, text: str) -> None:
        self._add(text, False)

    def draw(self, ui: Painter, frame_s: float) -> None:
        pinned = [Notice(text, True, 1.0) for texts in self.pinned.values() for text in texts]
        shown = [*pinned, *list(self.waiting)][:MOST_SHOWN]
        if not shown:
            return
        with ui.layer() as canvas:
            x, y = (canvas.width - WIDTH) / 2, 14.0
            for notice in shown:
                notice.left_s -= min(frame_s, LONGEST_STEP_S)
                lines = ui.lines(notice.text, TEXT_SIZE, WIDTH - 40)[:MOST_LINES]
                height = len(lines) * TEXT_SIZE * 1.2 + 20
                canvas.panel(x, y, WIDTH, height, faded(BLACK, 0.96), slant=0.0)
                canvas.panel(x, y, 6, height, RED if notice.is_trouble else CYAN, slant=0.0)
                for row, line in enumerate(lines):
                    canvas.text(line, x + 22, y + 22 + row * TEXT_SIZE * 1.2, TEXT_SIZE)
                y += height + 6
        for notice in shown:
            if notice.left_s <= 0.0:
                self.waiting.remove(notice)

    def _add(self, text: str, is_trouble: bool) -> None:
        if all(notice.text != text for notice in list(self.waiting)):
            self.waiting.append(Notice(text, is_trouble, LEAST_S + READING_S * len(text)))
