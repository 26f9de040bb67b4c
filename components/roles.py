"""Each component is declared once, with its role. Snapshots, replays and the inspector go by that."""

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import TypeVar, dataclass_transform

T = TypeVar("T")


class Role(Enum):
    STATE = auto()  # the ticks change it, so it is copied into every snapshot, hashed and recorded
    SETTINGS = auto()  # replaced whole or not at all, so snapshots share it
    TRACK = auto()  # large, and the same from the grid to the finish, so snapshots leave it out
    VIEW = auto()  # for the eye and the ear: the simulation never reads it
    EVENT = auto()  # sent, and not attached to an entity


ROLES: dict[type, Role] = {}


@dataclass_transform(field_specifiers=(field,))
def component(role: Role, *, frozen: bool = False) -> Callable[[type[T]], type[T]]:
    """Make a class a slotted dataclass with this role."""

    def declare(plain: type[T]) -> type[T]:
        kind = dataclass(slots=True, frozen=frozen)(plain)
        ROLES[kind] = role
        return kind

    return declare


@dataclass_transform(frozen_default=True)
def event(plain: type[T]) -> type[T]:
    return component(Role.EVENT, frozen=True)(plain)


def role_of(part: object) -> Role:
    """A mod's component is state, unless it says that it is `view_only`."""
    return Role.VIEW if getattr(part, "view_only", False) else ROLES.get(type(part), Role.STATE)


def is_view_only(part: object) -> bool:
    return role_of(part) is Role.VIEW


def is_built_in(kind: type) -> bool:
    """Whether a component or an event is one of the game's, rather than a mod's."""
    return kind in ROLES
