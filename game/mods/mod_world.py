"""The world as one mod sees it: the same entities, with its mistakes caught at the line that makes them."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import is_dataclass
from typing import Any, NoReturn, TypeVar

from components.art import Part
from components.events import RIDER_FIELDS
from components.props import Attached, Hitbox, Look, Noise, Origin, Prop
from components.race import Rider
from components.roles import is_built_in, is_view_only
from game.mods.failures import ModError
from game.mods.guard import WRITABLE, WriteGuard, check_names, settle_all
from game.mods.kinds import check_record
from systems.values import is_frozen
from systems.world import World

T = TypeVar("T")

SPAWNABLE = (Prop, Hitbox, Look, Attached, Noise)
MOST_ENTITIES = 5000
GAMES_OWN = frozenset(("tick", "blend", "next_entity", "shape", "kinds", "system_seconds", "system_total_s"))


class ModWorld(World):
    # Any attribute that is not listed here goes into the real world's `__dict__`, and every mod shares it.
    __slots__ = ("events_asked", "events_seen", "guard", "mod", "real", "started_with")

    def __init__(self, real: World, mod: str) -> None:
        self.__dict__ = real.__dict__  # so that both are the one world
        self.real, self.mod, self.guard = real, mod, WriteGuard(real)
        self.started_with: int | None = None  # how many entities it has spawned, while its start hooks run
        # Kinds of event, for `mod check`.
        self.events_asked: set[type] = set()
        self.events_seen: set[type] = set()

    def get(self, entity: int, kind: type[T]) -> T:
        component = self.find(entity, kind)
        if component is None:
            gone = "" if self.real.components(entity) else ": there is no such entity"
            raise ModError(f"entity {entity!r:.40} has no {kind.__name__}{gone}")
        return component

    def find(self, entity: int, kind: type[T]) -> T | None:
        if kind not in self.guard.seen:
            self.guard.note(kind)
        return self.real.find(entity, kind)

    def single(self, kind: type[T]) -> T:
        if kind not in self.guard.seen:
            self.guard.note(kind)
        return self.real.single(kind)

    def query(self, *kinds: type) -> Sequence[Any]:
        for kind in kinds:
            if kind not in self.guard.seen:
                self.guard.note(kind)
        return list(self.real.query(*kinds))  # a copy, which the mod may sort

    def components(self, entity: int) -> tuple[object, ...]:
        """The mods' own, and those that `game.api` offers."""
        kinds = map(type, self.real.components(entity))
        return tuple(self.get(entity, kind) for kind in kinds if kind in WRITABLE or not is_built_in(kind))

    def entities(self) -> Iterator[tuple[int, tuple[object, ...]]]:
        return iter([(entity, self.components(entity)) for entity, _ in self.real.entities()])

    def _refuse(self, *_: object) -> NoReturn:
        raise ModError("that is for the game's own use. The manual lists what a mod can ask of the world")

    spawn_as = swap_events = all_events = _refuse  # type: ignore[assignment]

    def __setattr__(self, name: str, value: object) -> None:
        if name in GAMES_OWN:
            raise ModError(f"world.{name} is the game's to write, and a mod's to read")
        super().__setattr__(name, value)

    def spawn(self, *components: object) -> int:
        self._admit(components, None)
        kinds = {type(component) for component in components}
        if Prop not in kinds and (Hitbox in kinds or (kinds & {Look, Noise} and Attached not in kinds)):
            raise ModError(
                "a Hitbox or a Look needs a Prop, to say where it is. A Look may be Attached instead"
            )
        if len(self.real.query(Origin)) >= MOST_ENTITIES:
            raise ModError(f"more than the limit of {MOST_ENTITIES} entities. Despawn what is done with")
        for_view = bool(components) and all(map(is_view_only, components))
        self.guard.changed |= not for_view
        entity = self.real.spawn(*components, Origin(self.mod, self.started_with, view_only=for_view))
        if self.started_with is not None:
            self.started_with += 1
        return entity

    def despawn(self, entity: int) -> None:
        if parts := self.real.components(entity):
            if self.real.find(entity, Origin) is None:
                raise ModError(
                    "a mod can despawn only what a mod has spawned. For a rider, use remove_rider()"
                )
            self.guard.changed |= not all(map(is_view_only, parts))
            self.real.despawn(entity)

    def add(self, entity: int, *components: object) -> None:
        if not self.real.components(entity):
            raise ModError(f"there is no entity {entity!r:.40} to add to. spawn() makes one")
        self._admit(components, entity)
        self.guard.changed |= not all(map(is_view_only, components))
        self.real.add(entity, *components)

    def remove(self, entity: int, *kinds: type) -> None:
        for kind in kinds:
            if (component := self.find(entity, kind)) is None:
                continue
            if is_built_in(kind) and (kind is Origin or self.real.find(entity, Origin) is None):
                raise ModError(f"the game needs its {kind.__name__} on entity {entity}")
            self.guard.changed |= not is_view_only(component)
            self.real.remove(entity, kind)

    def send(self, event: object) -> None:
        _check_instance(event, "an event")
        if is_built_in(type(event)):
            check_record(event)
            for name in (*RIDER_FIELDS, "body"):
                if getattr(event, name, None) is not None:
                    self.get(getattr(event, name), Rider)
        self.real.send(event)

    def events(self, kind: type[T]) -> Sequence[T]:
        self.events_asked.add(kind)
        if sent := self.real.events(kind):
            self.events_seen.add(kind)
        return sent

    def _admit(self, components: Sequence[object], entity: int | None) -> None:
        for component in components:
            _check_instance(component, "a component")
            kind = type(component)
            if not (is_built_in(kind) or isinstance(component, Part)):
                continue
            if entity is None or self.real.find(entity, Origin) is not None:
                if kind not in SPAWNABLE:
                    raise ModError(f"a mod's entity cannot have a {kind.__name__}. Use Prop, Hitbox and Look")
            elif kind in WRITABLE:
                raise ModError(f"a {kind.__name__} cannot be added to the game's own entities")
            settle_all(component)
            check_names(self.real, component)
            if not is_frozen(kind):
                self.guard.remember(component)


def _check_instance(value: object, what: str) -> None:
    if isinstance(value, type):
        raise ModError(f"{what} is an instance: write {value.__name__}() rather than {value.__name__}")
    if not is_dataclass(value):
        raise ModError(f"{what} must be a @dataclass, and {type(value).__name__} is not")


@contextmanager
def acting_on(world: World, *bikes: int | None) -> Iterator[World]:
    """For the game's own code, acting on riders for a mod: it may write what the mod may not."""
    for bike in bikes:
        if bike is not None:
            world.get(bike, Rider)  # which fails for anything else
    if not isinstance(world, ModWorld):
        yield world
        return
    seen = set(world.guard.seen)
    world.guard.check()
    yield world.real
    world.guard.changed = True
    for kind in seen:  # the mod may still hold any of these
        world.guard.note(kind)
