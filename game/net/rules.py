"""`data/online.toml` explains each figure."""

from dataclasses import dataclass

from game.base import tuning


@dataclass(frozen=True, slots=True)
class Waits:
    answer_s: float
    host_silence_s: float
    player_silence_s: float
    away_ticks: int
    seat_kept_s: float
    loading_s: float
    starting_s: float
    stragglers_s: float
    cool_down_s: float
    between_races_s: float


@dataclass(frozen=True, slots=True)
class Prediction:
    neighbours: int
    near_m: float
    sure_m: float
    spare_ticks: int
    most_ahead_ticks: int
    blend_s: float
    snap_m: float


@dataclass(frozen=True, slots=True)
class OnlineRules:
    state_bytes: int
    taunts: tuple[str, ...]
    waits: Waits
    prediction: Prediction


def online_rules() -> OnlineRules:
    return tuning.load("online", OnlineRules)
