"""Turning uneven frames into even ticks."""

from dataclasses import dataclass

from components.clock import TICK_S

MAX_CATCH_UP_S = 0.125  # after a longer hitch the race loses time, rather than leaping ahead unseen


@dataclass(slots=True)
class Clock:
    paused: bool = False
    speed: float = 1.0
    owed_s: float = 0.0  # less than a tick, between frames

    def run(self, frame_s: float) -> tuple[int, float]:
        """The ticks that are now due, and the game time that has passed."""
        passed_s, ticks = min(frame_s * self.speed, MAX_CATCH_UP_S), 0
        self.owed_s += passed_s
        while self.owed_s >= TICK_S:
            self.owed_s, ticks = self.owed_s - TICK_S, ticks + 1
        return ticks, passed_s
