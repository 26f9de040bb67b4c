"""One round of the cup. The run is saved as each rider finishes, so it survives a quit at any moment."""

from dataclasses import replace
from typing import TYPE_CHECKING

import msgspec

from components.events import Eliminated, Finished
from components.race import Progress
from components.track import Track
from game import tuning
from game.live import Live
from game.modes.cup_table import Order, finishing_order
from game.modes.event import Event
from game.modes.rules import ModeRules
from game.race import RaceSetup
from game.saves.profile import CupRun, with_cup
from game.screens.results import RaceResults
from game.screens.screen import Screen
from game.ui.rows import Button
from systems.rules.standings import rank
from systems.schedule import Phase
from systems.world import World

if TYPE_CHECKING:
    from game.screens.riding import RaceScreen
    from game.shell import Shell


class CupRound(Event):
    leaving = "SAVE AND LEAVE"

    def __init__(self, shell: "Shell", run: CupRun) -> None:
        """The next round of `run`."""
        cup, number = tuning.load("modes", ModeRules).cup, len(run.rounds)
        super().__init__(shell, cup.tracks[number])
        self._before, self.title = run, f"ROUND {number + 1} OF {len(cup.tracks)}"

    def setup(self, track: Track) -> RaceSetup:
        run, cup = self._before, self.rules.cup
        return replace(
            self._players_setup(track),
            laps=cup.laps,
            riders=len(cup.points),
            difficulty=run.difficulty,
            handling=run.handling,
            seed=run.seed + len(run.rounds),
        )

    def begin(self, live: Live) -> None:
        self._save()  # which takes back the points of an earlier try
        bike = live.camera.target

        def score(world: World, dt: float) -> None:
            one_more_is_in = any(world.events(kind) for kind in (Finished, Eliminated))
            if one_more_is_in and not world.get(bike, Progress).racing:
                self._save(finishing_order(world))

        live.app.add_system(score, Phase.RECOVERY)

    def results(self, race: "RaceScreen") -> Screen:
        results = RaceResults(self.shell, race, points=self.rules.cup.points)

        def go_on() -> None:
            rank(race.live.world, 0.0)
            self._save(finishing_order(race.live.world))
            self.shell.leave(race)

        retry = Button("RETRY", race.restart, "Takes back this round's points.")
        results.offer(Button("NEXT", lambda: results.once_settled(go_on)), retry)
        return results

    def _save(self, *this_round: Order) -> None:
        run = msgspec.structs.replace(self._before, rounds=(*self._before.rounds, *this_round))
        if run != self.shell.store.profile.cup:
            self.shell.store.change(with_cup(run))
