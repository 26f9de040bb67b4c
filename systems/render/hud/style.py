"""How the HUD and the menus write things."""

from collections.abc import Sequence
from functools import lru_cache

from components.race import Rider
from components.theme import Colour
from components.view import Ink, ViewRules
from systems.world import World

MARGIN = 28


def clock(seconds: float, digits: int = 2) -> str:
    minutes, rest = divmod(round(seconds, digits), 60)
    return f"{minutes:.0f}:{rest:0{digits + 3}.{digits}f}"


def long_way(metres: float, miles: bool) -> float:
    """In miles or kilometres."""
    return metres / (1609.344 if miles else 1000)


def ordinal(place: int) -> str:
    return f"{place}{ordinal_suffix(place)}"


def ordinal_suffix(place: int) -> str:
    return "TH" if 11 <= place % 100 <= 13 else {1: "ST", 2: "ND", 3: "RD"}.get(place % 10, "TH")


def spoken(name: str) -> str:
    """A weapon's or a blow's name, as it is shown."""
    return name.replace("_", " ")


def livery_inks(world: World, bike: int) -> tuple[Ink, Ink]:
    return inks_of(world.single(ViewRules), world.get(bike, Rider).livery)


def inks_of(rules: ViewRules, livery: int) -> tuple[Ink, Ink]:
    colours = rules.liveries[livery % len(rules.liveries)]
    return ink_of(colours.main), ink_of(colours.trim)


@lru_cache
def ink_of(colour: Colour) -> Ink:
    return colour[0] / 255, colour[1] / 255, colour[2] / 255, 1.0


def around(order: list[int], bikes: Sequence[int], rows: int) -> list[int]:
    """As much of the order as fits: the leader, `bikes`, and those nearest to them."""
    if len(order) <= rows:
        return list(order)
    places = [order.index(bike) for bike in bikes]
    by_interest = sorted(
        range(len(order)), key=lambda at: min(abs(at - each) for each in places) if at else 0
    )
    return [order[at] for at in sorted(by_interest[:rows])]


def points(score: float) -> str:
    return f"{round(score, 1):,.10g}"
