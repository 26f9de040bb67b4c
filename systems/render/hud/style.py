"""How the HUD and the menus write things."""

from components.race import Rider
from components.view import Ink, ViewRules
from systems.world import World

MARGIN = 28


def clock(seconds: float, digits: int = 2) -> str:
    minutes, rest = divmod(round(seconds, digits), 60)
    return f"{minutes:.0f}:{rest:0{digits + 3}.{digits}f}"


def ordinal_suffix(place: int) -> str:
    return "TH" if 11 <= place % 100 <= 13 else {1: "ST", 2: "ND", 3: "RD"}.get(place % 10, "TH")


def livery_inks(world: World, bike: int) -> tuple[Ink, Ink]:
    liveries = world.single(ViewRules).liveries
    livery = liveries[world.get(bike, Rider).livery % len(liveries)]
    main, trim = (
        (red / 255, green / 255, blue / 255, 1.0) for red, green, blue in (livery.main, livery.trim)
    )
    return main, trim


def around(order: list[int], bike: int, rows: int) -> list[int]:
    """As much of the order as fits: the leader, and the stretch that holds `bike`."""
    first = min(max(order.index(bike) - rows // 2, 1), max(len(order) - rows + 1, 1))
    return order[:1] + order[first : first + rows - 1]
