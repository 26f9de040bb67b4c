"""Everything that is saved while a player rides."""

from game.saves.checkpoint import Checkpoint, CheckpointKeeper, restore
from game.saves.incidents import IncidentRecorder
from game.saves.writer import Writer
from systems.schedule import App, Phase
from systems.world import World


class Records:
    def __init__(self, writer: Writer, resume_from: Checkpoint | None = None) -> None:
        self._writer, self._resume_from = writer, resume_from
        self._watchers: list[IncidentRecorder | CheckpointKeeper] = []

    def equip(self, app: App, world: World) -> None:
        """Leave the last race, if there was one, and watch this one."""
        self.flush()
        self._watchers = [IncidentRecorder(self._writer), CheckpointKeeper(self._writer)]
        for watcher in self._watchers:
            app.add_system(watcher.watch, Phase.RECOVERY)
        if self._resume_from is not None:
            restore(world, self._resume_from)

    def flush(self) -> None:
        for watcher in self._watchers:
            watcher.flush()
