"""The police's components."""

from dataclasses import dataclass

from game.api import Road, RoadPosition, World


@dataclass(slots=True)
class Station:
    """One to a race."""

    next_call_s: float = 0.0


@dataclass(slots=True)
class Heat:
    """On every racer."""

    value: float = 0.0
    is_reported: bool = False  # so it never cools
    stopped_s: float = 0.0


@dataclass(slots=True)
class Held:
    """On a rider who has been busted."""

    left_s: float


@dataclass(slots=True)
class Officer:
    quarry: int | None  # None once it has given up
    lamp: int
    is_chasing: bool = False  # rather than lying in wait


def lead_m(world: World, bike: int, other: int) -> float:
    """How far the first is ahead of the second."""
    return Road(world).gap(
        world.get(other, RoadPosition).distance_m, world.get(bike, RoadPosition).distance_m
    )
