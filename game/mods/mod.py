"""One mod in one race: its code, and the guard through which all of it runs."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from time import monotonic

from components.race import Race
from game.base.errors import UserError
from game.mods import loader
from game.mods.additions import Registration
from game.mods.catalogue import content_hash, files_of
from game.mods.failures import Failure, Place, explain, place_of
from game.mods.mod_world import ModWorld
from game.mods.time_limit import CALL_S, LOADING_S, TimeLimit
from game.mods.upgrade import InitialState, classes_of, initial_state
from systems.world import World

LOOK_EVERY_S = 0.25  # for a folder. A mod of one file is looked at in every frame


@dataclass(eq=False)
class Mod:
    name: str
    path: Path
    mode: str | None = None  # the race's, if it is one that a mod has added
    stamp: str = ""
    failure: Failure | None = None
    changes_simulation: bool = False  # or has done, in any of its versions
    added: Registration = field(default_factory=Registration)
    classes: dict[str, type] = field(default_factory=dict)
    initial_states: list[InitialState] = field(default_factory=list)  # of each version in this race
    _seen: list[tuple[Path, int, int]] = field(default_factory=list)
    _look_at_s: float = 0.0
    _face: ModWorld | None = None

    @property
    def package(self) -> str:
        return loader.module_name(self.name)

    def load(self) -> None:
        self._seen, self.failure = self._look(), None
        try:
            self.stamp = content_hash(self.path)
            with TimeLimit(LOADING_S):
                self.added = loader.load(self.name, self.path).in_mode(self.mode)
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            self.fail(error)
        else:
            self.classes = classes_of(loader.modules_of(self.name).values())
            self.changes_simulation |= self.added.joins_the_ticks

    def has_changed(self) -> bool:
        """A save that changes nothing still counts for a mod that is off, to give it another try."""
        if len(self._seen) > 1 and monotonic() < self._look_at_s:
            return False
        self._look_at_s, seen = monotonic() + LOOK_EVERY_S, self._look()
        if not seen or seen == self._seen:
            return False
        self._seen = seen
        try:
            return self.failure is not None or content_hash(self.path) != self.stamp
        except (OSError, UserError):
            return True

    def _look(self) -> list[tuple[Path, int, int]]:
        """Nothing, while an editor has taken the file away to put the new one in its place."""
        try:
            found = [(file, file.stat()) for file in files_of(self.path)]
        except (OSError, UserError):
            return []
        return [(file, status.st_mtime_ns, status.st_size) for file, status in found]

    def fail(self, error: BaseException, suspect: Place | None = None) -> None:
        self.failure = self.failure or explain(self.name, self.path, error, suspect)

    def call(
        self, world: World, suspect: Place | None, function: Callable[..., object], *rest: object
    ) -> None:
        """Run some of the mod's code. Whatever goes wrong switches the mod off, and goes no further."""
        if self.failure is not None:
            return
        face = self.face_of(world)
        face.guard.begin()
        try:
            try:
                with TimeLimit(CALL_S):
                    function(face, *rest)
            finally:
                face.guard.check()
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            self.fail(error, suspect)
        if face.guard.changed:
            face.guard.changed = False
            world.single(Race).sets_records = False
            self.changes_simulation = True

    def start(self, world: World) -> InitialState:
        face = self.face_of(world)
        face.started_with = 0
        for hook in self.added.start_hooks:
            self.call(world, place_of(hook), hook)
        face.started_with = None
        return initial_state(world, self.name, self.package)

    def face_of(self, world: World) -> ModWorld:
        """The guarded view of a world that this mod's code is given."""
        if self._face is None or self._face.real is not world:
            may_hold_bodies = self._face is not None and self._face.guard.has_had_bodies
            self._face = ModWorld(world, self.name)
            self._face.guard.has_had_bodies = may_hold_bodies  # a reload visits a spare world, and comes back
        return self._face
