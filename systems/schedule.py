"""The two schedules: a fixed one for the simulation, and one that runs once a frame."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import IntEnum, auto
from time import perf_counter
from typing import Any

from components.clock import TICK_S
from systems.world import World

System = Callable[[World, float], None]
Events = dict[type, list[Any]]


class Phase(IntEnum):
    # Each tick.
    INPUT = auto()
    AI = auto()
    SUSPENSION = auto()
    DRIVE = auto()
    GRIP = auto()
    MOTION = auto()
    COMBAT = auto()
    PROGRESS = auto()
    RECOVERY = auto()
    WATCH = auto()  # saving and noting, which change nothing, and are not repeated after a rewind
    # Each frame.
    CAMERA = auto()
    AUDIO = auto()
    RENDER = auto()


@dataclass(slots=True, eq=False)
class Entry:
    name: str
    system: System
    phase: Phase
    every: int
    enabled: bool = True
    owner: str | None = None  # the mod that added it
    replaces: str | None = None  # the short name of a built-in system, which is off while this one is there
    displaced: bool = False  # switched off by such a replacement
    hidden: bool = False  # a tool's or the mod loader's, and not part of the race
    on_events: bool = False  # it only answers events, so it is skipped while the tick has none

    @property
    def short_name(self) -> str:
        return self.name.rpartition(".")[2]

    @property
    def only_watches(self) -> bool:
        return self.phase is Phase.WATCH and self.owner is None


class Schedule:
    """The systems of one race. Within a phase they run in the order added, and mods' come last."""

    def __init__(self) -> None:
        self.tick_systems: list[Entry] = []
        self.frame_systems: list[Entry] = []
        self.panels: list[tuple[str, Callable[[World], None]]] = []  # for the inspector, by title
        self.timed = True  # keeping each system's time costs a twentieth of a tick
        self._start_hooks: list[Callable[[World], object]] = []
        self._unseen_events: Events = {}

    def add_system(
        self,
        system: System,
        phase: Phase,
        every: int = 1,
        hidden: bool = False,
        name: str = "",
        on_events: bool = False,
    ) -> None:
        """Run `system(world, dt)` in a phase. A tick system may run on every nth tick, with a longer dt."""
        entries = self.tick_systems if phase < Phase.CAMERA else self.frame_systems
        named = getattr(system, "func", system)  # a partial's
        full_name = f"{named.__module__}.{name or named.__qualname__}"
        entries.append(Entry(full_name, system, phase, every, hidden=hidden, on_events=on_events))
        entries[:] = _arranged(entries)

    def built_in(self) -> list[Entry]:
        return [entry for entry in self.tick_systems + self.frame_systems if entry.owner is None]

    def set_mod_systems(self, entries: Sequence[Entry]) -> None:
        """Exchange all the mods' systems for these. A tick that is under way carries on with the old list."""
        every = _arranged([*self.built_in(), *entries])
        self.tick_systems = [entry for entry in every if entry.phase < Phase.CAMERA]
        self.frame_systems = [entry for entry in every if entry.phase >= Phase.CAMERA]

    def on_race_start(self, hook: Callable[[World], object]) -> None:
        """Call `hook(world)` once the grid is set."""
        self._start_hooks.append(hook)

    def start(self, world: World) -> None:
        for hook in self._start_hooks:
            hook(world)

    def tick(self, world: World) -> None:
        events: Events = {}
        world.swap_events(events)
        (_run if self.timed else _run_untimed)(self.tick_systems, world, TICK_S, world.tick, events)
        world.tick += 1
        if self.frame_systems:
            for kind, sent in events.items():
                self._unseen_events.setdefault(kind, []).extend(sent)

    def frame(self, world: World, dt: float) -> None:
        last_tick = world.swap_events(self._unseen_events)
        _run(self.frame_systems, world, dt, 0, self._unseen_events)
        world.swap_events(last_tick)
        self.forget_events()

    def forget_events(self) -> None:
        """The next frame gets none of those that have been sent so far."""
        self._unseen_events = {}


def _arranged(entries: list[Entry]) -> list[Entry]:
    """A replacement goes just before what it replaces, which so takes over in the tick that it fails."""
    if all(entry.owner is None and not entry.displaced for entry in entries):
        return sorted(entries, key=lambda entry: entry.phase)
    own, added = ([each for each in entries if (each.owner is None) is wanted] for wanted in (True, False))
    order = []
    for entry in own:
        stand_ins = [each for each in added if (each.replaces, each.phase) == (entry.short_name, entry.phase)]
        added = [each for each in added if each not in stand_ins]
        if entry.displaced != bool(stand_ins):
            entry.displaced, entry.enabled = bool(stand_ins), not stand_ins
        order += [*stand_ins, entry]
    return sorted(order + added, key=lambda entry: entry.phase)


def _run_untimed(entries: list[Entry], world: World, dt: float, count: int, events: Events) -> None:
    for entry in entries:
        if count % entry.every == 0 and entry.enabled and (events or not entry.on_events):
            entry.system(world, dt * entry.every)


def _run(entries: list[Entry], world: World, dt: float, count: int, events: Events) -> None:
    seconds, totals = world.system_seconds, world.system_total_s
    started = perf_counter()
    for entry in entries:
        if count % entry.every == 0 and entry.enabled and (events or not entry.on_events):
            entry.system(world, dt * entry.every)
            ended = perf_counter()
            seconds[entry.name] = ended - started
            totals[entry.name] += ended - started
            started = ended
