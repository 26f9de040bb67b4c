"""The part of `App` that adds code to a race. A mode has one too, for what runs only in that mode."""

import inspect
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from game.mods.additions import Addition, Brain, Registration
from game.mods.failures import ModError
from game.mods.panel import Panel
from game.mods.pen import Pen, short_line
from systems.schedule import Phase, System
from systems.world import World


class Hooks:
    def __init__(self, added: Registration) -> None:
        self._registration = added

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

    @property
    def _added(self) -> Registration:
        if not self._registration.is_open:
            raise ModError("`app` is for use in register(app), and not once the race has started")
        return self._registration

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
