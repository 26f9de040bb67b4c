"""People's controls, between the devices and the command."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Annotated, Generic, TypeVar

from msgspec import Meta

from components.command import Command
from components.roles import Role, component
from components.specs import Positive

DeadZone = Annotated[float, Meta(ge=0.0, lt=1.0)]


class Action(StrEnum):
    THROTTLE = "throttle"
    BRAKE = "brake"
    LEFT = "left"
    RIGHT = "right"
    REAR_BRAKE = "rear_brake"
    BOOST = "boost"
    KICK_LEFT = "kick_left"
    KICK_RIGHT = "kick_right"
    SWING = "swing"
    GUARD = "guard"
    RESET = "reset"
    CAMERA = "camera"
    LOOK_BACK = "look_back"
    RESTART = "restart"
    PAUSE = "pause"
    INSPECTOR = "inspector"
    FULLSCREEN = "fullscreen"


class MenuAction(StrEnum):
    UP = "up"
    DOWN = "down"
    LEFT = "left"
    RIGHT = "right"
    ACCEPT = "accept"
    BACK = "back"
    PREVIOUS = "previous"
    NEXT = "next"
    ERASE = "erase"


MOD_PREFIX = "mod."  # before a mod's action, wherever it is listed with ours

A = TypeVar("A", bound=str)


@dataclass(frozen=True, slots=True)
class ModAction:
    label: str
    key: str | None = None  # those that it would like, if they are free
    button: str | None = None


@dataclass(frozen=True, slots=True)
class Layout(Generic[A]):
    keys: dict[A, tuple[str, ...]]
    buttons: dict[A, tuple[str, ...]]


@dataclass(frozen=True, slots=True)
class PadMake:
    names: tuple[str, ...]
    labels: dict[str, str]


@dataclass(frozen=True, slots=True)
class Bindings:
    """`data/bindings.toml` explains each."""

    riding: Layout[str]  # by `Action`, or by a mod's name for one
    menu: Layout[MenuAction]
    keyboard_halves: tuple[dict[str, tuple[str, ...]], ...]
    key_labels: dict[str, str]
    pad_labels: dict[str, str]
    makes: tuple[PadMake, ...]
    spare: dict[str, tuple[str, ...]]


@dataclass(slots=True)
class Presses:
    """What the player did during one frame."""

    riding: dict[int, list[str]] = field(default_factory=dict)  # by seat
    general: set[str] = field(default_factory=set)  # those that belong to no seat, such as PAUSE
    menu: list[MenuAction] = field(default_factory=list)
    # Every control, bound or not: whether it is a pad's, and its name.
    controls: list[tuple[bool, str]] = field(default_factory=list)
    devices: list[int] = field(default_factory=list)  # which one each of those is on
    text: str = ""
    composing: str = ""  # in an input method, and not yet text
    interrupted: bool = False  # they lost the window, or their pad


@dataclass(frozen=True, slots=True)
class Feel:
    key_half_lock_s: Positive
    key_full_lock_s: Positive
    key_centre_s: Positive
    stick_dead_zone: DeadZone
    trigger_dead_zone: DeadZone


@component(Role.STATE)
class Player:
    """On a person's bike, even while a rival rides it for them."""

    seat: int = 0


@component(Role.STATE)
class Controls:
    """What a bike's seat has asked for. INPUT copies it into the `Command`, which mods may change."""

    command: Command = field(default_factory=Command)
