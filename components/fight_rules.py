"""The fight's figures. `data/fight.toml` explains each."""

from dataclasses import dataclass

from components.roles import Role, component
from components.specs import Positive, Span


@dataclass(frozen=True, slots=True)
class StrikeRule:
    windup_ticks: int
    active_ticks: int
    recovery_ticks: int
    across_m: Span
    along_m: float
    push_mps: float
    stability_cost: float
    bruise: float
    grace_ticks: int
    stagger_ticks: int
    scrub_per_s: float


@dataclass(frozen=True, slots=True)
class GuardRules:
    parry_ticks: int
    rest_ticks: int
    throttle: float
    kicked_share: float
    broken_ticks: int


@dataclass(frozen=True, slots=True)
class ParryRules:
    stability_cost: float
    reel_ticks: int
    stagger_ticks: int
    scrub_per_s: float


@dataclass(frozen=True, slots=True)
class ShoveRules:
    slip_mps2: float
    grip: float
    slam_mps: float
    slam_cost: float


@dataclass(frozen=True, slots=True)
class BruiseRules:
    most: float
    fade_per_s: float
    healed_by_hit: float


@dataclass(frozen=True, slots=True)
class LaidRules:
    every_m: Positive
    most_pairs: Positive
    outer_share: float
    again_ticks: int


@dataclass(frozen=True, slots=True)
class RewardRules:
    hit_s: float
    parry_s: float
    takedown_s: float
    most_s: Positive
    extra_drive: float


@dataclass(frozen=True, slots=True)
class ClosingRules:
    min_speed_mps: float
    nearly_m: float
    steer_per_m: float
    most_steer: float
    pedal_per_m: float
    most_brake: float
    overridden_above: float


@component(Role.SETTINGS, frozen=True)
class FightRules:
    vertical_m: float
    min_alignment: float
    missed_throttle: float
    winded_ticks: int
    pick_up_m: float
    online_windup_ticks: int
    strikes: dict[str, StrikeRule]
    guard: GuardRules
    parry: ParryRules
    shove: ShoveRules
    bruises: BruiseRules
    laid: LaidRules
    rewards: RewardRules
    closing: ClosingRules
