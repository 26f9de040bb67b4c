"""Everything that decides a race, apart from its mode and its riders' commands."""

from dataclasses import dataclass, fields

from components.bike import Bike
from components.rival import Route
from components.rival_rules import RivalRules
from components.track import Track
from components.weather import DRY, USUAL, WEATHERS, Conditions
from game.base import tuning
from game.base.limits import MAX_LAPS, MAX_RIDERS
from game.race.bikes import bike_of, route_for


@dataclass(frozen=True)
class RaceSetup:
    """Starting the same setup again gives the same race."""

    track: Track
    laps: int = 2
    riders: int = 8
    difficulty: str = "normal"
    handling: str = "arcade"
    seed: int = 0
    combat: bool = True
    boost: bool = True
    players: int = 0  # how many of the riders, from the back of the grid, are people
    autopilot: bool = False
    brake_assist: bool = True
    closing_assist: bool = True
    mods: tuple[str, ...] = ()  # names or paths, in the order in which they run
    bike_name: str = "stock"
    player_names: tuple[str, ...] = ()  # by seat; the rest are "You"
    player_liveries: tuple[int, ...] = ()  # by seat
    rival_bikes: tuple[str, ...] = ()  # dealt out down the roster. Without any, they ride the players' bike
    first_rival: str = ""  # who is in the race however few there are
    grudges: tuple[str, ...] = ()  # rivals who start the race looking for the first player
    resume: tuple[int, float] | None = None  # the gate to start from, and the time already ridden
    weather: str = DRY
    time: str = USUAL
    handicap_m: float = 0.0  # rivals start strung out over this much road, ahead of the players
    player_bikes: tuple[str, ...] = ()  # by seat; the rest ride `bike_name`
    is_online: bool = False

    @property
    def bike(self) -> Bike:
        return bike_of(self.bike_name, self.handling)

    @property
    def route(self) -> Route:
        return route_for(self.track, self.bike)

    @property
    def conditions(self) -> Conditions:
        return Conditions(self.weather, self.time)

    def rivals_bike(self, number: int) -> str:
        return self.rival_bikes[number % len(self.rival_bikes)] if self.rival_bikes else self.bike_name


# A replay keeps these as they are. The track and the mods have records of their own.
RECORDED_FIELDS = [each.name for each in fields(RaceSetup) if each.name not in ("track", "mods")]


def check_setup(setup: RaceSetup) -> None:
    """For one that has come from a program, with no menu or flags to keep it in bounds."""
    choices = {
        "difficulty": list(tuning.load("rivals", RivalRules).difficulties),
        "handling": tuning.names("handling"),
        "weather": list(WEATHERS),
    }
    for name, allowed in choices.items():
        if getattr(setup, name) not in allowed:
            raise ValueError(f"{name} must be one of {', '.join(allowed)}, not {getattr(setup, name)!r}")
    if not (
        0 <= setup.players <= setup.riders <= MAX_RIDERS and setup.riders and 1 <= setup.laps <= MAX_LAPS
    ):
        raise ValueError(f"a race has 1 to {MAX_RIDERS} riders, and 1 to {MAX_LAPS} laps")
