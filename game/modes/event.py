"""What the race screen asks of a mode."""

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING

from components.track import Track
from game.base import tuning
from game.desktop.race_view import RaceView
from game.modes.rules import ModeRules
from game.race.assembly import RaceSetup
from game.saves.checkpoint import Checkpoint
from game.screens.screen import Screen
from game.ui.painter import Painter

if TYPE_CHECKING:
    from game.desktop.shell import Shell
    from game.screens.race.riding import RaceScreen


class Terms:
    """What is at stake in a race, beyond its own mode's rules. By default, nothing."""

    title = ""
    reverse = False
    medal_times: dict[str, float] | None = None
    reward: tuple[str, str] | None = None  # a medal and some words, once there are any

    def shape(self, setup: RaceSetup) -> RaceSetup:
        return setup

    def begin(self, race: "RaceScreen") -> None:
        pass

    def end_cup(self, order: tuple[str, ...]) -> None:
        pass


class Event(ABC):
    title = ""
    leaving = "LEAVE THE RACE"  # as the pause menu puts it
    restarts_at_once = False
    keeps_checkpoints = False
    checkpoint: Checkpoint | None = None  # to start from

    def __init__(self, shell: "Shell", track_name: str) -> None:
        self.shell, self.track_name = shell, track_name
        self.rules, self.terms = tuning.load("modes", ModeRules), Terms()

    @property
    def heading(self) -> str:
        return self.terms.title or self.title

    @abstractmethod
    def setup(self, track: Track) -> RaceSetup:
        """Called on the loading thread."""

    @abstractmethod
    def results(self, race: "RaceScreen") -> Screen: ...

    def begin(self, live: RaceView) -> None:  # noqa: B027
        """A race is on the grid, for the first time or again."""

    def is_over(self, live: RaceView) -> bool:
        """Whether to show the results, though the player has not finished."""
        return False

    def draw(self, ui: Painter, live: RaceView) -> None:  # noqa: B027
        """Its own part of the HUD."""

    def _players_setup(self, track: Track) -> RaceSetup:
        shell, settings, seats = self.shell, self.shell.settings, range(self.shell.players)
        return RaceSetup(
            track,
            difficulty=settings.difficulty,
            handling=settings.handling,
            players=len(seats),
            player_names=tuple(map(shell.player_name, seats)),
            player_liveries=tuple(map(shell.player_livery, seats)),
            bike_name=shell.bike,
            mods=settings.mods,
        )
