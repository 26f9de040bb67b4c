"""One race, by the player's own rules."""

import secrets
from dataclasses import dataclass, replace

from game.modes.mode import Mode
from game.race.setup import RaceSetup
from game.saves.checkpoint import CheckpointKeeper
from game.saves.race_saves import RaceSaves
from game.saves.store import Store
from systems.schedule import Schedule


@dataclass(frozen=True)
class QuickRace(Mode):
    keeps_checkpoints: bool = False

    title = "QUICK RACE"

    def set_up(self, usual: RaceSetup, store: Store) -> RaceSetup:
        settings = store.settings
        return replace(
            usual,
            laps=settings.laps,
            riders=max(settings.riders, usual.players),
            mods=tuple(
                dict.fromkeys(
                    (*settings.mods, *["traffic"] * settings.traffic, *["police"] * settings.police)
                )
            ),
            combat=settings.combat,
            weather=settings.weather,
            time=settings.time,
            seed=secrets.randbits(32),
        )

    def register_saves(self, schedule: Schedule, saves: RaceSaves) -> None:
        if self.keeps_checkpoints:
            CheckpointKeeper(saves).register(schedule)
