"""How rivals ride and fight. `data/rivals.toml` explains each figure.

Replays keep a rival's `Difficulty` and `Personality`, so a new field of those needs a default.
"""

from dataclasses import dataclass

from components.combat import FIST
from components.roles import Role, component
from components.specs import Positive, Span


@dataclass(frozen=True, slots=True)
class Difficulty:
    pace: float
    straight_pace: float
    brake_early_s: float
    spread: float
    appetite: float
    reaction_s: float = 0.35
    bullies: bool = True


@dataclass(frozen=True, slots=True)
class Personality:
    name: str
    pace: float = 0.0
    straight_pace: float = 0.0
    brake_early: float = 1.0
    overcook: float = 0.0
    aggression: float = 1.0
    chain: int = 1
    style: str = "plain"
    weapon: str = FIST
    character: str = ""


@dataclass(frozen=True, slots=True)
class Style:
    kicking: float
    attention: float
    wariness_per_s: float
    sees_guards: bool
    times_parries: bool
    runs: bool


@dataclass(frozen=True, slots=True)
class LineRules:
    edge_margin_m: float
    barrier_margin_m: float
    spacing_m: float
    max_flight_drift_m: float
    usual_pace: float
    round_scenery_m: tuple[float, float]


@dataclass(frozen=True, slots=True)
class RidingRules:
    aim_s: float
    aim_m: tuple[Positive, Positive]
    speed_response_s: Positive
    most_pace: float
    lane_pace: float
    to_lane_s: Positive
    to_line_s: Positive
    least_braking: float
    boost_above: float
    boost_headroom_mps: float
    won_boost_headroom_mps: float
    fight_aim_s: float
    tow_pace: float
    boost_max_turn: float
    overcooked_pace: float
    overcook_ticks: int
    cool_down_mps: float
    off_line_m: Span = (0.8, 3.0)
    hard_stop_share: float = 0.7
    hard_stop_within_s: float = 1.6


@dataclass(frozen=True, slots=True)
class GovernorRules:
    min_speed_mps: float
    min_steer: float
    min_grip_lost: float
    min_slip_ratio: float
    cut_per_slip: float
    cut_per_steer: float
    cut_per_grip_lost: float
    max_cut: float
    noticed_wheelspin: float
    wheelspin_throttle: float
    brake_over_mps: float
    brake: float
    hold_ticks: int
    spin_slip_ratio: Span
    spin_cut: float


@dataclass(frozen=True, slots=True)
class TrafficRules:
    width_m: float
    length_m: float
    lane_step_m: float
    horizon_s: Positive
    follow_s: float
    follow_mps2: Positive
    commit_ticks: int
    off_line_cost: float
    change_cost: float
    brake_hold_ticks: int
    eagerness_mps: float = 4.0
    prop_horizon_s: Positive = 3.0
    prop_cost: float = 1.5
    prop_margin_m: float = 0.3
    crossing_mps: float = 3.5


@dataclass(frozen=True, slots=True)
class AttackRules:
    most_attacks: int
    most_approaches: int
    truce_ticks: int
    mercy_ticks: int
    approaches_per_s: float
    opportunities_per_s: float
    min_speed_mps: float
    easy_for_s: float
    gentle_grip: float
    striking_grip: float
    range_m: float
    like_speed_mps: float
    catch_within_s: float
    lost_after_s: float
    foresight_s: float
    brief_wait_s: float
    within_m: float
    crossing_mps: float
    beside_m: float
    abreast_m: Span
    clear_m: float
    edge_m: float
    room_m: float
    closing_per_s: float
    closing_mps: Span
    lifting_mps2: Positive
    dropping_back_mps2: Positive
    reach_margin_m: float
    sure_share: Positive
    give_up_ticks: int
    rest_s: Span
    players_turn_s: Span
    retry_ticks: int
    grudge_ticks: int
    grudge_chain: int
    stalks_per_s: float
    stalk_ticks: int
    stalk_within_m: float
    patience_s: float
    level_m: Positive
    waiting_pace: Span


@dataclass(frozen=True, slots=True)
class AppealRules:
    contested: float
    shaken: float
    beside_wall: float
    wall_m: float
    unarmed: float
    feared: float
    own_risk: float


@dataclass(frozen=True, slots=True)
class DefenceRules:
    slower_s: Span
    parry_early_s: Span
    hold_ticks: int
    wary_ticks: int
    wary_m: float
    alertness: float
    alert_ticks: int
    run_ticks: int
    run_aside_m: float


@dataclass(frozen=True, slots=True)
class PitRules:
    decide_m: Span
    braking: Positive


@component(Role.SETTINGS, frozen=True)
class RivalRules:
    form: float
    line: LineRules
    riding: RidingRules
    governor: GovernorRules
    traffic: TrafficRules
    attack: AttackRules
    appeal: AppealRules
    defence: DefenceRules
    pit: PitRules
    difficulties: dict[str, Difficulty]
    styles: dict[str, Style]
    player: Personality
    reserve: Personality
    roster: tuple[Personality, ...]
