"""What the modes keep track of during a race. Most go on the first player's bike."""

from dataclasses import dataclass, field
from enum import StrEnum

from components.combat import Side
from components.roles import Role, component


@dataclass(frozen=True, slots=True)
class Lap:
    time_s: float
    sectors_s: tuple[float, ...]


@component(Role.STATE)
class LapTimer:
    sectors_s: tuple[float, ...] = ()  # those of this lap that are done
    laps: list[Lap] = field(default_factory=list)


class Remark(StrEnum):
    """What the lesson can tell its pupil. `data/modes.toml` has the words."""

    TOO_SLOW = "too_slow"
    OFF_ROAD = "off_road"
    PARTNER_AHEAD = "partner_ahead"
    PARTNER_BEHIND = "partner_behind"
    WEAVING = "weaving"
    WRONG_SIDE = "wrong_side"
    OUT_OF_REACH = "out_of_reach"
    TOO_EARLY = "too_early"
    TOO_LATE = "too_late"
    TAPPED = "tapped"
    LET_GO = "let_go"
    STRIKING = "striking"
    HANDED_BACK = "handed_back"


@component(Role.STATE)
class Pupil:
    step: int = 0
    share: float = 0.0  # of the step that is done
    done: dict[str, float] = field(default_factory=dict)  # towards each of the step's goals
    praise_until_s: float = 0.0
    remark: Remark | None = None
    remark_until_s: float = 0.0


@component(Role.STATE)
class Partner:
    """On the lesson's other rider."""

    side: Side = Side.LEFT  # of the pupil, where it means to ride
    usual_lane_m: float = 0.0  # the pupil's, with the swerves smoothed out
    is_alongside: bool = False
    adrift_s: float = 0.0  # since it last was
    swing_tick: int = 0  # its next swing starts no sooner


@component(Role.STATE)
class Offences:
    """How much the player has added to each rival's grudge."""

    by_bike: dict[int, int] = field(default_factory=dict)


@component(Role.STATE)
class Contest:
    """With the race, in a mode that a mod has added."""

    options: dict[str, bool | int | float | str]
    columns: tuple[str, ...] = ()  # of the results
    cells: dict[int, tuple[float | str, ...]] = field(default_factory=dict)  # by bike
    is_decided: bool = False


@component(Role.STATE)
class Perks:
    """On each player in a run."""

    amounts: dict[str, float]  # by name
    uses: dict[str, int] = field(default_factory=dict)
    used_ticks: dict[str, int] = field(default_factory=dict)  # when each was last counted
    tank: tuple[float, float] = (1.0, 0.0)  # its charge and its won boost, before this tick's blows
    cash: int = 0


@component(Role.STATE)
class Objective:
    """With the race. The players work towards it together."""

    kind: str
    target: float = 0.0  # takedowns, officers or seconds
    boss: int | None = None
    escapes: int = 0
    busts: int = 0
