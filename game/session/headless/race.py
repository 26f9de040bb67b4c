"""A race with no window, for bots and for tests. It is part of `game.api`."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from types import ModuleType
from typing import Any, TypeVar

from components.clock import TICK_HZ
from components.command import Command
from components.race import Race
from components.track import Track
from game.base.errors import UserError, did_you_mean
from game.mods import Failure, load_ahead
from game.mods.catalogue import named_mod
from game.mods.guard import settle_all
from game.mods.judging import choose_mode
from game.mods.loader import modules_of
from game.race.setup import RaceSetup, check_setup
from game.session.headless.report import results
from game.session.session import Session
from game.tracks.catalogue import find_track, load_track
from game.tracks.library import file_stamp
from systems.snapshot import Snapshot, capture, restore

T = TypeVar("T")


class ModFailed(Exception):  # noqa: N818 (it reads as a sentence in a test's report)
    """A mod could not be loaded, or would have been switched off."""


class HeadlessRace:
    """It starts at the green light. The same arguments and commands always give the same race."""

    def __init__(
        self,
        track: str | Path = "blackpine",
        mods: Sequence[str | Path] = (),
        players: int = 1,
        rivals: int = 0,
        laps: int = 2,
        seed: int = 0,
        mode: str | None = None,
        options: Mapping[str, object] | None = None,
        difficulty: str = "normal",
        handling: str = "arcade",
        weather: str = "dry",
        bike: str = "stock",
        assists: bool = False,
    ) -> None:
        names = tuple(map(_named, [mods] if isinstance(mods, str | Path) else mods))
        ahead = load_ahead(names)
        _raise_first(ahead.failures)
        self._mode = None if mode is None else choose_mode(ahead.modes, mode, options or {})
        self._setup = RaceSetup(
            _track(str(track), file_stamp(find_track(str(track))), tuple(ahead.stamp.values())),
            laps,
            players + rivals,
            difficulty,
            handling,
            seed,
            players=players,
            brake_assist=assists,
            closing_assist=assists,
            mods=names,
            bike_name=bike,
            weather=weather,
        )
        check_setup(self._setup)
        self.reset()

    def reset(self, seed: int | None = None) -> None:
        """Back to the grid, in a new `world`."""
        self._setup = self._setup if seed is None else replace(self._setup, seed=seed)
        self._session = session = Session(self._setup, self._mode)
        self.world, self.bikes, session.schedule.timed = session.world, session.bikes, False
        self._modules = {mod.name: modules_of(mod.name).get(mod.package) for mod in session.mods.loaded}
        self._events: list[Any] = []
        self.world.single(Race).green_tick = 0
        _raise_first(session.mods.failures)

    @property
    def bike(self) -> int:
        """The first player's."""
        return self.bikes[0]

    @property
    def is_over(self) -> bool:
        """Nobody is left racing, or somebody has earned no gate for half a minute."""
        return self.world.single(Race).outcome is not None

    def step(self, commands: Command | Mapping[int, Command] | None = None, ticks: int = 1) -> None:
        """Hold a command, or one for each bike. A player who is given none keeps their last."""
        given = {self.bike: commands} if isinstance(commands, Command) else dict(commands or {})
        held = {bike: replace(command) for bike, command in given.items()}
        for bike, command in held.items():
            if bike not in self.bikes:
                raise ValueError(f"entity {bike} is not one of the players' bikes, {self.bikes}")
            settle_all(command)
            for action in set(command.actions) - (known := self._session.mods.actions).keys():
                raise ValueError(f"no mod has added the action {action!r}. {did_you_mean(action, known)}")
        self._events = []
        for _ in range(ticks):
            self._session.step(held)
            held = {}
            self._events += self.world.all_events()
            _raise_first(self._session.mods.failures)

    def run(self, seconds: float, commands: Command | Mapping[int, Command] | None = None) -> None:
        """`step`, by the second."""
        self.step(commands, round(seconds * TICK_HZ))

    def events(self, kind: type[T]) -> list[T]:
        """Those that were sent during the last `step` or `run`."""
        return [event for event in self._events if type(event) is kind]

    def snapshot(self) -> Snapshot:
        return capture(self.world)

    def restore(self, snapshot: Snapshot) -> None:
        """Go back to a snapshot that was taken since the last `reset`, as often as you like."""
        restore(self.world, snapshot)
        self._events = []

    def results(self) -> dict[str, Any]:
        """As they stand, in the form of `sim --json`."""
        return results(self.world, 0.0)

    def module(self, name: str | None = None) -> ModuleType:
        """A mod as this race loaded it, for its classes. Without a name, the first."""
        if (found := self._modules.get(name or next(iter(self._modules), ""))) is None:
            raise LookupError(f"this race has no mod called {name!r}")
        return found


def _named(mod: str | Path) -> str:
    try:
        return named_mod(str(mod))
    except UserError as error:
        raise ModFailed(str(error)) from None


@lru_cache(maxsize=4)
def _track(name: str, *versions: object) -> Track:
    return load_track(name)


def _raise_first(failures: Sequence[Failure]) -> None:
    if failures:
        raise ModFailed(f"{failures[0]}\n\n{failures[0].details}".strip())
