"""Changes to the career. Each checks its own conditions, as it may be applied to a newer profile."""

from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace

from game.base.limits import MOST_UPGRADES
from game.career.rules import METALS, career_rules
from game.race.bikes import Upgrades
from game.saves.profile import LARGEST_COUNT, Career, Change, EventResult

REMEMBERED_FINISHES = 100


class Finish(NamedTuple):
    """One race of a career event, as the player ended it."""

    id: int
    credits: int
    hurt: dict[str, int]  # for each rival in it, how much its grudge grows


def with_finish(finish: Finish) -> Change:
    def pay(career: Career) -> Career:
        if finish.id in career.paid:
            return career
        rules, grudges = career_rules().grudges, dict(career.grudges)
        for name, hurt in finish.hurt.items():
            grudges[name] = min(max(grudges.get(name, 0) + (hurt or -rules.fades), 0), rules.most)
        paid = (*career.paid, finish.id)[-REMEMBERED_FINISHES:]
        total = min(career.credits + finish.credits, LARGEST_COUNT)  # any more would read back as damage
        return replace(career, credits=total, grudges=grudges, paid=paid)

    return _to_career(pay)


def with_result(event: str, result: EventResult) -> Change:
    """Unless a better one stands."""

    def keep(career: Career) -> Career:
        if event in career.results and _rank(career.results[event]) <= _rank(result):
            return career
        return replace(career, results=career.results | {event: result})

    return _to_career(keep)


def _rank(result: EventResult) -> tuple[bool, int]:
    """A medal counts before a place: second in a duel is a defeat, or a win that lacked its takedown."""
    return not result.medal, result.place


def with_bike(bike: str) -> Change:
    """Buy it if need be, and ride it."""

    def take(career: Career) -> Career:
        price = 0 if bike in career.bikes else career_rules().bike_prices[bike]
        if price > career.credits:
            return career
        bikes = {bike: (0, 0, 0)} | career.bikes
        return replace(career, credits=career.credits - price, bike=bike, bikes=bikes)

    return _to_career(take)


def with_upgrade(bike: str, kind: str, level: int) -> Change:
    def fit(career: Career) -> Career:
        if bike not in career.bikes or getattr(levels := upgrades_of(career, bike), kind) != level - 1:
            return career
        if (price := upgrade_price(level)) is None or price > career.credits:
            return career
        engine, grip, brakes = levels._replace(**{kind: level})
        bikes = career.bikes | {bike: (engine, grip, brakes)}
        return replace(career, credits=career.credits - price, bikes=bikes)

    return _to_career(fit)


def with_livery(livery: int) -> Change:
    return _to_career(lambda career: replace(career, livery=livery))


def upgrade_price(level: int) -> int | None:
    return career_rules().upgrade_prices[level - 1] if level <= MOST_UPGRADES else None


def upgrades_of(career: Career, bike: str, most: int = MOST_UPGRADES) -> Upgrades:
    return Upgrades(*(min(level, most) for level in career.bikes.get(bike, ())))


def own_bike(career: Career) -> str:
    return career.bike if career.bike in career_rules().bike_prices else "stock"


def medals_in(career: Career, tier: int) -> int:
    results = (career.results.get(event.id) for event in career_rules().tiers[tier].events)
    return sum(result is not None and result.medal in METALS for result in results)


def is_open(career: Career, tier: int) -> bool:
    return tier == 0 or medals_in(career, tier - 1) >= career_rules().tiers[tier].medals_to_open


def _to_career(change: Callable[[Career], Career]) -> Change:
    return lambda profile: replace(profile, career=change(profile.career))
