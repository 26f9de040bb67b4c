"""The entity store, with its events and clock."""

import itertools
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Sequence
from typing import Any, TypeVar, overload

import esper

from components.clock import TICK_S
from components.roles import is_view_only

A = TypeVar("A")
B = TypeVar("B")
C = TypeVar("C")
D = TypeVar("D")
E = TypeVar("E")
F = TypeVar("F")
G = TypeVar("G")

FIRST_VIEW_ENTITY = 1_000_000_000

_names = (f"world {number}" for number in itertools.count())
_current: list["World"] = []  # the one that esper is on


def kind_name(kind: type) -> str:
    """What a class is known by in another process, or after its mod has been reloaded."""
    return f"{kind.__module__}:{kind.__qualname__}"


class World:
    """Entities and their components. Any number of worlds can take turns on one thread."""

    def __init__(self) -> None:
        self.tick = 0
        self.blend = 1.0  # where the frame being drawn lies between the last two ticks
        self.system_seconds: dict[str, float] = {}  # the last time that each ran
        self.system_total_s: defaultdict[str, float] = defaultdict(float)
        self.next_entity = 1
        self.shape = 0  # goes up whenever an entity or a component comes or goes
        self.kinds: dict[str, type] = {}  # the class last used under each name, which a reloaded mod changes
        self._view_entities = itertools.count(FIRST_VIEW_ENTITY)
        self._name = next(_names)
        self._queries: dict[tuple[type, ...], list[Any]] = {}
        self._singles: dict[type, Any] = {}
        self._events: dict[type, list[Any]] = {}
        self._context: dict[str, Any] = {}  # esper's state for it, while esper is on another
        self._enter()
        self._owned: dict[int, dict[type, Any]] = esper._entities  # for reading, without a switch of worlds

    @property
    def time(self) -> float:
        """Seconds simulated so far, the countdown included."""
        return self.tick * TICK_S

    def spawn(self, *components: object) -> int:
        """Entities that are only for the view are numbered apart, so that showing a race never changes it."""
        if components and all(is_view_only(each) for each in components):
            entity = next(self._view_entities)
        else:
            entity, self.next_entity = self.next_entity, self.next_entity + 1
        self.spawn_as(entity, *components)
        return entity

    def spawn_as(self, entity: int, *components: object) -> None:
        """Bring an entity back under its old number. For snapshots and replays."""
        self._enter()
        esper._entities.setdefault(entity, {})  # esper has no call for choosing a number
        self.add(entity, *components)

    def despawn(self, entity: int) -> None:
        """Remove an entity at once. One that is already gone stays gone."""
        self._reshape(entity, self._owned.get(entity, ()))
        if esper.entity_exists(entity):
            esper.delete_entity(entity, immediate=True)

    def add(self, entity: int, *components: object) -> None:
        """Attach components, replacing any of the same type. Slow: use fields for state that flickers."""
        self._enter()
        for component in components:
            esper.add_component(entity, component)
            self._note_kind(type(component))
        self._reshape(entity, map(type, components))

    def remove(self, entity: int, *kinds: type) -> None:
        self._reshape(entity, kinds)
        for kind in kinds:
            if esper.has_component(entity, kind):
                esper.remove_component(entity, kind)

    def get(self, entity: int, kind: type[A]) -> A:
        component: A = self._owned[entity][kind]
        return component

    def find(self, entity: int, kind: type[A]) -> A | None:
        """Like `get`, but None when the entity or the component is absent."""
        owned = self._owned.get(entity)
        return owned.get(kind) if owned else None

    def single(self, kind: type[A]) -> A:
        """The component of a type that the world has exactly one of."""
        try:
            component: A = self._singles[kind]
        except KeyError:
            rows = self.query(kind)
            if len(rows) != 1:
                raise LookupError(f"expected one {kind.__name__} in the world, found {len(rows)}") from None
            component = self._singles[kind] = rows[0][1]
        return component

    def components(self, entity: int) -> tuple[object, ...]:
        """All that an entity has: nothing, once it is gone."""
        self._enter()
        return esper.components_for_entity(entity) if esper.entity_exists(entity) else ()

    def entities(self) -> Iterator[tuple[int, tuple[object, ...]]]:
        """Every entity with all its components."""
        self._enter()
        return iter([(each, esper.components_for_entity(each)) for each in sorted(esper.get_entities())])

    def entities_with_more_than(self, kinds: Container[type]) -> list[int]:
        """Those with any component of another type, in order. It takes no longer for all the rest."""
        self._enter()
        return sorted(
            set().union(*(owners for kind, owners in esper._components.items() if kind not in kinds))
        )

    # fmt: off
    @overload
    def query(self, a: type[A], /) -> Sequence[tuple[int, A]]: ...
    @overload
    def query(self, a: type[A], b: type[B], /) -> Sequence[tuple[int, A, B]]: ...
    @overload
    def query(self, a: type[A], b: type[B], c: type[C], /) -> Sequence[tuple[int, A, B, C]]: ...
    @overload
    def query(self, a: type[A], b: type[B], c: type[C], d: type[D], /,
              ) -> Sequence[tuple[int, A, B, C, D]]: ...
    @overload
    def query(self, a: type[A], b: type[B], c: type[C], d: type[D], e: type[E], /,
              ) -> Sequence[tuple[int, A, B, C, D, E]]: ...
    @overload
    def query(self, a: type[A], b: type[B], c: type[C], d: type[D], e: type[E], f: type[F], /,
              ) -> Sequence[tuple[int, A, B, C, D, E, F]]: ...
    @overload
    def query(self, a: type[A], b: type[B], c: type[C], d: type[D], e: type[E], f: type[F], g: type[G], /,
              ) -> Sequence[tuple[int, A, B, C, D, E, F, G]]: ...
    # fmt: on
    def query(self, *kinds: type) -> Sequence[Any]:
        """A row of (entity, *components) for each entity that has them all, in entity order."""
        try:
            return self._queries[kinds]
        except KeyError:
            self._enter()
        for kind in kinds:
            self._note_kind(kind)
        found: list[tuple[int, tuple[Any, ...]]] = esper.get_components(*kinds)
        rows = self._queries[kinds] = sorted((entity, *parts) for entity, parts in found)
        return rows

    def send(self, event: object) -> None:
        self._events.setdefault(type(event), []).append(event)

    def events(self, kind: type[A]) -> Sequence[A]:
        """In a tick, the events sent so far during it; in a frame, all those since the last frame."""
        return self._events.get(kind, ())

    def all_events(self) -> list[Any]:
        """Those of every type. Between ticks, they are the last tick's."""
        return [event for sent in self._events.values() for event in sent]

    def swap_events(self, events: dict[type, list[Any]]) -> dict[type, list[Any]]:
        """Replace the current events, and return them. For the schedule."""
        replaced, self._events = self._events, events
        return replaced

    def _enter(self) -> None:
        """Left in esper's module state, a world that any of its components refers to would never be freed."""
        if esper.current_world != self._name:
            esper._context_map.update(self._context)
            esper.switch_world(self._name)
            for left in _current:
                left._context = {left._name: esper._context_map.pop(left._name)}
            _current[:] = [self]

    def _reshape(self, entity: int, changing: Iterable[type]) -> None:
        """Forget only the queries that it enters or leaves. Call it while the entity has those components."""
        self._enter()
        self.shape += 1
        changed, owned = set(changing), set(self._owned.get(entity, ()))
        for kinds in [
            each for each in self._queries if not changed.isdisjoint(each) and owned.issuperset(each)
        ]:
            del self._queries[kinds]
        for kind in changed:
            self._singles.pop(kind, None)

    def _note_kind(self, kind: type) -> None:
        if self.kinds.setdefault(name := kind_name(kind), kind) is not kind:  # its mod has been reloaded
            self.kinds[name] = kind
            self._queries.clear()  # which would keep the old class alive
            self._singles.clear()
