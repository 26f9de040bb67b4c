"""What is saved while a player rides."""

from collections.abc import Callable
from dataclasses import dataclass, field

from game.race.setup import RaceSetup
from game.saves.ghosts import Ghost
from game.saves.incidents import IncidentRecorder
from game.saves.profile import Run
from game.saves.store import Store
from systems.schedule import Phase, Schedule


@dataclass(slots=True)
class Awards:
    """What a race has earned. It has been saved, so no rewind takes it back."""

    record: bool = False
    ghost: Ghost | None = None  # of its fastest lap
    credits: int | None = None  # once they are paid
    for_takedowns: int = 0  # of those credits
    medal: str = ""
    forfeited: bool = False
    run: Run | None = None  # after this stage of it


@dataclass(slots=True)
class RaceSaves:
    store: Store
    setup: RaceSetup
    was_altered: Callable[[], bool]  # in the inspector
    awards: Awards
    on_close: list[Callable[[], object]] = field(default_factory=list)

    def register(self, schedule: Schedule) -> None:
        incidents = IncidentRecorder(self.store.writer)
        schedule.add_system(incidents.record_incidents, Phase.WATCH)
        self.on_close.append(incidents.flush)
