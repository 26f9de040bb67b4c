"""A bike's settings, apart from its state. `data/bikes` and `data/handling` explain each figure.

Replays keep these records, so a new field needs a default: the figure that older races were run with.
"""

from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta

Span = tuple[float, float]  # a factor rises linearly from 0 at the first value to 1 at the second
Positive = Annotated[float, Meta(gt=0.0)]  # the simulation divides by it, so a file may not make it zero


@dataclass(frozen=True, slots=True)
class SuspensionSpec:
    ride_height_m: float
    axle_offset_m: float
    probe_radius_m: float
    travel_m: float
    spring_per_s2: float
    damper_per_s: float
    max_push_mps2: float
    forgive_gap_m: float
    forgive_ticks: int
    forgive_opening_mps: float


@dataclass(frozen=True, slots=True)
class SteeringSpec:
    response_s: Positive
    tightest_radius_m: Positive
    paddle_mps: float
    slip_removal_per_s: float
    fade_slip_ratio: Span
    align_per_s: float
    air_level_per_s: float
    max_lean_deg: float


@dataclass(frozen=True, slots=True)
class SlideSpec:
    min_speed_mps: float
    loosen_s: Positive
    regrip_s: Positive
    extra_yaw: float
    side_grip_loss: float
    extra_slip_ratio: float


@dataclass(frozen=True, slots=True)
class EngineSpec:
    limiter_mps: Positive
    rolling_mps2: float
    drag_per_m: float
    reverse_mps: Positive
    reverse_mps2: float
    gear_top_mps: tuple[Positive, ...]
    downshift_share: float
    idle_rpm: float
    redline_rpm: float


@dataclass(frozen=True, slots=True)
class BoostSpec:
    limiter_mps: Positive
    extra_drive: float
    drain_per_s: float
    refill_per_s: float
    min_speed_mps: float
    min_throttle: float


@dataclass(frozen=True, slots=True)
class BrakeSpec:
    rear_mps2: float
    max_speed_share_per_tick: float
    wins_above: float
    fresh_press: Span
    stopped_mps: float
    fail_safe: float
    heat_per_j_per_kg: float
    cooling_per_s: float
    fade_above: float
    faded_power: float
    boost_s_per_j_per_kg: float = 0.0


@dataclass(frozen=True, slots=True)
class TyreSpec:
    free_slip_mps: float
    braking_as_slip: float
    heat_per_m: float
    wear_per_m: float
    cooling_per_s: float
    overheat: Span
    heat_grip_loss: float
    wear_grip_loss: float
    wear_per_loaded_m: float = 0.0
    worn: Span = (0.0, 1.0)


@dataclass(frozen=True, slots=True)
class BikeSpec:
    name: str
    blurb: str
    model: str  # whose shape and engine note it has
    mass_kg: Positive
    half_length_m: float
    radius_m: float
    power: Positive
    grip: Positive
    braking: Positive
    grip_upgrade: Positive
    brake_upgrade: Positive
    kick_felt: float
    damage_power_loss: float
    suspension: SuspensionSpec
    steering: SteeringSpec
    slide: SlideSpec
    engine: EngineSpec
    boost: BoostSpec
    brakes: BrakeSpec
    tyres: TyreSpec
    rain_felt: float = 1.0
    damage_grip_loss: float = 0.0


@dataclass(frozen=True, slots=True)
class Handling:
    engine_mps2: Positive
    grip_mps2: Positive
    brake_mps2: Positive
    traction_control: bool
    grip_spread: float = 1.0
    upgrade_spread: float = 1.0
    wet_grip_loss: float = 0.0
    tyre_wear: float = 1.0
    brake_heat: float = 1.0


@dataclass(frozen=True, slots=True)
class UpgradeRules:
    """Factors on a bike's figures, by level."""

    power: tuple[float, ...]
    top_speed: tuple[float, ...]
    grip: tuple[float, ...]
    tyre_wear: tuple[float, ...]
    braking: tuple[float, ...]
    brake_heat: tuple[float, ...]
    boost_s_per_j_per_kg: tuple[float, ...]  # not a factor, since a bike has none without the upgrade


@dataclass(frozen=True, slots=True)
class Measured:
    """What a bike did on the test track."""

    top_mps: float
    to_100_s: float  # km/h
    turn_mps2: float
    from_100_m: float
    shoved_m: float


@dataclass(frozen=True, slots=True)
class Measurements:
    runs: dict[str, dict[str, Measured]]  # by handling mode, then by the bike's name with its upgrades
