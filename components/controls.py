"""People's controls, between the devices and the command."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Generic, TypeVar


class Action(StrEnum):
    THROTTLE = "throttle"
    BRAKE = "brake"
    LEFT = "left"
    RIGHT = "right"
    REAR_BRAKE = "rear_brake"
    BOOST = "boost"
    KICK_LEFT = "kick_left"
    KICK_RIGHT = "kick_right"
    RESET = "reset"
    CAMERA = "camera"
    LOOK_BACK = "look_back"
    PAUSE = "pause"


class MenuAction(StrEnum):
    UP = "up"
    DOWN = "down"
    ACCEPT = "accept"
    BACK = "back"


A = TypeVar("A", Action, MenuAction)


@dataclass(frozen=True, slots=True)
class Layout(Generic[A]):
    keys: dict[A, tuple[str, ...]]
    buttons: dict[A, tuple[str, ...]]


@dataclass(frozen=True, slots=True)
class Bindings:
    riding: Layout[Action]
    menu: Layout[MenuAction]


@dataclass(frozen=True, slots=True)
class Feel:
    key_half_lock_s: float
    key_full_lock_s: float
    key_centre_s: float
    stick_dead_zone: float
    trigger_dead_zone: float


@dataclass(slots=True)
class Player:
    """On a person's bike, even while a rival rides it for them."""

    seat: int = 0


@dataclass(slots=True)
class Controls:
    """Devices write this every frame, and the INPUT phase turns it into a command."""

    feel: Feel
    held: set[Action] = field(default_factory=set)
    taps: list[Action] = field(default_factory=list)  # presses that no tick has seen yet
    stick: float = 0.0
    throttle_trigger: float = 0.0
    brake_trigger: float = 0.0
    key_steer: float = 0.0
