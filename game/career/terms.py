"""What makes a race, a trial or a cup an event of the career."""

from typing import TYPE_CHECKING

from game.career.ledger import with_finish, with_result
from game.career.racing import Payout, Scorer, career_race, result_of
from game.career.rules import METALS, Fixture, Tier
from game.modes.cup_table import Order, player_key
from game.modes.event import Terms
from game.race.assembly import RaceSetup

if TYPE_CHECKING:
    from game.desktop.shell import Shell
    from game.screens.race.riding import RaceScreen


class CareerTerms(Terms):
    def __init__(self, shell: "Shell", tier: Tier, event: Fixture) -> None:
        self._shell, self._tier, self._event = shell, tier, event
        self.title, self.reverse = event.name.upper(), event.reverse
        self.medal_times = dict(zip(METALS, event.medal_times_s, strict=False)) or None

    def shape(self, setup: RaceSetup) -> RaceSetup:
        career, traffic = self._shell.store.profile.career, self._shell.settings.career_traffic
        return career_race(setup, self._tier, self._event, career, traffic)

    def begin(self, race: "RaceScreen") -> None:
        def pay(payout: Payout) -> None:
            if race.tools.was_altered:
                self.reward = "", "ALTERED IN THE INSPECTOR: NO PRIZE"
                return
            self._shell.store.change(with_finish(payout.finish))
            medal = ""
            bonus = f", {payout.for_takedowns:,} OF THEM FOR TAKEDOWNS" if payout.for_takedowns else ""
            if self._event.kind != "cup":
                self._shell.store.change(with_result(self._event.id, payout.result))
                medal = payout.result.medal
            self.reward = medal, f"+{payout.finish.credits:,} CREDITS{bonus}"

        self.reward = None
        Scorer(race.live.app, race.live.world, self._event, pay)

    def end_cup(self, order: Order) -> None:
        result = result_of(self._event, order.index(player_key(0)) + 1, order)
        self._shell.store.change(with_result(self._event.id, result))
