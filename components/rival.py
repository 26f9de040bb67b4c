"""A rival: the route that it knows, and what it has decided."""

from enum import StrEnum

from components.clock import LONG_AGO
from components.combat import KICK, Side
from components.command import Command
from components.rival_rules import Difficulty, Personality
from components.roles import Role, component


@component(Role.SETTINGS, frozen=True)
class Route:
    """The racing line, and the speeds that one kind of bike can carry. An entry for each station."""

    offset_m: list[float]
    angle_rad: list[float]  # of the line to the road, right positive
    curvature: list[float]
    limits_m: list[tuple[float, float]]  # the furthest left and right that a rival aims
    line_mps: list[float]
    lane_mps: list[tuple[float, float, float]]  # holding the left limit, the middle, or the right limit
    to_jump_m: list[float]  # to the nearest crest that can throw a bike, ahead or behind
    grip_mps2: float  # what the speeds assume
    bend_share: float  # of a lap's time, which slows with the root of the grip
    surface_grip: list[float]  # the share of that which dirt or ice leaves


class Goal(StrEnum):
    RACE = "race"
    PASS = "pass"
    FIGHT = "fight"
    FLEE = "flee"
    PIT = "pit"
    OBEY = "obey"  # a mod's brain
    PULL_OVER = "pull over"


@component(Role.STATE)
class Rival:
    personality: Personality
    difficulty: Difficulty
    pace: float  # the share of the route's bend speeds that it dares today
    straight_pace: float  # and of the limiter
    # Why.
    goal: Goal = Goal.RACE  # only `choose_goals` writes it
    goal_mps: float | None = None  # set once the goal has taken charge of the lane and the speed
    pit_bay: int | None = None  # the one that it is making for
    lane_is_blocked: bool = False  # in a fight, by a prop
    # Where.
    in_lane: bool = True  # holding `lane_m` rather than following the racing line
    lane_m: float = 0.0
    lane_drift_mps: float = 0.0  # how fast the lane itself moves across the road, in a fight
    lane_share: float = 1.0  # eases between the line (0) and the lane (1)
    committed_until_tick: int = LONG_AGO
    # How fast.
    easing: float = 0.0  # taken off both paces while it waits for someone
    target_mps: float = 0.0  # what the route allows
    most_mps: float | None = None  # what a mod's brain allows
    follow_mps: float | None = None  # what the traffic allows
    overcook_until_tick: int = LONG_AGO
    governor_until_tick: int = LONG_AGO
    traffic_brake: float = 0.0
    traffic_until_tick: int = LONG_AGO


@component(Role.STATE)
class Intent:
    """Where a brain wants to ride. The rival steers there, and still slows for bends and traffic."""

    lane_m: float | None = None  # right of the centre line; None leaves the lane to the rival
    speed_mps: float | None = None  # at most; None is as fast as it dares
    boost: bool = False
    kick_left: bool = False
    kick_right: bool = False
    swing: bool = False
    actions: tuple[str, ...] = ()


@component(Role.STATE)
class Orders:
    """On a rival that a mod's brain is riding. They lapse unless they are renewed."""

    decision: Intent | Command
    until_tick: int


@component(Role.STATE)
class Temper:
    """A rival's part in the fighting."""

    victim: int | None = None  # set during an approach
    kick_side: Side = Side.RIGHT  # the side that it means to strike on
    move: str = KICK  # and with what
    has_closed_in: bool = False  # on anyone, in this race
    give_up_tick: int = LONG_AGO
    strikes_left: int = 0
    striking_at: int | None = None  # from deciding to strike until the strike can no longer hit
    rest_until_tick: int = LONG_AGO
    retry_tick: int = LONG_AGO
    mark: int | None = None  # who it is working its way towards
    mark_until_tick: int = LONG_AGO
    given_up_s: float = 0.0  # by waiting, in this race
    avenged: int | None = None
    grudge: int | None = None
    grudge_until_tick: int = LONG_AGO


@component(Role.STATE)
class Defence:
    """What a rival will do about what it has seen, once it has had time to react."""

    from_tick: int = LONG_AGO
    until_tick: int = LONG_AGO
    running_to: Side | None = None  # or else it guards
