"""`data/career.toml` explains each figure."""

from dataclasses import dataclass
from typing import Literal

from components.weather import DRY, USUAL
from game.base import tuning

METALS = ("gold", "silver", "bronze")


@dataclass(frozen=True, slots=True)
class CareerEvent:
    """An event on the career's calendar."""

    id: str
    name: str
    kind: Literal["race", "cup", "trial", "stage", "elimination", "duel", "brawl"]
    tracks: tuple[str, ...]
    purse: int
    reverse: bool = False
    laps: int = 2
    difficulty: str = "normal"
    rival: str = ""
    medal_times_s: tuple[float, ...] = ()
    riders: int = 8
    handicap_m: float = 0.0
    takedowns: int = 0
    weather: str = DRY
    time: str = USUAL
    police: bool = False
    story: str = ""

    @property
    def field(self) -> int:
        return {"trial": 1, "duel": 2}.get(self.kind, self.riders)


@dataclass(frozen=True, slots=True)
class Tier:
    name: str
    bike_class: str
    medals_to_open: int
    most_upgrades: int
    rival_upgrades: int
    rival_bikes: tuple[str, ...]
    events: tuple[CareerEvent, ...]


@dataclass(frozen=True, slots=True)
class GrudgeRules:
    hit: int
    takedown: int
    fades: int
    most: int
    hunts_at: int
    most_hunters: int
    words: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class CareerRules:
    purse_shares: tuple[float, ...]
    takedown_share: float
    liveries: tuple[int, ...]
    former_liveries: tuple[int, ...]
    upgrade_prices: tuple[int, ...]
    bike_prices: dict[str, int]
    grudges: GrudgeRules
    tiers: tuple[Tier, ...]


def career_rules() -> CareerRules:
    return tuning.load("career", CareerRules)


def find_event(event_id: str) -> tuple[Tier, CareerEvent]:
    return {each.id: (tier, each) for tier in career_rules().tiers for each in tier.events}[event_id]
