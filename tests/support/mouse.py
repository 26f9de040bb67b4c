"""A hand on the mouse, by SDL's event queue."""

import pygame


class Mouse:
    def __init__(self, game):
        self._game, self._at = game, (0, 0)

    def post(self, kind, **details):
        pygame.event.post(pygame.event.Event(kind, **details))
        self._game.play(1 / 30, drawing=True)
        return self

    def move(self, x, y):
        at, was = (round(x), round(y)), self._at
        self._at = at
        return self.post(pygame.MOUSEMOTION, pos=at, rel=(at[0] - was[0], at[1] - was[1]))

    def button(self, down, button=pygame.BUTTON_LEFT):
        return self.post(
            pygame.MOUSEBUTTONDOWN if down else pygame.MOUSEBUTTONUP, pos=self._at, button=button
        )

    def click(self, x, y):
        self.move(x, y).button(True).button(False)
        self._game.play(1 / 30, drawing=True)
        return self

    def drag(self, start, end, button=pygame.BUTTON_LEFT):
        halfway = ((one + other) / 2 for one, other in zip(start, end, strict=True))
        return self.move(*start).button(True, button).move(*halfway).move(*end).button(False, button)
