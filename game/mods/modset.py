"""The mods of one race."""

from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

from components.art import Art
from components.bike import Bike
from components.controls import MOD_PREFIX, ModAction
from components.fight_rules import FightRules
from components.modes import Contest
from components.props import Origin, Reloads
from components.race import Progress, Race
from components.rival import Route
from components.specs import BikeSpec
from components.track import Track
from game.base import tuning
from game.base.errors import UserError
from game.modes.mod_mode import ModMode
from game.mods import wiring
from game.mods.additions import AddedMode
from game.mods.catalogue import find, name_of
from game.mods.clashes import clashes_among
from game.mods.failures import Failure, ModError, Place
from game.mods.figures import changed
from game.mods.mod import Mod
from game.mods.upgrade import Upgrade
from game.race.bikes import change_bike, route_for
from game.saves.settings import settings_from
from game.tracks.themes import load_theme
from systems.input.commands import notice_presses
from systems.rules.elimination import flag_in
from systems.rules.weapons import armed
from systems.schedule import Entry, Phase, Schedule
from systems.world import World


class ModSet:
    def __init__(self, schedule: Schedule, mode: ModMode | None = None) -> None:
        self._schedule, self._mode = schedule, mode
        self.clashes: list[str] = []
        self.loaded: list[Mod] = []
        self._missing: list[Failure] = []
        self._entries: dict[str, list[Entry]] = {}
        self._panels: list[tuple[str, Callable[[World], None]]] = []
        self._art = Art()
        self._new_world: Callable[[], World] = World
        self._bikes_now: dict[BikeSpec, BikeSpec] = {}  # for each that a reload has changed
        self._has_reloaded = False
        self._frame_systems_checked = 0

    @property
    def failures(self) -> list[Failure]:
        """The mods that are off now. A save that mends one takes it off the list."""
        return self._missing + [mod.failure for mod in self.loaded if mod.failure is not None]

    @property
    def running(self) -> list[Mod]:
        return [mod for mod in self.loaded if mod.failure is None]

    @property
    def actions(self) -> dict[str, ModAction]:
        return {name: each for mod in self.running for name, each in mod.added.actions.items()}

    @property
    def modes(self) -> dict[str, AddedMode]:
        return {name: each for mod in self.running for name, each in mod.added.modes.items()}

    @property
    def stamp(self) -> dict[str, str]:
        return {mod.name: mod.stamp for mod in self.loaded}

    def load(self, mods: Iterable[str]) -> None:
        for wanted in mods:
            try:
                path = find(wanted)
                twin = next((mod for mod in self.loaded if mod.name == name_of(path)), None)
                if twin is not None and twin.path.resolve() != path.resolve():
                    raise UserError(f"{twin.path} has the same name. Rename one of them")
            except UserError as error:
                message = str(error).removeprefix(f"{Path(wanted)}: ")
                self._missing.append(Failure(name_of(Path(wanted)), Path(wanted), None, message))
                continue
            if twin is None:
                self.loaded.append(Mod(name_of(path), path, self._mode.name if self._mode else None))
                self._load(self.loaded[-1])
        for mod in self.loaded:
            self._check_needs(mod)
        self.clashes = list(clashes_among(self.running))

    def start(self, world: World, new_world: Callable[[], World]) -> None:
        """`new_world` makes another like it, in which a reloaded mod's start hooks can be tried."""
        if not self.loaded:
            return
        self._new_world = new_world
        world.spawn(self._art)
        self._furnish(world)
        self._wire(world)
        for mod in self.loaded:
            self._start(world, mod)
        self._wire(world)

    def reload_changed(self, world: World) -> list[str]:
        """Reload the mods whose files have been saved. Returns the names of those that now run afresh."""
        saved = [mod for mod in self.loaded if mod.has_changed()]
        for mod in saved:
            self._load(mod)
            self._check_needs(mod)
            self._wire(world)
            self._arm(world)
            if mod.initial_states:
                self._rehearse(mod)
            else:
                for entity, origin in world.query(Origin):  # from a start that did not get to its end
                    if origin.mod == mod.name:
                        world.despawn(entity)
                self._start(world, mod)
        if saved:
            self._has_reloaded, self.clashes = True, list(clashes_among(self.running))
            self._catch_up(world)
            self._wire(world)
        return [mod.name for mod in saved if mod.failure is None]

    def _load(self, mod: Mod) -> None:
        before = mod.added.records
        mod.load()
        wiring.check_replacements(mod, self._schedule.built_in())
        self._entries[mod.name] = wiring.entries_of(mod, partial(self._call, mod))
        offers: dict[str, object] = {f"models/{name}": True for name in mod.added.models}
        offers |= {f"mod tracks/{path.stem.casefold()}": path for path in mod.added.tracks}
        for name, record in (offers | mod.added.records).items() if mod.failure is None else ():
            tuning.offer(name, record)
            if isinstance(record, BikeSpec) and isinstance(old := before.get(name), BikeSpec):
                self._bikes_now = {key: record if now == old else now for key, now in self._bikes_now.items()}
                self._bikes_now[old] = record

    def _check_needs(self, mod: Mod) -> None:
        on = {each.name.casefold() for each in self.loaded}
        if missing := [name for name in mod.added.needs if name.casefold() not in on]:
            mod.fail(ModError(f"it needs the mod {missing[0]!r:.60}. Switch that on too"))

    def _furnish(self, world: World) -> None:
        """Add what start hooks may ask for: the mods' weapons, and the mode's options."""
        self._arm(world)
        if self._mode is not None:
            world.add(world.query(Race)[0][0], Contest(dict(self._mode.options)))

    def _arm(self, world: World) -> None:
        """A weapon stays when its mod goes off, since somebody may be holding it."""
        self._art.weapons |= {name: each for mod in self.running for name, each in mod.added.weapons.items()}
        [(entity, rules)] = world.query(FightRules)
        if self._art.weapons and (with_ours := armed(rules, self._art.weapons)) != rules:
            world.add(entity, with_ours)

    def _start(self, world: World, mod: Mod) -> None:
        initial = mod.start(world)
        if mod.failure is None:
            mod.initial_states.append(initial)

    def _rehearse(self, mod: Mod) -> None:
        """Start hooks never run twice in a race. They run in a spare world, to see what they now set up."""
        if mod.failure is None:
            spare = self._new_world()
            spare.spawn(self._art)
            self._furnish(spare)
            for earlier in self.loaded[: self.loaded.index(mod)]:
                earlier.start(spare)
            self._start(spare, mod)

    def _catch_up(self, world: World) -> None:
        """Bring the mods' state up to their latest code: after a reload, or a rewind to before one."""
        noted = world.query(Reloads)
        counts = noted[0][1].counts if noted else {}
        for mod in self.loaded:
            had, latest = counts.get(mod.name, 0), len(mod.initial_states) - 1
            if had < latest and mod.failure is None:
                if not world.query(Reloads):
                    world.add(world.query(Race)[0][0], Reloads(counts))
                counts[mod.name] = latest
                self._arm(world)
                self._call(mod, world, None, partial(self._upgrade, mod, had, world))

    def _upgrade(self, mod: Mod, had: int, world: World, _: World) -> None:
        old, new = mod.initial_states[had], mod.initial_states[-1]
        Upgrade(mod.name, mod.package, mod.classes).apply(world, old, new)
        for entity, bike in world.query(Bike):
            if (now := self._bikes_now.get(bike.spec, bike.spec)) != bike.spec:
                change_bike(world, entity, now)

    def _call(
        self, mod: Mod, world: World, suspect: Place | None, function: Callable[..., object], *rest: object
    ) -> None:
        if self._has_reloaded:
            self._catch_up(world)
        if mod.failure is None:
            mod.call(world, suspect, function, *rest)
            if mod.failure is not None:
                self._wire(world)

    def _wire(self, world: World) -> None:
        """Make the schedule, the picture and the inspector have just what the running mods add."""
        running, art = self.running, self._art
        entry_of = partial(Entry, every=1, owner="mods", hidden=True)
        self._keep_house(world, 0.0)
        entries = [entry for mod in running for entry in self._entries[mod.name]]
        keeping = [entry_of("mods.keep_house", self._keep_house, Phase.INPUT)]
        if any(entry.phase >= Phase.CAMERA for entry in entries):
            keeping.append(entry_of("mods.check_frame", self._check_frame, Phase.CAMERA))
        presses = [entry_of("mods.notice_presses", notice_presses, Phase.SUSPENSION)] * bool(self.actions)
        is_lost = self._mode is not None and bool(self.failures) and self._mode.name not in self.modes
        ending = [entry_of("mods.end_mode", _end_mode, Phase.INPUT)] * is_lost
        self._schedule.set_mod_systems([*keeping, *presses, *entries, *ending])

        others = [panel for panel in self._schedule.panels if panel not in self._panels]
        self._panels, art.painters, art.models, art.theme = [], [], {}, None
        keys = settings_from({})[0].bindings_with(self.actions).riding.keys
        art.usual_keys = {name.removeprefix(MOD_PREFIX): [*bound, "–"][0] for name, bound in keys.items()}
        for mod in running:
            self._panels += wiring.panels_of(mod, partial(self._call, mod))
            art.painters += wiring.painters_of(mod, partial(self._call, mod), world)
            art.models |= mod.added.models
            art.sounds |= mod.added.sounds
            if mod.added.look:
                own = load_theme(world.single(Track).theme)
                art.theme = changed(art.theme or own, mod.added.look)
        self._schedule.panels = others + self._panels

    def _keep_house(self, world: World, dt: float) -> None:
        """Keep routes, `sets_records` and `Origin.active` right. On every tick, as a rewind can undo them."""
        if len(world.query(Bike, Route)) < len(world.query(Bike)):  # snapshots omit a newcomer's route
            for entity, bike in world.query(Bike):
                world.add(entity, world.find(entity, Route) or route_for(world.single(Track), bike))
        if self._mode or any(mod.changes_simulation for mod in self.loaded):
            world.single(Race).sets_records = False
        if self._has_reloaded or self.failures:
            off = {mod.name for mod in self.loaded if mod.failure is not None}
            for _, origin in world.query(Origin):
                origin.active = origin.mod not in off

    def _check_frame(self, world: World, dt: float) -> None:
        """The frame's own systems are added after the mods have loaded."""
        if self._frame_systems_checked != len(self._schedule.frame_systems):
            for mod in self.loaded:
                wiring.check_replacements(mod, self._schedule.built_in())
            self._wire(world)
            self._frame_systems_checked = len(self._schedule.frame_systems)


def _end_mode(world: World, dt: float) -> None:
    """For a mode whose mod is off. It waits for the start, since a finish on the grid has no time."""
    for bike, _ in world.query(Progress) if world.single(Race).clock_s > 0.0 else ():
        flag_in(world, bike)


def load_ahead(mods: Iterable[str]) -> ModSet:
    """Before a race, so that a track or a menu can name their themes, bikes, models, modes and tracks."""
    loaded = ModSet(Schedule())
    loaded.load(mods)
    return loaded


def offer_figures(mods: Iterable[str]) -> list[Failure]:
    return load_ahead(mods).failures
