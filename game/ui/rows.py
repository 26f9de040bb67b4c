"""The kinds of line in a menu."""

from collections.abc import Callable, Mapping
from typing import Generic, TypeVar

from components.sound import Sound
from components.view import Ink
from game.ui.painter import SLATE, Painter
from game.ui.pointer import Box, Spot
from systems.maths import clamp
from systems.render.overlay.canvas import AMBER, BLACK, RED, WHITE, Align, faded

T = TypeVar("T")

Hover = Callable[[], Sound | None]


class Row:
    """`press` and `turn` return whether they did anything."""

    height, text_size = 40.0, 27.0
    label_share = 0.9  # of the width

    def __init__(self, label: str, hint: str = "") -> None:
        self.label, self.hint = label, hint
        self.key: object = label  # what the focus follows when the menu is refilled

    def press(self) -> bool:
        return False

    def turn(self, step: int) -> bool:
        return False

    def draw(self, ui: Painter, box: Box, focused: bool, hover: Hover) -> None:
        ui.canvas.panel(*box, AMBER if focused else SLATE)
        if focused:
            ui.canvas.panel(box.x - 11, box.y, 7, box.height, RED)
        room = box.width * self.label_share - 26
        ui.canvas.text(self.label, box.x + 20, box.middle, self.text_size, ink_on(focused), room=room)
        ui.pointer.spots.append(Spot(box, lambda _: Sound.MENU_CHOOSE if self.press() else None, hover))


def ink_on(focused: bool) -> Ink:
    return BLACK if focused else WHITE


class Button(Row):
    def __init__(self, label: str, action: Callable[[], object], hint: str = "", large: bool = False) -> None:
        super().__init__(label, hint)
        self._action = action
        if large:
            self.height, self.text_size = 48.0, 35.0

    def press(self) -> bool:
        self._action()
        return True


class Field(Button):
    """A button with a value at its right, such as the text that it edits."""

    label_share = 0.5

    def __init__(
        self, label: str, read: Callable[[], str], action: Callable[[], object], hint: str = ""
    ) -> None:
        super().__init__(label, action, hint)
        self._read = read

    def draw(self, ui: Painter, box: Box, focused: bool, hover: Hover) -> None:
        super().draw(ui, box, focused, hover)
        value = _value_box(box, self.label_share)
        ui.canvas.text(
            self._read(), value.right - 8, box.middle, 24, ink_on(focused), Align.RIGHT, value.width - 12
        )


class Picker(Row, Generic[T]):
    """One of a few choices, each with the words for it."""

    label_share = 0.54

    def __init__(
        self,
        label: str,
        choices: Mapping[T, str],
        read: Callable[[], T],
        write: Callable[[T], object],
        hint: str = "",
    ) -> None:
        super().__init__(label, hint)
        self._choices, self._read, self._write = choices, read, write

    @property
    def shown(self) -> str:
        return self._choices.get(self._read(), str(self._read()))

    def press(self) -> bool:
        return self.turn(1)

    def turn(self, step: int) -> bool:
        values = list(self._choices)
        index = values.index(self._read()) + step if self._read() in values else 0
        self._write(values[index % len(values)])
        return True

    def draw(self, ui: Painter, box: Box, focused: bool, hover: Hover) -> None:
        super().draw(ui, box, focused, hover)
        canvas, ink, value = ui.canvas, ink_on(focused), _value_box(box, self.label_share)
        middle, pip = value.x + value.width / 2, min(18.0, (value.width - 60) / len(self._choices))
        canvas.text(self.shown, middle, box.middle - 3, 24, ink, Align.CENTRE, room=value.width - 52)
        for index, choice in enumerate(self._choices):
            x = middle + (index - len(self._choices) / 2) * pip
            chosen = BLACK if focused else AMBER
            canvas.panel(
                x, box.middle + 11, pip - 3, 3, chosen if choice == self._read() else faded(ink, 0.22)
            )
        for arrow, x in ("‹", value.x + 12), ("›", value.right - 12):  # noqa: RUF001
            canvas.text(arrow, x, box.middle - 4, 40, faded(ink, 1.0 if focused else 0.4), Align.CENTRE)
        ui.pointer.spots.append(Spot(value, self._click, hover))

    def _click(self, across: float) -> Sound:
        self.turn(-1 if across < 0.3 else 1)
        return Sound.MENU_MOVE


class Slider(Row):
    """A share, shown as a percentage."""

    label_share = 0.54

    def __init__(
        self,
        label: str,
        limits: tuple[float, float, float],
        read: Callable[[], float],
        write: Callable[[float], object],
        hint: str = "",
    ) -> None:
        """`limits` are the least, the most and the step."""
        super().__init__(label, hint)
        (self._least, self._most, self._step), self._read, self._write = limits, read, write

    def turn(self, step: int) -> bool:
        return self._set(self._read() + step * self._step)

    def draw(self, ui: Painter, box: Box, focused: bool, hover: Hover) -> None:
        super().draw(ui, box, focused, hover)
        value, ink = _value_box(box, self.label_share), ink_on(focused)
        track = Box(value.x + 6, box.y, value.width - 70, box.height)
        filled = track.width * clamp((self._read() - self._least) / (self._most - self._least), 0.0, 1.0)
        ui.canvas.panel(track.x, box.middle - 3, track.width, 6, faded(ink, 0.22))
        ui.canvas.panel(track.x, box.middle - 3, filled, 6, BLACK if focused else AMBER)
        ui.canvas.panel(track.x + filled - 4, box.middle - 10, 8, 20, ink)
        ui.canvas.text(f"{self._read():.0%}", value.right - 4, box.middle, 23, ink, Align.RIGHT)
        ui.pointer.spots.append(Spot(track, self._drag, hover, drags=True))

    def _drag(self, across: float) -> Sound | None:
        return Sound.MENU_MOVE if self._set(self._least + across * (self._most - self._least)) else None

    def _set(self, value: float) -> bool:
        value = round(clamp(round(value / self._step) * self._step, self._least, self._most), 4)
        if changed := value != self._read():
            self._write(value)
        return changed


def _value_box(box: Box, label_share: float) -> Box:
    return Box(box.x + box.width * label_share, box.y, box.width * (1 - label_share) - 12, box.height)
