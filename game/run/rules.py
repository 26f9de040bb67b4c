"""`data/run.toml` explains each figure."""

from dataclasses import dataclass

from components.specs import Span
from game.base import tuning


@dataclass(frozen=True, slots=True)
class Step:
    difficulty: str
    pay: int
    fall_damage: float
    count: int = 0
    clock: float = 0.0
    bosses: tuple[str, ...] = ()
    boss_skill: int = 0


@dataclass(frozen=True, slots=True)
class ObjectiveRules:
    title: str
    text: str
    rivals: int
    mods: tuple[str, ...]
    risks: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Perk:
    title: str
    price: int
    text: str
    amount: float = 0.0


@dataclass(frozen=True, slots=True)
class RunRules:
    length_km: Span
    rain_share: float
    times: tuple[str, ...]
    failure_damage: float
    patched_damage: float
    takedown_cash: int
    start_cash: int
    fine: int
    lawyer_price: int
    arrest_at: int
    repair_share: float
    repair_price: int
    weapon_prices: dict[str, int]
    perks_offered: int
    stage_score: int
    takedown_score: int
    win_score: int
    risk_pay: float
    clock_pace: float
    wet_clock: float
    steps: tuple[Step, ...]
    objectives: dict[str, ObjectiveRules]
    perks: dict[str, Perk]


def run_rules() -> RunRules:
    return tuning.load("run", RunRules)
