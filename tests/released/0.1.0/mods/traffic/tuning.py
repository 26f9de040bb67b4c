"""The layout of traffic.toml, which explains each figure."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Kind:
    model: str
    share: float
    pace: float
    width_m: float
    height_m: float
    length_m: float


@dataclass(frozen=True, slots=True)
class Flow:
    hidden_m: float
    ahead_m: float
    with_spacing_m: float
    against_spacing_m: float
    follower_chance: float
    follower_gap_m: tuple[float, float]
    most_vehicles: int


@dataclass(frozen=True, slots=True)
class Lanes:
    least_width_m: float
    most_a_side: int
    room_m: float
    edge_m: float
    wander_m: float


@dataclass(frozen=True, slots=True)
class Driving:
    cruise_mps: tuple[float, float]
    cornering_mps2: float
    accelerating_mps2: float
    braking_mps2: float
    emergency_mps2: float
    headway_s: float
    standing_gap_m: float
    rider_gap_m: float
    slow_rider_mps: float
    parking_m: float


@dataclass(frozen=True, slots=True)
class NearMiss:
    within_m: float
    passing_mps: float
    boost: float
    chain_s: float


@dataclass(frozen=True, slots=True)
class Tuning:
    kinds: tuple[Kind, ...]
    paints: tuple[tuple[int, int, int], ...]
    flow: Flow
    lanes: Lanes
    driving: Driving
    near_miss: NearMiss
