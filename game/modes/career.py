"""An event of the career: a race, a trial or a cup's round, with the career's field and its purse."""

from dataclasses import dataclass
from functools import partial

from components.modes import Offences
from game.career.ledger import with_finish, with_result
from game.career.racing import career_race, note_offences, payout_for
from game.career.rules import CareerEvent, find_event
from game.modes.cup import Cup, CupRound
from game.modes.mode import Mode, give_player, players_progress
from game.modes.quick import QuickRace
from game.modes.time_trial import TimeTrial
from game.race.results import Result
from game.race.setup import RaceSetup
from game.saves.profile import CupRun
from game.saves.race_saves import RaceSaves
from game.saves.store import Store
from systems.schedule import Phase, Schedule
from systems.world import World


def career_cup(event: CareerEvent) -> Cup:
    return Cup(event.name, event.tracks, event.laps, event.id, in_career=True, reverse=event.reverse)


@dataclass(frozen=True)
class CareerRace(Mode):
    event_id: str
    run: CupRun | None = None  # in a cup

    @property
    def event(self) -> CareerEvent:
        return find_event(self.event_id)[1]

    @property
    def base(self) -> Mode:
        if self.run is not None:
            return CupRound(career_cup(self.event), self.run)
        return TimeTrial() if self.event.kind == "trial" else QuickRace()

    @property
    def title(self) -> str:
        return self.event.name.upper()

    @property
    def track(self) -> tuple[str, bool]:
        return self.base.track or (self.event.tracks[0], self.event.reverse)

    @property
    def takedowns_needed(self) -> int:
        return self.event.takedowns

    def set_up(self, usual: RaceSetup, store: Store) -> RaceSetup:
        return self.set_up_again(self.base.set_up(usual, store), store)

    def set_up_again(self, last: RaceSetup, store: Store) -> RaceSetup:
        """The last try may have left new grudges."""
        tier, event = find_event(self.event_id)
        return career_race(last, tier, event, store.profile.career, store.settings.career_traffic)

    def register(self, schedule: Schedule) -> None:
        self.base.register(schedule)
        give_player(schedule, Offences)
        schedule.add_system(note_offences, Phase.RECOVERY)

    def register_saves(self, schedule: Schedule, saves: RaceSaves) -> None:
        self.base.register_saves(schedule, saves)
        schedule.add_system(partial(self.pay_purse, saves), Phase.WATCH)

    def result(self, world: World) -> Result:
        return self.base.result(world)

    def pay_purse(self, saves: RaceSaves, world: World, dt: float) -> None:
        """Once, in the tick in which the player's part in the race ends."""
        awards = saves.awards
        if awards.credits is not None or players_progress(world)[0].racing:
            return
        awards.forfeited = saves.was_altered()
        if not awards.forfeited:
            payout = payout_for(world, self.event)
            saves.store.change(with_finish(payout.finish))
            awards.credits, awards.for_takedowns = payout.finish.credits, payout.for_takedowns
            if self.run is None:
                saves.store.change(with_result(self.event_id, payout.result))
                awards.medal = payout.result.medal
