"""Rivals: who they are, the route that they know, and what they have decided."""

from dataclasses import dataclass

from components.clock import LONG_AGO
from components.specs import Span


@dataclass(frozen=True, slots=True)
class Difficulty:
    pace: float
    straight_pace: float
    brake_early_s: float
    spread: float


@dataclass(frozen=True, slots=True)
class Personality:
    name: str
    pace: float = 0.0


@dataclass(frozen=True, slots=True)
class LineRules:
    edge_margin_m: float
    barrier_margin_m: float
    spacing_m: float
    max_flight_drift_m: float


@dataclass(frozen=True, slots=True)
class RidingRules:
    aim_s: float
    aim_m: Span
    speed_response_s: float
    lane_pace: float
    to_lane_s: float
    to_line_s: float
    boost_above: float
    boost_headroom_mps: float
    boost_max_turn: float
    cool_down_mps: float


@dataclass(frozen=True, slots=True)
class TrafficRules:
    width_m: float
    length_m: float
    lane_step_m: float
    horizon_s: float
    follow_s: float
    follow_mps2: float
    commit_ticks: int
    off_line_cost: float
    change_cost: float


@dataclass(frozen=True, slots=True)
class RivalRules:
    """`data/rivals.toml` explains each figure."""

    form: float
    line: LineRules
    riding: RidingRules
    traffic: TrafficRules
    difficulties: dict[str, Difficulty]
    player: Personality
    reserve: Personality
    roster: tuple[Personality, ...]


@dataclass(frozen=True, slots=True)
class Route:
    """The racing line, and the speeds that one kind of bike can carry. An entry for each station."""

    offset_m: list[float]
    angle_rad: list[float]  # of the line to the road, right positive
    curvature: list[float]
    limits_m: list[tuple[float, float]]  # the furthest left and right that a rival aims
    line_mps: list[float]
    lane_mps: list[tuple[float, float, float]]  # holding the left limit, the middle, or the right limit
    grip_mps2: float  # what the speeds assume


@dataclass(slots=True)
class Rival:
    personality: Personality
    difficulty: Difficulty
    pace: float  # the share of the route's bend speeds that it dares today
    straight_pace: float  # and of the limiter
    in_lane: bool = True  # holding `lane_m` rather than following the racing line
    lane_m: float = 0.0
    lane_share: float = 1.0  # eases between the line (0) and the lane (1)
    committed_until_tick: int = LONG_AGO
    target_mps: float = 0.0  # what the route allows
    follow_mps: float | None = None  # what the traffic allows
