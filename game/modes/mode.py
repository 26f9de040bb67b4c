"""What a race is for."""

from collections.abc import Sequence
from dataclasses import dataclass

from components.controls import Player
from components.race import Progress, Race
from game.modes.rules import mode_rules
from game.race.results import Result, result_of
from game.race.setup import RaceSetup
from game.saves.race_saves import RaceSaves
from game.saves.store import Store
from systems.schedule import Schedule
from systems.world import World


@dataclass(frozen=True)
class Mode:
    """A plugin. Its fields are its options, and whatever changes during the race is in components.

    By itself it is a plain race, which saves nothing.
    """

    @property
    def title(self) -> str:
        return "RACE"

    @property
    def track(self) -> tuple[str, bool] | None:
        """Its name, and whether it is ridden in reverse. None leaves the choice to the player."""
        return None

    @property
    def base(self) -> "Mode":
        """The mode whose rules it is raced by, and whose screen presents it."""
        return self

    @property
    def takedowns_needed(self) -> int:
        return 0

    def set_up(self, usual: RaceSetup, store: Store) -> RaceSetup:
        """`usual` has the track, the players and their options. This may be called on a loading thread."""
        return usual

    def set_up_again(self, last: RaceSetup, store: Store) -> RaceSetup:
        return last

    def register(self, schedule: Schedule) -> None:
        """Add its components and its systems."""

    def register_saves(self, schedule: Schedule, saves: RaceSaves) -> None:
        """Add the WATCH systems that save what is won. A session with no profile leaves them out."""

    def is_over(self, world: World) -> bool:
        """For the players, who need not wait for the rest of the field."""
        race, players = world.single(Race), players_progress(world)
        if not players:
            return race.outcome is not None
        ended_s = max(each.finish_time_s or each.eliminated_s or 0.0 for each in players)
        is_late = race.clock_s > ended_s + mode_rules().results_after_s
        return is_late and not any(each.racing for each in players)

    def result(self, world: World) -> Result:
        return result_of(world)


def players_progress(world: World) -> Sequence[Progress]:
    return [progress for _, _, progress in world.query(Player, Progress)]


def give_player(schedule: Schedule, kind: type) -> None:
    """The first player's bike starts the race with one of these."""
    schedule.on_race_start(lambda world: world.add(world.query(Player)[0][0], kind()))
