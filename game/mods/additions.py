"""What a mod's `register(app)` leaves behind."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from components.art import ModWeapon, Part
from components.command import Command
from components.controls import ModAction
from components.rival import Intent
from game.modes.mod_mode import Choice
from game.mods.failures import Place
from game.mods.panel import Panel
from game.mods.pen import Pen
from systems.schedule import Phase, System
from systems.world import World

Brain = Callable[[World, int], Intent | Command | None]


@dataclass(frozen=True, slots=True)
class Addition:
    system: System | None  # None for nothing in the place of what it replaces
    phase: Phase
    every: int
    replaces: str | None
    place: Place  # of the call that asked for it


@dataclass(frozen=True, slots=True)
class AddedMode:
    title: str
    summary: str
    options: dict[str, tuple[Choice, ...]]
    laps: int | None
    is_over: Callable[[World], object] | None
    score: Callable[[World, int], float] | None
    columns: dict[str, Callable[[World, int], object]]
    added: "Registration"  # what runs in this mode alone


@dataclass(slots=True)
class Registration:
    systems: list[Addition] = field(default_factory=list)
    start_hooks: list[Callable[[World], object]] = field(default_factory=list)
    brains: list[Brain] = field(default_factory=list)
    painters: list[Callable[[World, Pen], object]] = field(default_factory=list)
    panels: list[tuple[str, Callable[[World, Panel], object]]] = field(default_factory=list)
    models: dict[str, tuple[Part, ...]] = field(default_factory=dict)
    sounds: dict[str, bytes] = field(default_factory=dict)
    weapons: dict[str, ModWeapon] = field(default_factory=dict)
    actions: dict[str, ModAction] = field(default_factory=dict)
    modes: dict[str, AddedMode] = field(default_factory=dict)
    records: dict[str, object] = field(default_factory=dict)  # bikes and themes, by their names in `tuning`
    look: dict[str, Any] = field(default_factory=dict)  # figures to lay over the track's theme
    files: set[Path] = field(default_factory=set)  # that it has read
    tracks: list[Path] = field(default_factory=list)
    needs: tuple[str, ...] = ()  # other mods
    is_open: bool = True

    @property
    def joins_the_ticks(self) -> bool:
        return bool(self.brains or self.weapons) or any(each.phase < Phase.CAMERA for each in self.systems)

    def in_mode(self, name: str | None) -> "Registration":
        """With what is for that mode alone, if it is one of this mod's."""
        if name not in self.modes:
            return self
        own, lists = self.modes[name].added, ("systems", "start_hooks", "brains", "painters", "panels")
        return replace(self, **{each: getattr(self, each) + getattr(own, each) for each in lists})
