"""The race, and each rider's part in it."""

from dataclasses import field
from enum import StrEnum

from pyglm.glm import dvec3

from components.roles import Role, component


class Outcome(StrEnum):
    FINISHED = "finished"  # every rider has finished or been eliminated
    STALLED = "stalled"
    TIMEOUT = "timeout"


@component(Role.STATE)
class Race:
    laps: int
    green_tick: int  # when the countdown ends
    combat: bool = True
    boost: bool = True
    sets_records: bool = True
    head_start_s: float = 0.0  # the time already ridden, in a resumed stage
    started: bool = False
    clock_s: float = 0.0  # at the end of the current tick
    outcome: Outcome | None = None
    handling: str = "arcade"  # these three are for riders who join it later
    difficulty: str = "normal"
    bike_name: str = "stock"


@component(Role.STATE)
class Dice:
    """A seeded stream of random numbers."""

    state: int


@component(Role.STATE)
class Rider:
    name: str
    livery: int
    grid_slot: int  # 0 is pole


@component(Role.STATE)
class Progress:
    last_position: dvec3
    last_gate_tick: int
    gates_earned: int = 0  # over the whole race; the first is the start line
    next_gate: int = 0
    to_gate_m: float = 0.0  # along the road; negative once the gate is behind
    ridden_m: float = 0.0  # from the start line, for ranking
    lap: int = 0  # 0 until the first crossing
    lap_started_s: float = 0.0
    lap_times_s: list[float] = field(default_factory=list)
    finish_time_s: float | None = None
    eliminated_s: float | None = None  # the race's clock when the rider was put out of it
    place: int = 0
    missed_gate: bool = False
    wrong_way: bool = False
    off_course: bool = False
    entered: bool = True  # a rider who is not has no place, no laps and no result
    score: float | None = None  # in a mode that ranks by one

    @property
    def active(self) -> bool:
        """Riding in earnest, in the race or not."""
        return self.finish_time_s is None and self.eliminated_s is None

    @property
    def racing(self) -> bool:
        return self.entered and self.finish_time_s is None and self.eliminated_s is None


@component(Role.STATE)
class Leaving:
    """On a rider who will be gone as the next tick begins."""


@component(Role.STATE)
class Standings:
    order: list[int] = field(default_factory=list)
    passes: dict[tuple[int, int], int] = field(default_factory=dict)  # (passer, passed): tick, until it lasts
    gate_times_s: dict[int, float] = field(default_factory=dict)  # when each gate was first earned
    gaps_s: dict[int, float] = field(default_factory=dict)  # to that time, at each rider's newest gate


@component(Role.STATE)
class PitStop:
    since_tick: int | None = None  # when the bike stopped in the box
    done: bool = False
    fresh_at_m: float = 0.0  # how far the rider had ridden when the tyres were new
    saves_s: float = 0.0  # over the rest of the race, if this lap is the one to stop on


@component(Role.STATE)
class Tally:
    top_speed_mps: float = 0.0
    off_road_s: float = 0.0
    crashes: int = 0
    recoveries: int = 0  # apart from those that follow a crash
    attacks: int = 0
    kicks_landed: int = 0
    kicks_taken: int = 0
    bumps: int = 0
    overtakes: int = 0
    takedowns: int = 0
    swings_landed: int = 0
    blocks: int = 0
    parries: int = 0
    pit_stops: int = 0
