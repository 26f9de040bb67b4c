"""Picking one of a few things, such as a taunt."""

from collections.abc import Callable, Sequence
from functools import partial

from game.desktop.stack import ScreenStack
from game.net.messages import Taunt
from game.net.rules import online_rules
from game.screens.menu_screen import MenuScreen
from game.screens.online.membership import Membership
from game.ui.painter import BODY_TOP, Painter
from game.ui.rows import Button


class ShortList(MenuScreen):
    """It closes before it acts on the choice."""

    def __init__(
        self,
        stack: ScreenStack,
        title: str,
        choices: Sequence[tuple[str, Callable[[], object]]],
        hint: str = "",
    ) -> None:
        super().__init__(
            stack, [Button(label, partial(self._pick, act), hint, True) for label, act in choices]
        )
        self._title = title

    def draw(self, ui: Painter) -> None:
        ui.shade_left(560)
        ui.heading(self._title)
        self.menu.draw(ui, ui.left + 8, BODY_TOP + 30, 480)
        self.draw_footer(ui)

    def _pick(self, act: Callable[[], object]) -> None:
        self.back()
        act()


def taunt_list(
    stack: ScreenStack, membership: Membership, then: Callable[[], object] = lambda: None
) -> ShortList:
    def taunt(line: int) -> None:
        membership.say(Taunt(line))
        then()

    taunts = online_rules().taunts
    choices = [(words.upper(), partial(taunt, line)) for line, words in enumerate(taunts)]
    return ShortList(stack, "TAUNT", choices, f"In a race, these are on the keys 1 to {len(taunts)}.")
