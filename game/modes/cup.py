"""One round of a cup. The run is saved as each rider finishes, so it survives a quit at any moment."""

from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

import msgspec

from components.events import Eliminated, Finished
from components.race import Progress, Race
from components.track import Track
from game.base import tuning
from game.desktop.race_view import RaceView
from game.modes.cup_table import finishing_order
from game.modes.event import Event, Terms
from game.modes.rules import ModeRules
from game.race.assembly import RaceSetup
from game.saves.profile import SOLO_CUP, CupRun, with_cup
from game.screens.race.results import RaceResults
from game.screens.screen import Screen
from game.ui.rows import Button
from systems.schedule import Phase
from systems.world import World

if TYPE_CHECKING:
    from game.desktop.shell import Shell
    from game.screens.race.riding import RaceScreen


@dataclass(frozen=True)
class Cup:
    name: str
    tracks: tuple[str, ...]
    laps: int
    points: tuple[int, ...]
    slot: str  # where the profile keeps a run of it
    terms: Terms = field(default_factory=Terms)


def open_cup(shell: "Shell") -> Cup:
    """The one that anybody can enter. Each size of party has a run of its own."""
    rules = tuning.load("modes", ModeRules).cup
    slot = SOLO_CUP if shell.players == 1 else f"{shell.players} players"
    return Cup(rules.name, rules.tracks, rules.laps, rules.points, slot)


class CupRound(Event):
    leaving = "SAVE AND LEAVE"

    def __init__(self, shell: "Shell", cup: Cup, run: CupRun) -> None:
        """The next round of `run`."""
        super().__init__(shell, cup.tracks[len(run.rounds)])
        self._cup, self._before, self.title = cup, run, f"ROUND {len(run.rounds) + 1} OF {len(cup.tracks)}"

    def setup(self, track: Track) -> RaceSetup:
        run = self._before
        return replace(
            self._players_setup(track),
            laps=self._cup.laps,
            riders=len(self._cup.points),
            difficulty=run.difficulty,
            handling=run.handling,
            seed=run.seed + len(run.rounds),
        )

    def begin(self, live: RaceView) -> None:
        self._save()  # which takes back the points of an earlier try

        def score(world: World, dt: float) -> None:
            one_more_is_in = any(world.events(kind) for kind in (Finished, Eliminated))
            if one_more_is_in and not any(world.get(bike, Progress).racing for bike in live.bikes):
                self._save(world)

        live.app.add_system(score, Phase.RECOVERY)

    def results(self, race: "RaceScreen") -> Screen:
        results = RaceResults(self.shell, race, points=self._cup.points)

        def go_on() -> None:
            self._save(race.live.world)
            self.shell.leave(race)

        retry = Button("RETRY", race.restart, "Takes back this round's points.")
        results.offer(Button("NEXT", lambda: results.once_settled(go_on)), retry)
        return results

    def _save(self, raced: World | None = None) -> None:
        run = self._before
        if raced is not None:
            counts = run.counts and raced.single(Race).sets_records
            run = msgspec.structs.replace(run, rounds=(*run.rounds, finishing_order(raced)), counts=counts)
        if run != self.shell.store.profile.cup_runs.get(self._cup.slot):
            self.shell.store.change(with_cup(self._cup.slot, run))
