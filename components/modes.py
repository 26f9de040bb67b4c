"""What the modes keep track of during a race. Each goes on the first player's bike."""

from dataclasses import dataclass, field

from components.roles import Role, component


@dataclass(frozen=True, slots=True)
class Lap:
    time_s: float
    sectors_s: tuple[float, ...]


@component(Role.STATE)
class LapTimer:
    sectors_s: tuple[float, ...] = ()  # those of this lap that are done
    laps: list[Lap] = field(default_factory=list)


@component(Role.STATE)
class Pupil:
    step: int = 0
    share: float = 0.0  # of the step that is done
    done: dict[str, float] = field(default_factory=dict)  # towards each of the step's goals
    praise_until_s: float = 0.0


@component(Role.STATE)
class Offences:
    """How much the player has added to each rival's grudge."""

    by_bike: dict[int, int] = field(default_factory=dict)
