"""The two schedules: a fixed one for the simulation, and one that runs once a frame."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum, auto
from time import perf_counter
from typing import Any

from components.clock import TICK_S
from systems.world import World

System = Callable[[World, float], None]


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
    # Each frame.
    CAMERA = auto()
    AUDIO = auto()
    RENDER = auto()


@dataclass(frozen=True, slots=True)
class Entry:
    name: str
    system: System
    phase: Phase
    every: int


class App:
    """The systems of one race. Within a phase they run in the order in which they were added."""

    def __init__(self) -> None:
        self.tick_systems: list[Entry] = []
        self.frame_systems: list[Entry] = []
        self._start_hooks: list[Callable[[World], object]] = []
        self._unseen_events: dict[type, list[Any]] = {}

    def add_system(self, system: System, phase: Phase, every: int = 1) -> None:
        """Run `system(world, dt)` in a phase. A tick system may run on every nth tick, with a longer dt."""
        entries = self.tick_systems if phase < Phase.CAMERA else self.frame_systems
        entries.append(Entry(f"{system.__module__}.{system.__qualname__}", system, phase, every))
        entries.sort(key=lambda entry: entry.phase)

    def on_race_start(self, hook: Callable[[World], object]) -> None:
        """Call `hook(world)` once the grid is set."""
        self._start_hooks.append(hook)

    def start(self, world: World) -> None:
        for hook in self._start_hooks:
            hook(world)

    def tick(self, world: World) -> None:
        events: dict[type, list[Any]] = {}
        world.swap_events(events)
        _run(self.tick_systems, world, TICK_S, world.tick)
        world.tick += 1
        if self.frame_systems:
            for kind, sent in events.items():
                self._unseen_events.setdefault(kind, []).extend(sent)

    def frame(self, world: World, dt: float) -> None:
        last_tick = world.swap_events(self._unseen_events)
        _run(self.frame_systems, world, dt, 0)
        world.swap_events(last_tick)
        self._unseen_events = {}


def _run(entries: list[Entry], world: World, dt: float, count: int) -> None:
    seconds = world.system_seconds
    started = perf_counter()
    for entry in entries:
        if count % entry.every == 0:
            entry.system(world, dt * entry.every)
            ended = perf_counter()
            seconds[entry.name] = ended - started
            started = ended
