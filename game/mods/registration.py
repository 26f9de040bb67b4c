"""What a mod's `register(app)` is given, and what it leaves behind."""

import inspect
import math
import re
import sys
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any, TypeVar

from components.art import Ball, Box, Hull, Part, Rod, Slab
from components.command import Command
from components.rival import Intent
from components.specs import BikeSpec
from components.theme import Theme
from game.base import tuning
from game.base.errors import did_you_mean
from game.mods.failures import ModError, Place
from game.mods.figures import Figures, changed, check_bike, check_theme, read_figures, read_record
from game.mods.kinds import check_record
from game.mods.panel import Panel
from game.mods.pen import Pen, check_colour, short_line
from systems.schedule import Phase, System
from systems.world import World

T = TypeVar("T")
Brain = Callable[[World, int], Intent | Command | None]

MAX_PARTS, LEAST_M = 500, 1e-3
LOOK_TABLES = ("light", "sky", "land", "horizon")  # the rest of a theme shapes the track as it is built


@dataclass(frozen=True, slots=True)
class Addition:
    system: System | None  # None for nothing in the place of what it replaces
    phase: Phase
    every: int
    replaces: str | None
    place: Place  # of the call that asked for it


@dataclass(slots=True)
class Registration:
    systems: list[Addition] = field(default_factory=list)
    start_hooks: list[Callable[[World], object]] = field(default_factory=list)
    brains: list[Brain] = field(default_factory=list)
    painters: list[Callable[[World, Pen], object]] = field(default_factory=list)
    panels: list[tuple[str, Callable[[World, Panel], object]]] = field(default_factory=list)
    models: dict[str, tuple[Part, ...]] = field(default_factory=dict)
    records: dict[str, object] = field(default_factory=dict)  # bikes and themes, by their names in `tuning`
    look: dict[str, Any] = field(default_factory=dict)  # figures to lay over the track's theme

    @property
    def joins_the_ticks(self) -> bool:
        return bool(self.brains) or any(each.phase < Phase.CAMERA for each in self.systems)


class App:
    """What a mod adds to the race. It is for use in `register`, and not afterwards."""

    def __init__(self, name: str, folder: Path) -> None:
        self.name = name
        self.folder = folder  # where the mod's files are
        self._open: Registration | None = Registration()
        self._theme_figures: dict[str, dict[str, Any]] = {}

    def add_system(self, system: System, phase: Phase, every: int = 1) -> None:
        """Run `system(world, dt)` after the game's own systems of a phase, on every nth tick."""
        self._schedule(check_function(system, "a system", "world, dt"), phase, every, None)

    def replace_system(self, name: str, system: System, phase: Phase, every: int = 1) -> None:
        """Run `system(world, dt)` in the place of one of the game's."""
        self._schedule(check_function(system, "a system", "world, dt"), phase, every, str(name))

    def disable_system(self, name: str, phase: Phase) -> None:
        """Switch off one of the game's systems."""
        self._schedule(None, phase, 1, str(name))

    def on_race_start(self, hook: Callable[[World], object]) -> None:
        """Call `hook(world)` once the grid is set."""
        self._added.start_hooks.append(check_function(hook, "a start hook", "world"))

    def add_brain(self, brain: Brain) -> None:
        """Ask `brain(world, bike)` how each rival should ride, 30 times a second. None leaves it be."""
        self._added.brains.append(check_function(brain, "a brain", "world, bike"))

    def on_draw(self, painter: Callable[[World, Pen], object]) -> None:
        """Call `painter(world, pen)` in every frame, once for each player's view."""
        self._added.painters.append(check_function(painter, "a painter", "world, pen"))

    def add_panel(self, title: str, fill: Callable[[World, Panel], object]) -> None:
        """Give the inspector a window, which `fill(world, panel)` fills in every frame that it is shown."""
        self._added.panels.append((short_line(title), check_function(fill, "a panel", "world, panel")))

    def add_model(self, name: str, parts: Sequence[Box | Ball | Rod | Hull | Slab]) -> None:
        """Add a model for a `Look` to name."""
        kept = tuple(parts)
        if not 0 < len(kept) <= MAX_PARTS:
            raise ModError(f"a model has from 1 to {MAX_PARTS} parts, not {len(kept)}")
        for part in kept:
            _check_part(part)
        self._added.models[str(name)] = tuple(map(_frozen, kept))

    def read(self, file: str, kind: type[T]) -> T:
        """Read a TOML file in the mod's folder into a dataclass, with every key and type checked."""
        return read_record(self.folder / file, kind)

    def add_bike(self, name: str, figures: Figures, based_on: str = "stock") -> None:
        """Add a bike for `give_bike` and `--bike`. `figures` are its changes: a dict or a TOML file."""
        base = self._record("bikes", based_on, BikeSpec)
        spec = changed(base, {"name": name, **read_figures(figures, self.folder)})
        check_bike(spec)
        self._offer("bikes", name, spec)

    def add_theme(self, name: str, figures: Figures, based_on: str = "forest") -> None:
        """Add a theme for `use_theme` and for track files. `figures` are as for `add_bike`."""
        changes = read_figures(figures, self.folder)
        theme = changed(self._record("themes", based_on, Theme), changes)
        check_theme(theme)
        self._offer("themes", name, theme)
        self._theme_figures[name] = changes

    def use_theme(self, name: str) -> None:
        """Show any track in a theme's light, sky, colours and horizon. Its hills and scenery stay."""
        theme = self._record("themes", name, Theme)
        whole = {table: asdict(getattr(theme, table)) for table in LOOK_TABLES}
        figures = self._theme_figures.get(name, whole)
        self._added.look = {table: figures[table] for table in LOOK_TABLES if table in figures}

    @property
    def _added(self) -> Registration:
        if self._open is None:
            raise ModError("`app` is for use in register(app), and not once the race has started")
        return self._open

    def _schedule(self, system: System | None, phase: Phase, every: int, replaces: str | None) -> None:
        if not isinstance(phase, Phase):
            raise ModError(f"phase must be one of Phase, such as Phase.DRIVE, not {phase!r:.60}")
        if type(every) is not int or every < 1 or (every > 1 and phase >= Phase.CAMERA):
            raise ModError(
                f"every must be a whole number from 1, and 1 in a frame's phases, not {every!r:.60}"
            )
        caller = sys._getframe(2)
        place = Path(caller.f_code.co_filename), caller.f_lineno
        self._added.systems.append(Addition(system, phase, every, replaces, place))

    def _record(self, folder: str, name: str, kind: type[Any]) -> Any:
        if (own := self._added.records.get(f"{folder}/{name}")) is not None:
            return own
        if name not in (names := tuning.names(folder)):
            raise ModError(f"there is no {folder[:-1]} called {name!r}. {did_you_mean(name, names)}")
        return tuning.load(f"{folder}/{name}", kind)

    def _offer(self, folder: str, name: str, record: object) -> None:
        if not re.fullmatch(r"[\w-]+", name) or name != name.lower():
            raise ModError(
                f"{name!r} cannot be a {folder[:-1]}'s name: use lower-case letters, digits, - and _"
            )
        if name in tuning.names(folder) and not tuning.is_offered(f"{folder}/{name}"):
            raise ModError(f"the game has a {folder[:-1]} called {name!r}. Give yours another name")
        self._added.records[f"{folder}/{name}"] = record


def close(app: App) -> Registration:
    added, app._open = app._added, None
    return added


def check_function(function: Any, what: str, parameters: str) -> Any:
    if not callable(function):
        raise ModError(f"{what} must be a function of ({parameters}), not {function!r:.60}")
    if inspect.iscoroutinefunction(function) or inspect.isgeneratorfunction(function):
        raise ModError(f"{what} must be a plain function: with `async` or `yield` it would never run")
    try:
        inspect.signature(function).bind(*parameters.split(", "))
    except TypeError:
        name = getattr(function, "__name__", "this")
        raise ModError(f"{what} takes ({parameters}), and {name} does not") from None
    except ValueError:
        pass  # a built-in, which does not say what it takes
    return function


def _frozen(part: Part) -> Part:
    if isinstance(part, Hull):
        return replace(part, sections=tuple(part.sections))
    return replace(part, outline=tuple(part.outline)) if isinstance(part, Slab) else part


def _check_part(part: object) -> None:
    if not isinstance(part, Box | Ball | Rod | Hull | Slab):
        raise ModError(f"a model is made of Box, Ball, Rod, Hull and Slab, not {part!r:.60}")
    check_record(part)
    if part.colour is not None:
        check_colour(part.colour)
    if isinstance(part, Box | Ball) and min(part.size) < LEAST_M:
        raise ModError(f"every side of a {type(part).__name__} must be at least 1 mm, not {part.size}")
    if isinstance(part, Rod) and min(math.dist(part.start, part.end), part.radius) < LEAST_M:
        raise ModError("a Rod needs a length and a radius of at least 1 mm")
    if isinstance(part, Slab) and (len(part.outline) < 3 or min(each[2] for each in part.outline) < LEAST_M):
        raise ModError("a Slab needs three or more corners, each with a half width of at least 1 mm")
    if isinstance(part, Hull):
        along = [section[0] for section in part.sections]
        if len(along) < 2 or along != sorted(along) or part.squareness < 1:
            raise ModError("a Hull needs two or more sections in rising order of z, and a squareness from 1")
