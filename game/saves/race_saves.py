"""Everything that is saved while a player rides."""

from game.saves.checkpoint import CheckpointKeeper
from game.saves.incidents import IncidentRecorder
from game.saves.writer import Writer
from systems.schedule import Phase, Schedule
from systems.world import World


class RaceSaves:
    def __init__(self, writer: Writer, keeps_checkpoints: bool = True) -> None:
        self._writer, self._keeps_checkpoints = writer, keeps_checkpoints
        self._watchers: list[IncidentRecorder | CheckpointKeeper] = []

    def equip(self, app: Schedule, world: World) -> None:
        """Leave the last race, if there was one, and watch this one."""
        self.flush()
        self._watchers = [IncidentRecorder(self._writer)]
        if self._keeps_checkpoints:
            self._watchers.append(CheckpointKeeper(self._writer))
        for watcher in self._watchers:
            app.add_system(watcher.watch, Phase.RECOVERY)

    def flush(self) -> None:
        for watcher in self._watchers:
            watcher.flush()
