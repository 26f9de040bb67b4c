"""A career event as a race: its field, and what the player's finish is worth."""

import secrets
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from components.controls import Player
from components.events import Crashed, KickLanded
from components.race import Progress, Rider, Tally
from game.career.ledger import Finish, own_bike, upgrades_of
from game.career.rules import METALS, Fixture, Tier, career_rules
from game.modes.cup_table import Order, finishing_order, player_key
from game.race.assembly import RaceSetup
from game.race.bikes import Upgrades, upgraded
from game.saves.profile import Career, EventResult
from systems.schedule import Phase, Schedule
from systems.world import World

FIELD = 8


class Payout(NamedTuple):
    finish: Finish
    result: EventResult
    for_takedowns: int  # of the finish's credits


def career_race(setup: RaceSetup, tier: Tier, event: Fixture, career: Career, traffic: bool) -> RaceSetup:
    """Only the game's own mods take part, so that every player's career is the same one."""
    bike, rules, level = own_bike(career), career_rules(), Upgrades(*[tier.rival_upgrades] * 3)
    present = {name: heat for name, heat in career.grudges.items() if event.rival in ("", name)}
    angriest = Counter(present).most_common(rules.grudges.most_hunters)
    return replace(
        setup,
        laps=event.laps,
        riders={"trial": 1, "duel": 2}.get(event.kind, FIELD),
        difficulty=event.difficulty,
        handling="arcade",
        combat=event.kind != "trial",
        mods={"elimination": ("elimination",), "stage": ("traffic",) * traffic}.get(event.kind, ()),
        bike_name=upgraded(bike, upgrades_of(career, bike, tier.most_upgrades)),
        rival_bikes=tuple(upgraded(each, level) for each in tier.rival_bikes),
        first_rival=event.rival,
        grudges=tuple(name for name, heat in angriest if heat >= rules.grudges.hunts_at),
    )


def result_of(event: Fixture, place: int, order: Order) -> EventResult:
    medals = METALS[:1] if event.kind == "duel" else METALS
    return EventResult(place, medals[place - 1] if place <= len(medals) else "", order)


class Scorer:
    """It watches one race, and calls `pay` in the tick in which the player's part in it ends."""

    def __init__(self, app: Schedule, world: World, event: Fixture, pay: Callable[[Payout], object]) -> None:
        self._bike, self._event, self._pay = world.query(Player)[0][0], event, pay
        self._hurt: Counter[int] = Counter()
        self._has_paid = False
        app.add_system(self.score, Phase.RECOVERY)

    def score(self, world: World, dt: float) -> None:
        grudges = career_rules().grudges
        for kick in world.events(KickLanded):
            self._hurt[kick.victim] += grudges.kick * (kick.bike == self._bike)
        for crash in world.events(Crashed):
            self._hurt[crash.bike] += grudges.takedown * (crash.takedown_by == self._bike)
        if not (self._has_paid or world.get(self._bike, Progress).racing):
            self._has_paid = True
            self._pay(self._payout(world))

    def _payout(self, world: World) -> Payout:
        rules, event, order = career_rules(), self._event, finishing_order(world)
        progress, place = world.get(self._bike, Progress), order.index(player_key(0)) + 1
        if event.kind == "trial":
            place += sum(min(progress.lap_times_s) > limit_s for limit_s in event.medal_times_s)
        # Losing a duel is coming last.
        share = rules.purse_shares[-1 if event.kind == "duel" and place > 1 else place - 1]
        purse = event.purse / len(event.tracks)
        for_takedowns = round(purse * rules.takedown_share) * world.get(self._bike, Tally).takedowns
        hurt = {rider.name: self._hurt[bike] for bike, rider in world.query(Rider) if bike != self._bike}
        finish = Finish(secrets.randbits(48), round(purse * share) + for_takedowns, hurt)
        return Payout(finish, result_of(event, place, order), for_takedowns)
