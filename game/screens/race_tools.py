"""Where the inspector and the replays meet the game's screens."""

from typing import TYPE_CHECKING

import pygame

from game.live import Live
from game.ui.rows import Row

if TYPE_CHECKING:
    from game.shell import Shell


def title_rows(shell: "Shell") -> list[Row]:
    return []


class RaceTools:
    """For one race, from its grid."""

    def __init__(self, shell: "Shell", live: Live) -> None:
        self._shell, self._live = shell, live
        self.wants_pointer = False

    def takes(self, event: pygame.event.Event) -> bool:
        return False

    def advance(self, frame_s: float) -> None:
        self._live.advance(frame_s)

    def draw(self) -> None:
        pass

    def result_rows(self) -> list[Row]:
        return []

    def close(self) -> None:
        pass
