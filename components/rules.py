"""The rules' figures. `data/rules.toml` explains each; a time there in `_s` arrives here in `_ticks`.

Replays keep these records, so a new field needs a default: the figure that older races were run with.
"""

from dataclasses import dataclass

from components.roles import Role, component
from components.specs import Positive, Span


@dataclass(frozen=True, slots=True)
class SurfaceRule:
    grip: Positive
    drive: float
    bleed_per_s: float


@dataclass(frozen=True, slots=True)
class SurfaceRules:
    blend_ticks: int
    bleed_above_mps: float
    road: SurfaceRule
    shoulder: SurfaceRule
    terrain: SurfaceRule
    platform: SurfaceRule
    dirt: SurfaceRule = SurfaceRule(1.0, 1.0, 0.0)
    slippery: SurfaceRule = SurfaceRule(1.0, 1.0, 0.0)


@dataclass(frozen=True, slots=True)
class ContactRules:
    scenery_bounce: float
    scenery_friction: float
    bike_bounce: float
    tumble_bounce: float
    tumble_friction: float
    separation_mps: float


@dataclass(frozen=True, slots=True)
class AssistRules:
    corner_cut: float
    corner_slip_ratio: Span
    traction_cut: float
    traction_speed_mps: Span
    traction_slip_ratio: Span
    traction_yaw_rps: Span
    brake_reach_m: float
    brake_max: float
    brake_lift_above: float
    brake_onset: Span
    brake_bend_allowance: float


@dataclass(frozen=True, slots=True)
class WheelspinRules:
    least_slickness: float = 1.0
    dirt_slickness: float = 0.0
    shoved_slickness: float = 0.0
    dirt_lasts_s: Positive = 1.0
    least_drive: float = 0.0
    least_turn: float = 0.0
    least_lost: float = 0.0
    least_speed_mps: float = 0.0
    build_s: Positive = 1.0
    holding_throttle: float = 0.0
    holding_speed_mps: float = 0.0
    yaw_rps: float = 0.0


@dataclass(frozen=True, slots=True)
class DraftRules:
    behind_m: Span
    half_width_m: float
    min_speed_mps: float
    build_s: Positive
    extra_drive: float
    pass_within_m: float
    pass_speed_mps: float
    pass_refill: float
    pass_cooldown_ticks: int


@dataclass(frozen=True, slots=True)
class HarmRules:
    steady_after_ticks: int
    steady_per_s: float
    bump_closing_mps: Span
    bump_max_cost: float
    bump_cooldown_ticks: int
    wall_mps: Span
    ground_mps: Span
    impact_max_cost: float
    impact_max_damage: float
    impact_cooldown_ticks: int
    blame_ticks: int
    tumble_ticks: int
    rider_mass_kg: Positive
    throw_up_mps: float
    topple_rps: float = 7.0
    slew_rps: Span = (-3.0, 3.0)


@dataclass(frozen=True, slots=True)
class SparkRules:
    hit_mps: Span
    scrape_mps: Span
    side_facing_below: float
    min_severity: float
    interval_ticks: int


@dataclass(frozen=True, slots=True)
class RaceRules:
    countdown_ticks: int
    line_m: float
    row_spacing_m: float
    grid_offset_m: float
    max_step_mps: float
    corridor_below_m: float
    corridor_above_m: float
    missed_beyond_m: float
    wrong_way_mps: float
    overtake_ticks: int
    stalled_ticks: int
    timeout_pace_mps: Positive
    pit_ticks: int
    pit_stopped_mps: float
    pit_call_m: float = 0.0
    pit_detour_s: float = 0.0
    lap_share_under_power: float = 0.0


@dataclass(frozen=True, slots=True)
class RecoveryRules:
    behind_gate_m: float
    protection_ticks: int
    step_back_m: float
    max_steps_back: int
    spot_radius_m: float
    clear_run_m: float
    far_m: float
    below_m: float
    airborne_ticks: int


@dataclass(frozen=True, slots=True)
class WatchdogRules:
    still_mps: float
    still_ticks: int
    busy_mps: Span
    busy_ticks: int
    crawl_ticks: int
    gain_m: float
    max_distance_m: float
    budget: int


@dataclass(frozen=True, slots=True)
class IncidentRules:
    before_ticks: int
    after_ticks: int
    per_race: int
    kept_files: int


@component(Role.SETTINGS, frozen=True)
class Rules:
    gravity_mps2: Positive
    surfaces: SurfaceRules
    contacts: ContactRules
    assists: AssistRules
    draft: DraftRules
    harm: HarmRules
    sparks: SparkRules
    race: RaceRules
    recovery: RecoveryRules
    watchdog: WatchdogRules
    incidents: IncidentRules
    wheelspin: WheelspinRules = WheelspinRules()
