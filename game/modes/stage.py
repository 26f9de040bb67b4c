"""A stage against a full field. It can be left and resumed, but only a whole run sets a record."""

import secrets
from dataclasses import dataclass, replace
from functools import partial

from components.modes import LapTimer
from game.modes.laps import keep_record, time_laps
from game.modes.mode import Mode, give_player
from game.race.setup import RaceSetup
from game.saves.checkpoint import CheckpointKeeper, load_checkpoint
from game.saves.race_saves import RaceSaves
from game.saves.store import Store
from systems.schedule import Phase, Schedule

RECORDS = "stage"


@dataclass(frozen=True)
class Stage(Mode):
    resume: bool = False

    title = "STAGE"

    def set_up(self, usual: RaceSetup, store: Store) -> RaceSetup:
        resume = load_checkpoint(usual.track).resume if self.resume else None
        return replace(usual, seed=secrets.randbits(32), combat=store.settings.combat, resume=resume)

    def register(self, schedule: Schedule) -> None:
        give_player(schedule, LapTimer)
        schedule.add_system(time_laps, Phase.RECOVERY)

    def register_saves(self, schedule: Schedule, saves: RaceSaves) -> None:
        CheckpointKeeper(saves).register(schedule)
        schedule.add_system(partial(keep_record, RECORDS, saves), Phase.WATCH)
