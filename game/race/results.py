"""How a race stands, as data."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from components.bike import Bike
from components.combat import Fall, Falls
from components.controls import Player
from components.modes import Contest, Lap
from components.race import Outcome, Progress, Race, Rider, Standings, Tally
from components.rules import Rules
from components.specs import BikeSpec
from systems.rules.standings import sort_key
from systems.world import World

Order = tuple[str, ...]  # riders' keys, the winner's first


@dataclass(frozen=True, slots=True)
class Placing:
    bike: int
    key: str
    name: str
    livery: int
    spec: BikeSpec
    is_player: bool
    place: int
    racing: bool
    time_s: float | None
    best_lap_s: float | None
    tally: Tally
    falls: tuple[Fall, ...]
    points: int | None
    score: float | None  # these two are a mod's mode's
    cells: tuple[float | str, ...]


@dataclass(frozen=True, slots=True)
class Result:
    placings: tuple[Placing, ...]
    laps: tuple[Lap, ...] = ()  # the player's, where they were timed by sector
    resumed: bool = False
    columns: tuple[str, ...] = ()  # the titles of the placings' cells

    @property
    def order(self) -> Order:
        return tuple(each.key for each in self.placings)


def player_key(seat: int) -> str:
    """Rivals go by name. A player may change theirs in mid-cup, or share one with a rival."""
    return f"player {seat + 1}"


def result_of(world: World, points: Sequence[int] = ()) -> Result:
    contest = next((each for _, each in world.query(Contest)), Contest({}))

    def placing(place: int, bike: int) -> Placing:
        rider, progress, player = world.get(bike, Rider), world.get(bike, Progress), world.find(bike, Player)
        key = rider.name if player is None else player_key(player.seat)
        who = bike, key, rider.name, rider.livery, world.get(bike, Bike).spec, player is not None
        times_s = progress.finish_time_s, min(progress.lap_times_s, default=None)
        scored = sum(points[place - 1 : place]) if points else None
        deeds = replace(world.get(bike, Tally)), tuple(world.get(bike, Falls).each)
        return Placing(
            *who,
            place,
            progress.racing,
            *times_s,
            *deeds,
            scored,
            progress.score,
            contest.cells.get(bike, ()),
        )

    # The standings themselves may be a few ticks old.
    order = sorted(world.single(Standings).order, key=lambda bike: sort_key(world.get(bike, Progress)))
    placings = tuple(placing(place, bike) for place, bike in enumerate(order, 1))
    return Result(placings, resumed=world.single(Race).head_start_s > 0.0, columns=contest.columns)


def is_settled(world: World, places: int | None = None) -> bool:
    """Whether the first so many places, or all, are decided. Nobody is waited for who has stalled."""
    leaders = (world.get(bike, Progress) for bike in world.single(Standings).order[:places])
    since_tick = world.tick - world.single(Rules).race.stalled_ticks
    coming = any(each.racing and each.last_gate_tick > since_tick for each in leaders)
    return not coming or world.single(Race).outcome is Outcome.TIMEOUT
