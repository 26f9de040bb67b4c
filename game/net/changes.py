"""The rest of a race, which changes seldom: who is in it, how they stand, and what has happened.

The host looks for differences, and every client applies them to its own copy of the world.
"""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import is_dataclass
from typing import Any

from components.bike import Assists, Bike, Boost
from components.clock import LONG_AGO, TICK_HZ
from components.combat import Crash, DroppedWeapon, Falls
from components.controls import Controls
from components.modes import Contest
from components.props import Attached, Hitbox, Look, Noise, Origin, Prop
from components.race import PitStop, Progress, Race, Rider, Standings, Tally
from components.recovery import Recovery
from components.rival import Orders, Rival, Route, Temper
from components.roles import Role, is_built_in, role_of
from components.track import Track
from game.base.words import tidy_name
from game.mods import ModSet
from game.net.limits import PeerError
from game.net.messages import Changes
from game.race.bikes import route_for
from game.replay.events import worth_keeping
from game.replay.limits import MAX_ENTITIES
from game.replay.pose_recorder import pack_all
from game.replay.records import built_in_kind
from systems.rules.departures import forget_rider
from systems.snapshot import with_role
from systems.snapshot_codec import SnapshotError, pack, unpack
from systems.values import clone, members
from systems.world import World, kind_name

# These are followed field by field, and so are all of the mods' components.
FOLLOWED: dict[type, Iterable[str]] = {
    Race: ("outcome", "green_tick", "laps"),
    Standings: ("order", "gaps_s"),
    Progress: [name for name in Progress.__match_args__ if name not in ("last_position", "last_gate_tick")],
    Boost: ("close_pass_tick",),
    Recovery: ("protected_until_tick",),
    Temper: ("victim", "kick_side", "move", "grudge"),
    **{kind: kind.__match_args__ for kind in (Rider, Tally, Falls, PitStop, Contest, DroppedWeapon)},
    **{kind: kind.__match_args__ for kind in (Look, Attached, Noise, Hitbox, Origin)},
}
MINDS = Rival, Orders  # only the host runs the rivals, so these are never sent
COME_AND_GO = Assists, Controls, Crash, Prop  # their adding and removal is sent, but not their fields
DRIFTING_TICKS = TICK_HZ // 2  # a number that keeps changing is sent no more often than this


class Reporter:
    """Finds what has changed, on the host."""

    def __init__(self, world: World, race: int) -> None:
        self._world, self._race = world, race
        self._known: dict[int, dict[type, dict[str, Any]]] = {}
        self._sent_ticks: dict[int, dict[tuple[type, str], int]] = {}
        self.events: list[Any] = []
        self.changes()

    def changes(self, is_last: bool = False) -> Changes | None:
        """Since the last call."""
        state, known = with_role(self._world, Role.STATE), self._known
        gone, added, removed, edits = tuple(known.keys() - state.keys()), {}, [], []
        for entity in gone:
            del known[entity], self._sent_ticks[entity]
        for entity, components in state.items():
            parts = {type(part): part for part in components if _is_watched(type(part))}
            had = known.get(entity)
            if had is None or had.keys() != parts.keys():
                new = components if had is None else [parts[kind] for kind in parts if kind not in had]
                added[entity], had = _packed(new), had or {}
                removed += [(entity, kind_name(kind)) for kind in had if kind not in parts]
                had = known[entity] = {kind: had.get(kind) or _fields(part) for kind, part in parts.items()}
                self._sent_ticks.setdefault(entity, {})
            for kind, part in parts.items():
                if fields := self._edited(entity, part, had[kind], is_last):
                    edits.append((entity, kind_name(kind), fields))
        events, self.events = _packed(worth_keeping(self.events)), []
        if gone or added or removed or edits or events:
            return Changes(self._race, False, gone, added, tuple(removed), tuple(edits), tuple(events))
        return None

    def everything(self) -> Changes:
        """For a newcomer. Ask straight after `changes`, so that nothing falls between the two."""
        state = with_role(self._world, Role.STATE)
        return Changes(self._race, True, added={entity: _packed(parts) for entity, parts in state.items()})

    def _edited(self, entity: int, part: Any, had: dict[str, Any], is_last: bool) -> dict[str, Any]:
        fields, tick, sent_ticks = {}, self._world.tick, self._sent_ticks[entity]
        for name, old in had.items():
            now = getattr(part, name, old)
            with suppress(SnapshotError, ValueError):  # a mod's array, or something that cannot be written
                if now == old:
                    continue
                drifts, key = type(now) is type(old) and type(now) in (float, dict), (type(part), name)
                if is_last or not drifts or tick >= sent_ticks.get(key, LONG_AGO) + DRIFTING_TICKS:
                    had[name], sent_ticks[key] = clone(now), tick
                    fields[name] = pack(now)
        return fields


def _is_watched(kind: type) -> bool:
    return kind in FOLLOWED or kind in COME_AND_GO or not is_built_in(kind)


def _fields(part: Any) -> dict[str, Any]:
    if is_built_in(type(part)):
        return {name: clone(getattr(part, name)) for name in FOLLOWED.get(type(part), ())}
    return {name: clone(value) for name, value in members(part)}


def _packed(values: Iterable[Any]) -> list[Any]:
    return pack_all(value for value in values if not isinstance(value, MINDS))


class Mirror:
    """Applies changes, on a client. It makes the game's components and the mods', and no other class."""

    def __init__(self, world: World, mods: ModSet) -> None:
        self._world = world
        self._mods_kinds = {kind_name(kind): kind for mod in mods.loaded for kind in mod.classes.values()}
        self.kept_back: set[tuple[int, type]] = set()  # a bot here writes these, and the host may not

    def apply(self, changes: Changes) -> list[Any]:
        """Returns the events."""
        world = self._world
        gone = (
            with_role(world, Role.STATE).keys() - changes.added.keys() if changes.is_whole else changes.gone
        )
        for entity in gone:
            if world.find(entity, Rider):
                forget_rider(world, entity)
            world.despawn(entity)
        for entity, packed in changes.added.items():
            self._add(entity, [unpack(each, self._find) for each in packed])
        for entity, name in changes.removed:
            if (kind := self._find(name)) and _is_watched(kind) and self._is_the_hosts(entity, kind):
                world.remove(entity, kind)
        for entity, name, fields in changes.edits:
            if (kind := self._find(name)) and self._is_the_hosts(entity, kind):
                self._edit(world.get(entity, kind), fields)
        if changes.added and len(with_role(world, Role.STATE)) > MAX_ENTITIES:
            raise PeerError("too many entities")
        events = [unpack(each, self._find) for each in changes.events]
        return [each for each in events if role_of(each) is Role.EVENT]

    def _find(self, name: str) -> type | None:
        return self._mods_kinds.get(name) or built_in_kind(name)

    def _is_the_hosts(self, entity: int, kind: type) -> bool:
        return self._world.find(entity, kind) is not None and (entity, kind) not in self.kept_back

    def _add(self, entity: int, parts: list[Any]) -> None:
        world = self._world
        if not all(is_dataclass(each) and role_of(each) is Role.STATE for each in parts):
            raise PeerError("a component that is none")
        world.spawn_as(entity, *(each for each in parts if (entity, type(each)) not in self.kept_back))
        if rider := world.find(entity, Rider):
            rider.name = tidy_name(rider.name)
        if (bike := world.find(entity, Bike)) and world.find(entity, Route) is None:
            world.add(entity, route_for(world.single(Track), bike))

    def _edit(self, part: Any, fields: dict[str, Any]) -> None:
        allowed = FOLLOWED.get(type(part), ()) if is_built_in(type(part)) else dict(members(part))
        for name in fields.keys() & allowed:
            setattr(part, name, unpack(fields[name], self._find))
        if isinstance(part, Rider):
            part.name = tidy_name(part.name)
