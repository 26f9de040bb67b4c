"""A test ride from the garage: a short race on any bike, which costs nothing and wins nothing."""

import secrets
from dataclasses import dataclass, replace

from game.modes.mode import Mode
from game.modes.rules import mode_rules
from game.race.setup import RaceSetup
from game.saves.store import Store


@dataclass(frozen=True)
class RoadTest(Mode):
    bike: str

    title = "TEST RIDE"

    @property
    def track(self) -> tuple[str, bool]:
        return mode_rules().road_test.track, False

    def set_up(self, usual: RaceSetup, store: Store) -> RaceSetup:
        """In the career's handling, against the bike that everyone starts on."""
        rules = mode_rules().road_test
        race = replace(usual, laps=rules.laps, riders=rules.riders, seed=secrets.randbits(32), mods=())
        return replace(race, bike_name=self.bike, rival_bikes=("stock",), handling="arcade")
