"""`data/generator.toml` explains each figure."""

from dataclasses import dataclass
from typing import Literal

from components.specs import Span
from game.base import tuning


@dataclass(frozen=True, slots=True)
class Phrase:
    lead_m: Span
    bends: Span
    turn_deg: Span
    radius_m: Span
    between_m: Span = (0.0, 0.0)
    alternates: bool = False
    widens_m: float = 0.0
    carries: Literal["", "crest", "jump", "pinch", "dirt"] = ""


@dataclass(frozen=True, slots=True)
class Country:
    phrases: dict[str, float]
    width_m: Span
    climb: Span
    roll: float
    run_off_m: float
    barriers: tuple[str, ...]
    pinches: tuple[str, ...]
    first_words: tuple[str, ...]
    second_words: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class GeneratorRules:
    usual_km: dict[str, Span]
    limits_km: dict[str, Span]
    musts: tuple[tuple[str, ...], ...]
    musts_every_m: float
    short_m: float
    favoured: float
    wander_deg: float
    turning_back_deg_per_km: float
    clearance_m: float
    landmark_every_m: float
    most_bank_deg: float
    pinch_width_m: float
    phrases: dict[str, Phrase]
    themes: dict[str, Country]


def generator_rules() -> GeneratorRules:
    return tuning.load("generator", GeneratorRules)
