"""What a mod fills its window in the inspector with."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from game.mods.kinds import check_value

PLOT_SIZE = (0.0, 60.0)


class Panel:
    """Widgets, one under another. Each returns what the user made of it in this frame."""

    def __init__(self, imgui: Any) -> None:
        """With no `imgui`, nothing is shown and nothing is touched."""
        self._imgui = imgui

    def text(self, text: str) -> None:
        """A line of text."""
        if self._imgui:
            self._imgui.text(str(text))

    def button(self, label: str) -> bool:
        """Whether it was just pressed."""
        return bool(self._imgui and self._imgui.button(str(label)))

    def checkbox(self, label: str, value: bool) -> bool:
        """The value, as the user has left it."""
        return bool(self._imgui.checkbox(str(label), bool(value))[1] if self._imgui else value)

    def slider(self, label: str, value: float, low: float, high: float) -> float:
        """The value, as the user has left it."""
        for number in value, low, high:
            check_value("a slider's figure", number, float)
        if not self._imgui:
            return value
        moved, result = self._imgui.slider_float(str(label), value, low, high)
        return float(result) if moved else value  # or just showing it would round it to single precision

    def plot(self, label: str, values: Sequence[float]) -> None:
        """A small graph."""
        samples = np.array([float(value) for value in values], dtype="f4")
        if self._imgui and len(samples):
            self._imgui.plot_lines(str(label), samples, graph_size=PLOT_SIZE)
