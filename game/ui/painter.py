"""The furniture that all pages share: shade, heading, paragraphs and button prompts."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from string import ascii_lowercase, ascii_uppercase, digits

from components.controls import Action, MenuAction
from components.view import Camera, Hud, Ink
from game.ui.pointer import Box, Pointer, Spot
from systems.input.devices import Devices
from systems.render.hud.renderer import zoom_of
from systems.render.overlay.canvas import AMBER, BLACK, GREY, RED, WHITE, Align, Canvas, Fade, faded
from systems.render.pipeline.target import Target, pixels_of

WIDEST, LEAST_MARGIN = 1160, 48
BODY_TOP = 132
ARRIVAL_S, ARRIVAL_SHIFT = 0.16, -26.0
SLATE: Ink = (0.1, 0.115, 0.165, 0.9)
CAPITALS, LETTERS_A_STEP = f"{ascii_uppercase}{digits}:.+-", 14
# The letters that the results and the notices use, by the size of their text.
USUAL_LETTERS = dict.fromkeys((66, 32, 27, 25, 18), CAPITALS) | {21: CAPITALS + ascii_lowercase}

Prompt = tuple[Action | MenuAction, str]


class Painter:
    def __init__(self, canvas: Canvas, target: Target, devices: Devices) -> None:
        self.canvas, self.devices, self.pointer = canvas, devices, Pointer()
        self.age_s = 0.0  # of the page
        self._target = target

    @property
    def left(self) -> float:
        return max((self.canvas.width - WIDEST) / 2, LEAST_MARGIN)

    @property
    def right(self) -> float:
        return self.canvas.width - self.left

    def turn_page(self) -> None:
        self.age_s = 0.0
        self.pointer.forget()

    @contextmanager
    def layer(self, zoom: float = 1.0, opacity: float = 1.0, shift: float = 0.0) -> Iterator[Canvas]:
        self.canvas.begin((0, 0, *self._target.size), zoom)
        yield self.canvas
        self.canvas.end(opacity, shift)

    @contextmanager
    def on_hud(self, camera: Camera, hud: Hud) -> Iterator[None]:
        """A layer in one player's part of the screen."""
        self.canvas.begin(pixels_of(camera, self._target.size), zoom_of(hud))
        yield
        self.canvas.end()

    @contextmanager
    def page(self, frame_s: float) -> Iterator[None]:
        """A screen's own layer, which slides in."""
        self.age_s += frame_s
        away = max(1.0 - self.age_s / ARRIVAL_S, 0.0) ** 2
        self.pointer.spots = []
        with self.layer(opacity=1.0 - away, shift=ARRIVAL_SHIFT * away) as canvas:
            self.pointer.page_size = canvas.width, canvas.height
            yield

    def make_letters(self) -> Iterator[None]:
        """Draw the usual glyphs into the atlas, a few at each step. All at once would drop a frame."""
        for size, letters in USUAL_LETTERS.items():
            for first in range(0, len(letters), LETTERS_A_STEP):
                with self.layer() as canvas:
                    canvas.measure(letters[first : first + LETTERS_A_STEP], size)
                yield

    def shade(self, opacity: float = 0.6) -> None:
        """Dim the whole scene. It is drawn at once, so that it does not slide or blink with the page."""
        self.canvas.panel(0, 0, self.canvas.width, self.canvas.height, faded(BLACK, opacity), slant=0.0)
        self.canvas.end()

    def shade_left(self, width: float = 420) -> None:
        canvas, ink = self.canvas, faded(BLACK, 0.8)
        solid = round((self.left + 40) * canvas.scale) / canvas.scale  # on a whole pixel, so there is no seam
        canvas.panel(0, 0, solid, canvas.height, ink, slant=0.0)
        canvas.wash(solid, 0, width + 160, canvas.height, ink, Fade.RIGHT)
        canvas.end()

    def heading(self, title: str, note: str = "", aside: str = "") -> None:
        canvas = self.canvas
        canvas.wash(-40, 0, canvas.width + 80, 190, faded(BLACK, 0.6), Fade.DOWN)
        for offset, ink in (0, RED), (13, AMBER):
            canvas.panel(self.left + offset, 44, 9, 48, ink)
        width = canvas.shout(
            title, self.left + 34, 68, 66, WHITE, Align.LEFT, room=(self.right - self.left) * 0.58
        )
        room = self.right - self.left - width - 70
        if note:
            canvas.shout(note, self.right, 60 if aside else 68, 32, WHITE, Align.RIGHT, room)
        if aside:
            canvas.shout(aside, self.right - 4, 89, 20, AMBER, Align.RIGHT, room)

    def footer(self, prompts: Sequence[Prompt], hint: str = "") -> None:
        canvas, x = self.canvas, self.left
        y = canvas.height - 36
        canvas.wash(-40, y - 84, canvas.width + 80, 121, faded(BLACK, 0.75), Fade.UP)
        canvas.shout(hint, x, y - 38, 23, WHITE, Align.LEFT, room=self.right - x)
        for action, does in prompts:
            width = self.keycap(self.devices.label(action), x, y) + 10
            width += canvas.text(does, x + width, y, 21, GREY)
            if isinstance(action, MenuAction):
                self.pointer.spots.append(Spot(Box(x, y - 16, width, 32), action))
            x += width + 26

    def keycap(self, label: str, x: float, y: float, size: float = 19, ink: Ink = WHITE) -> float:
        """Returns its width."""
        width = self.keycap_width(label, size)
        self.canvas.panel(x, y - size * 0.68, width, size * 1.36, ink)
        self.canvas.text(label, x + width / 2 - 1, y, size, BLACK, Align.CENTRE)
        return width

    def keycaps(self, labels: Sequence[str], right: float, y: float, size: float = 19) -> float:
        """Side by side, up to `right`. Returns their left."""
        for label in reversed(labels):
            right -= self.keycap_width(label, size)
            self.keycap(label, right, y, size)
            right -= 6
        return right

    def keycap_width(self, label: str, size: float = 19) -> float:
        return max(self.canvas.measure(label, size) + size * 0.9, size * 1.5)

    def lines(self, text: str, size: float, width: float) -> list[str]:
        """Broken at spaces or, in a long path, wherever it must be."""
        lines: list[str] = []
        line = ""
        for word in text[:1500].split():
            if line and self.canvas.measure(f"{line} {word}", size) > width:
                lines, line = [*lines, line], ""
            line = f"{line} {word}".strip()
            while (excess := self.canvas.measure(line, size) / width) > 1.0 and len(line) > 1:
                cut = max(int(min(len(line), 400) / excess * 0.95), 1)
                lines, line = [*lines, line[:cut]], line[cut:]
        return [*lines, line]

    def paragraph(
        self, text: str, x: float, y: float, width: float, size: float = 25, ink: Ink = WHITE
    ) -> float:
        """`y` is its top. Returns its bottom."""
        for line in self.lines(text, size, width):
            self.canvas.text(line, x, y + size * 0.6, size, ink, room=width)
            y += size * 1.2
        return y
