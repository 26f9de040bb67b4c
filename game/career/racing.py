"""A career event as a race: its field, and what the player's finish is worth."""

import math
import secrets
from collections import Counter
from dataclasses import replace
from typing import NamedTuple

from components.events import Crashed, KickLanded, SwingLanded
from components.modes import Offences
from game.career.ledger import Finish, own_bike, upgrades_of
from game.career.rules import METALS, CareerEvent, Tier, career_rules
from game.race.bikes import Upgrades, upgraded
from game.race.results import Order, result_of
from game.race.setup import RaceSetup
from game.saves.profile import Career, EventResult
from systems.world import World


class Payout(NamedTuple):
    finish: Finish
    result: EventResult
    for_takedowns: int  # of the finish's credits


def career_race(setup: RaceSetup, tier: Tier, event: CareerEvent, career: Career, traffic: bool) -> RaceSetup:
    """Only the game's own mods take part, so that every player's career is the same one."""
    bike, rules, level = own_bike(career), career_rules(), Upgrades(*[tier.rival_upgrades] * 3)
    present = {
        name: heat for name, heat in career.grudges.items() if event.kind != "duel" or name == event.rival
    }
    mods = {"elimination": ("elimination",), "stage": ("traffic",) * traffic}.get(event.kind, ())
    angriest = Counter(present).most_common(rules.grudges.most_hunters)
    hunters = [name for name, heat in angriest if heat >= rules.grudges.hunts_at]
    return replace(
        setup,
        laps=event.laps,
        riders=event.field,
        handicap_m=event.handicap_m,
        difficulty=event.difficulty,
        handling="arcade",
        weather=event.weather,
        time=event.time,
        combat=event.kind != "trial",
        mods=mods + ("police",) * event.police,
        bike_name=upgraded(bike, upgrades_of(career, bike, tier.most_upgrades)),
        rival_bikes=tuple(upgraded(each, level) for each in tier.rival_bikes),
        first_rival=event.rival,
        grudges=tuple(dict.fromkeys((*hunters, *[event.rival] * bool(event.story and event.rival)))),
    )


def event_result(event: CareerEvent, place: int, order: Order, short: int = 0) -> EventResult:
    """`short` is the takedowns that are lacking, each of which costs a place."""
    medals = () if event.kind == "duel" and place > 1 else METALS
    place = min(place + short, len(order)) if short else place
    return EventResult(place, medals[place - 1] if place <= len(medals) else "", order)


def note_offences(world: World, dt: float) -> None:
    grudges = career_rules().grudges
    blows: list[KickLanded | SwingLanded] = [*world.events(KickLanded), *world.events(SwingLanded)]
    for bike, offences in world.query(Offences):
        hit = [(each.victim, grudges.hit) for each in blows if each.bike == bike]
        felled = [(each.bike, grudges.takedown) for each in world.events(Crashed) if each.takedown_by == bike]
        for rival, offence in hit + felled:
            offences.by_bike[rival] = offences.by_bike.get(rival, 0) + offence


def payout_for(world: World, event: CareerEvent) -> Payout:
    """Once the player's part in the race has ended."""
    rules, result, offences = career_rules(), result_of(world), world.single(Offences).by_bike
    own = next(each for each in result.placings if each.is_player)
    place = own.place + sum((own.best_lap_s or math.inf) > limit_s for limit_s in event.medal_times_s)
    has_lost_duel = event.kind == "duel" and place > 1  # which pays as coming last does
    share = rules.purse_shares[-1 if has_lost_duel else min(place, len(rules.purse_shares)) - 1]
    purse = event.purse / len(event.tracks)
    for_takedowns = round(purse * rules.takedown_share) * own.tally.takedowns
    hurt = {each.name: offences.get(each.bike, 0) for each in result.placings if each is not own}
    finish = Finish(secrets.randbits(48), round(purse * share) + for_takedowns, hurt)
    short = max(event.takedowns - own.tally.takedowns, 0)
    return Payout(finish, event_result(event, place, result.order, short), for_takedowns)
