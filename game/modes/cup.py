"""A cup. Its run is saved as each rider finishes, so it survives a quit at any moment."""

import secrets
from dataclasses import dataclass, replace
from functools import partial

import msgspec

from components.events import Eliminated, Finished
from components.race import Race
from game.career.ledger import with_result
from game.career.racing import event_result
from game.career.rules import find_event
from game.modes.cup_table import standings
from game.modes.mode import Mode, players_progress
from game.modes.rules import mode_rules
from game.race.results import Result, player_key, result_of
from game.race.setup import RaceSetup
from game.saves.profile import SOLO_CUP, CupResult, CupRun, today, with_cup, with_cup_result
from game.saves.race_saves import RaceSaves
from game.saves.store import Store
from systems.schedule import Phase, Schedule
from systems.world import World


@dataclass(frozen=True)
class Cup:
    name: str
    tracks: tuple[str, ...]
    laps: int
    slot: str  # where the profile keeps a run of it
    in_career: bool = False  # and the slot is its event's id
    reverse: bool = False


def open_cup(players: int = 1) -> Cup:
    """The one that anybody can enter. Each size of party has a run of its own."""
    rules = mode_rules().cup
    return Cup(rules.name, rules.tracks, rules.laps, SOLO_CUP if players == 1 else f"{players} players")


def new_run(store: Store) -> CupRun:
    return CupRun(secrets.randbits(48), store.settings.difficulty, store.settings.handling)


def close_cup(store: Store, cup: Cup, run: CupRun, players: int = 1) -> None:
    """After its last round: keep the result, if it counts, and make way for another run."""
    scores = {each.key: each.points for each in standings(run.rounds, mode_rules().cup.points, players)}
    place = list(scores).index(player_key(0)) + 1
    if run.counts and cup.in_career:
        store.change(with_result(cup.slot, event_result(find_event(cup.slot)[1], place, tuple(scores))))
    if run.counts and cup.slot == SOLO_CUP:
        result = CupResult(run.seed, run.difficulty, run.handling, place, scores, today())
        store.change(with_cup_result(result))
    store.change(with_cup(cup.slot, None))


@dataclass(frozen=True)
class CupRound(Mode):
    """The next round of a run."""

    cup: Cup
    run: CupRun

    @property
    def title(self) -> str:
        return f"ROUND {len(self.run.rounds) + 1} OF {len(self.cup.tracks)}"

    @property
    def track(self) -> tuple[str, bool]:
        return self.cup.tracks[len(self.run.rounds)], self.cup.reverse

    def set_up(self, usual: RaceSetup, store: Store) -> RaceSetup:
        run, riders = self.run, len(mode_rules().cup.points)
        setup = replace(usual, laps=self.cup.laps, riders=riders, seed=run.seed + len(run.rounds))
        return replace(setup, difficulty=run.difficulty, handling=run.handling)

    def register_saves(self, schedule: Schedule, saves: RaceSaves) -> None:
        self.save(saves.store)  # which takes back the points of an earlier try
        schedule.add_system(partial(self.keep_points, saves.store), Phase.WATCH)

    def result(self, world: World) -> Result:
        return result_of(world, mode_rules().cup.points)

    def keep_points(self, store: Store, world: World, dt: float) -> None:
        one_more_is_in = any(world.events(kind) for kind in (Finished, Eliminated))
        if one_more_is_in and not any(each.racing for each in players_progress(world)):
            self.save(store, world)

    def save(self, store: Store, raced: World | None = None) -> None:
        run = self.run
        if raced is not None:
            counts = run.counts and raced.single(Race).sets_records
            run = msgspec.structs.replace(run, rounds=(*run.rounds, result_of(raced).order), counts=counts)
        if run != store.profile.cup_runs.get(self.cup.slot):
            store.change(with_cup(self.cup.slot, run))
