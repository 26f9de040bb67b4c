"""Turning uneven frames into even ticks."""

from components.clock import TICK_S
from systems.schedule import Schedule
from systems.world import World

MAX_CATCH_UP_S = 0.125  # after a longer hitch the race loses time, rather than leaping ahead unseen


class Pacer:
    def __init__(self, app: Schedule, world: World) -> None:
        self.app, self.world = app, world
        self._owed_s = 0.0

    def advance(self, frame_s: float) -> float:
        """Run the ticks that are due, and return how much game time has passed."""
        frame_s = min(frame_s, MAX_CATCH_UP_S)
        self._owed_s += frame_s
        while self._owed_s >= TICK_S:
            self.tick()
            self._owed_s -= TICK_S
        self.world.blend = self._owed_s / TICK_S
        return frame_s

    def tick(self) -> None:
        self.app.tick(self.world)
