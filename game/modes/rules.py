"""`data/modes.toml` explains each figure."""

from dataclasses import dataclass
from typing import Literal

from components.controls import Action
from components.modes import Remark
from components.specs import Positive, Span
from game.base import tuning


@dataclass(frozen=True, slots=True)
class AttractRules:
    track: str
    riders: int
    shot_s: float
    cameras: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class RoadTestRules:
    track: str
    laps: int
    riders: int


@dataclass(frozen=True, slots=True)
class CupRules:
    name: str
    tracks: tuple[str, ...]
    laps: int
    points: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class MedalRule:
    difficulty: str
    allowance: float


@dataclass(frozen=True, slots=True)
class LessonStep:
    title: str
    advice: str
    actions: tuple[Action, ...]
    goals: dict[str, float]
    partner: Literal["leads", "takes kicks", "swings", "takes swings", "takes both"] = "leads"

    @property
    def is_fight(self) -> bool:
        return self.partner != "leads"


@dataclass(frozen=True, slots=True)
class PartnerRules:
    name: str
    weapon: str
    bike: str
    lead_m: float
    lead_aside_m: float
    nearest_m: float
    crossing_gap_m: float
    alongside_m: float
    adrift_s: float
    usual_over_s: Positive
    heeds_swerves_m: Span
    foresight_s: float
    closing_per_s: float
    closing_mps2: float
    most_closing_mps: float
    settle_ticks: int
    swing_every_ticks: int


@dataclass(frozen=True, slots=True)
class LessonRules:
    track: str
    least_input: float
    praise_s: float
    remark_s: float
    least_mps: float
    cruise_mps: Span
    out_of_sight_m: float
    partner: PartnerRules
    remarks: dict[Remark, str]
    steps: tuple[LessonStep, ...]


@dataclass(frozen=True, slots=True)
class ModeRules:
    lap_choices: tuple[int, ...]
    rider_choices: tuple[int, ...]
    sectors: int
    ghost_every_ticks: int
    ghost_opacity: float
    ghost_fade_m: Span
    results_after_s: float
    last_lap_shows_s: float
    tips: tuple[str, ...]
    attract: AttractRules
    road_test: RoadTestRules
    cup: CupRules
    medals: dict[str, MedalRule]
    lesson: LessonRules


def mode_rules() -> ModeRules:
    return tuning.load("modes", ModeRules)
