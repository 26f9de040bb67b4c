"""A cup's points, from the finishing order of its rounds."""

from collections.abc import Sequence
from typing import NamedTuple

from components.rival_rules import RivalRules
from game.base import tuning
from game.race.results import Order, player_key


class CupStanding(NamedTuple):
    key: str
    places: tuple[int | None, ...]  # in each round so far
    points: int


def livery_of(key: str) -> int:
    names = [each.name for each in tuning.load("rivals", RivalRules).roster]
    return names.index(key) + 1 if key in names else 0


def standings(rounds: Sequence[Order], points: Sequence[int], players: int = 1) -> list[CupStanding]:
    """A tie goes to the better results, and then to the latest round."""
    seats = [player_key(seat) for seat in range(players)]
    if not rounds:
        rivals = [each.name for each in tuning.load("rivals", RivalRules).roster]
        return [CupStanding(key, (), 0) for key in [*rivals[: len(points) - players], *seats]]
    entrants = []
    for key in dict.fromkeys(key for order in (*rounds, seats) for key in order):
        places = tuple(order.index(key) + 1 if key in order else None for order in rounds)
        total = sum(points[place - 1] for place in places if place and place <= len(points))
        entrants.append(CupStanding(key, places, total))

    def rank(entrant: CupStanding) -> tuple[int, list[int], int]:
        places = [place or len(entrants) + 1 for place in entrant.places]
        return -entrant.points, sorted(places), places[-1]

    return sorted(entrants, key=rank)
