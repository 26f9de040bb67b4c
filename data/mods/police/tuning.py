"""The layout of police.toml, which explains each figure."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class HeatRules:
    speeding_mps: float
    speeding_per_s: float
    cooling_per_s: float
    hit: float
    takedown: float


@dataclass(frozen=True, slots=True)
class Dispatch:
    most_officers: int
    every_s: float
    hidden_m: float
    furthest_m: float
    last_m: float
    like: str
    weapon: str
    livery: int
    skill: int


@dataclass(frozen=True, slots=True)
class Chase:
    waiting_mps: float
    closing_per_s: float
    fighting_m: float
    siren_m: float
    outrun_m: float


@dataclass(frozen=True, slots=True)
class Bust:
    fallen_m: float
    stopped_m: float
    stopped_mps: float
    stopped_s: float
    held_s: float
    respite_s: float


@dataclass(frozen=True, slots=True)
class Tuning:
    heat: HeatRules
    dispatch: Dispatch
    chase: Chase
    bust: Bust
