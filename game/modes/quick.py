"""One race, by the player's own rules."""

import secrets
from dataclasses import replace
from typing import TYPE_CHECKING

from components.track import Track
from game.modes.event import Event
from game.race.assembly import RaceSetup
from game.saves.checkpoint import Checkpoint
from game.screens.race.podium import PLACES, Podium, race_winners
from game.screens.race.results import RaceResults
from game.screens.screen import Screen
from game.ui.rows import Button

if TYPE_CHECKING:
    from game.desktop.shell import Shell
    from game.screens.race.riding import RaceScreen


class QuickRace(Event):
    title = "QUICK RACE"

    def __init__(self, shell: "Shell", track_name: str, checkpoint: Checkpoint | None = None) -> None:
        super().__init__(shell, track_name)
        self.checkpoint = checkpoint

    def setup(self, track: Track) -> RaceSetup:
        settings = self.shell.settings
        return replace(
            self._players_setup(track),
            laps=settings.laps,
            riders=max(settings.riders, self.shell.players),
            mods=tuple(dict.fromkeys((*settings.mods, *["traffic"] * settings.traffic))),
            combat=settings.combat,
            seed=secrets.randbits(32),
        )

    def results(self, race: "RaceScreen") -> Screen:
        results, shell = RaceResults(self.shell, race, self._remark(race)), self.shell

        def celebrate() -> None:
            shell.swap(race, Podium(shell, race.live.setup, self.heading, race_winners(race.live.world)))

        def go_on() -> None:
            if race.live.setup.riders < PLACES:
                shell.leave(race)
            else:
                results.once_settled(celebrate, PLACES)

        def race_again() -> None:
            self.checkpoint = None
            race.restart()

        again = Button("RACE AGAIN", race_again)
        if race.is_the_whole_game:
            results.offer(again, Button("QUIT", shell.quit))
        else:
            results.offer(Button("CONTINUE", go_on), again)
        return results

    def _remark(self, race: "RaceScreen") -> str:
        return "RESUMED: NO RECORD" if self.checkpoint else ""
