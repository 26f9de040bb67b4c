"""The mouse. Screens say what can be clicked as they draw it."""

from collections.abc import Callable
from typing import NamedTuple

import pygame

from components.controls import MenuAction
from components.sound import Sound


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def middle(self) -> float:
        return self.y + self.height / 2

    def holds(self, x: float, y: float) -> bool:
        return 0.0 <= x - self.x <= self.width and 0.0 <= y - self.y <= self.height


class Spot(NamedTuple):
    box: Box
    click: Callable[[float], Sound | None] | MenuAction  # given how far across the box, from 0 to 1
    hover: Callable[[], Sound | None] | None = None
    drags: bool = False


class Pointer:
    def __init__(self) -> None:
        self.spots: list[Spot] = []  # the later ones are on top
        self.page_size, self.window_size = (1.0, 1.0), (1, 1)
        self._dragged: Spot | None = None

    def forget(self) -> None:
        self.spots, self._dragged = [], None

    def share_of(self, point: tuple[int, int]) -> tuple[float, float]:
        """Where a mouse event is, from the top left, whatever the display's scale."""
        return point[0] / max(self.window_size[0], 1), point[1] / max(self.window_size[1], 1)

    def on_page(self, point: tuple[int, int]) -> tuple[float, float]:
        across, down = self.share_of(point)
        return across * self.page_size[0], down * self.page_size[1]

    def handle(self, event: pygame.event.Event, gestures: list[MenuAction]) -> Sound | None:
        """What stands for a menu key is added to `gestures`."""
        if event.type == pygame.MOUSEWHEEL:
            gestures += [MenuAction.UP if event.y > 0 else MenuAction.DOWN] * min(abs(event.y), 3)
            return None
        if event.type != pygame.MOUSEMOTION and event.button not in (pygame.BUTTON_LEFT, pygame.BUTTON_RIGHT):
            return None  # each notch of the wheel comes as a button too
        x, y = self.on_page(event.pos)
        spot = self._dragged or next((each for each in reversed(self.spots) if each.box.holds(x, y)), None)
        if event.type == pygame.MOUSEBUTTONUP:
            self._dragged = None
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_RIGHT:
            gestures.append(MenuAction.BACK)
        elif spot is not None:
            sound = spot.hover() if spot.hover else None
            if self._dragged or (event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT):
                self._dragged = spot if spot.drags else None
                if not isinstance(spot.click, MenuAction):
                    return spot.click((x - spot.box.x) / spot.box.width)
                gestures.append(spot.click)
            return sound
        return None
