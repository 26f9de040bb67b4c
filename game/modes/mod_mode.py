"""A mode that a mod has added. The mod's own code ends it and keeps its score: see `game.mods.judging`."""

from dataclasses import dataclass, field, replace

from game.modes.mode import Mode
from game.modes.quick import QuickRace
from game.race.setup import RaceSetup
from game.saves.store import Store

Choice = bool | int | float | str


@dataclass(frozen=True)
class ModMode(Mode):
    name: str
    heading: str
    options: dict[str, Choice] = field(default_factory=dict)
    laps: int | None = None  # None leaves them to the player

    @property
    def title(self) -> str:
        return self.heading.upper()

    def set_up(self, usual: RaceSetup, store: Store) -> RaceSetup:
        return replace(QuickRace().set_up(usual, store), combat=True)
