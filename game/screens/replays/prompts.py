"""The replay screens' commands: each is a key, a pad's button, and a prompt that can be clicked."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from components.controls import Presses
from components.sound import Sound
from game.ui.painter import Painter
from game.ui.pointer import Box, Spot
from systems.render.overlay.canvas import WHITE, Align

SIZE, GAP = 19.0, 22.0


class Key(NamedTuple):
    """A command that has no `act` is held rather than pressed, and is only named."""

    key: str
    button: str
    act: Callable[[], object] | None = None


class Prompt(NamedTuple):
    does: str
    keys: Sequence[Key]


def pressed(prompts: Sequence[Prompt], presses: Presses) -> list[Callable[[], object]]:
    """What the player asked for in this frame, in order."""
    return [
        key.act
        for on_pad, name in presses.controls
        for prompt in prompts
        for key in prompt.keys
        if key.act is not None and name == (key.button if on_pad else key.key)
    ]


def draw_prompts(ui: Painter, prompts: Sequence[Prompt], y: float) -> None:
    """In one row, as large as fits."""
    canvas, on_pad = ui.canvas, ui.devices.using_pad
    names = [[key.button if on_pad else key.key for key in each.keys] for each in prompts]
    labels = [[_label(ui, name, on_pad) for name in each] for each in names]
    needed = sum(ui.keycap_width(label, SIZE) + 4 for each in labels for label in each if label)
    needed += sum(canvas.measure(each.does, SIZE + 1) + 4 + GAP for each in prompts) - GAP
    fit, x = min((ui.right - ui.left) / needed, 1.0), ui.left
    for prompt, its_labels in zip(prompts, labels, strict=True):
        for key, label in zip(prompt.keys, its_labels, strict=True):
            if label:
                width = ui.keycap(label, x, y, SIZE * fit) + 4 * fit
                _make_clickable(ui, Box(x, y - 16, width, 32), key)
                x += width
        width = canvas.shout(prompt.does, x + 4 * fit, y, (SIZE + 1) * fit, WHITE, Align.LEFT) + 4 * fit
        _make_clickable(ui, Box(x, y - 16, width, 32), prompt.keys[-1])
        x += width + GAP * fit


def _label(ui: Painter, name: str, on_pad: bool) -> str:
    short = {"LEFT_STICK": "LS", "RIGHT_STICK": "RS", "ARROWS": "ARROWS", "": ""}
    return short[name] if name in short else ui.devices.label_of(name, on_pad).removeprefix("D-PAD ")


def _make_clickable(ui: Painter, box: Box, key: Key) -> None:
    def click(_: float) -> Sound:
        assert key.act is not None
        key.act()
        return Sound.MENU_MOVE

    if key.act is not None:
        ui.pointer.spots.append(Spot(box, click))
