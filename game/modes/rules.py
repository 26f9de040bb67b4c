"""`data/modes.toml` explains each figure."""

from dataclasses import dataclass

from components.controls import Action
from components.specs import Span
from game.base import tuning


@dataclass(frozen=True, slots=True)
class AttractRules:
    track: str
    riders: int
    shot_s: float
    cameras: tuple[str, ...]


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


@dataclass(frozen=True, slots=True)
class LessonRules:
    track: str
    partner_mps: float
    partner_waits_m: float
    partner_crawls_mps: float
    partner_brakes_over_mps: float
    partner_brake: float
    least_input: float
    praise_s: float
    miss_counts: float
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
    cup: CupRules
    medals: dict[str, MedalRule]
    lesson: LessonRules


def mode_rules() -> ModeRules:
    return tuning.load("modes", ModeRules)
