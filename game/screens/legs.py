"""A ride that is too long to race whole is offered in legs."""

from collections.abc import Callable
from pathlib import Path

from game.desktop.stack import ScreenStack
from game.screens.dialog import Dialog
from game.tracks.roads.parts import Part
from game.ui.rows import Button
from systems.render.hud.style import long_way


class LegsDialog(Dialog):
    def __init__(
        self, stack: ScreenStack, path: Path, legs: list[Part], miles: bool, race: Callable[[Part], object]
    ) -> None:
        super().__init__(
            stack, "A LONG RIDE", "", [("RACE THIS LEG", lambda: race(legs[self._leg])), ("CANCEL", None)]
        )
        go, cancel = self.menu.rows
        self.menu.rows = [go, Button("NEXT LEG", lambda: self._show(self._leg + 1)), cancel]
        self._name, self._legs, self._miles = path.name, legs, miles
        self._show(0)

    def _show(self, leg: int) -> None:
        self._leg, unit = leg % len(self._legs), "miles" if self._miles else "km"
        first, last, whole = (
            long_way(each, self._miles) for each in (*self._legs[self._leg], self._legs[-1][1])
        )
        self.text = (
            f"{self._name} is {whole:,.0f} {unit} long, which is too long for one race.\n"
            f"Leg {self._leg + 1} of {len(self._legs)} runs from {first:,.0f} to {last:,.0f} {unit}."
        )
