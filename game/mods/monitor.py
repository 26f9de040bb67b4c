"""Watching a mod through a race, for mistakes that raise nothing: code that runs at a useless time."""

from collections.abc import Callable
from functools import partial
from types import ModuleType

from components import events
from components.bike import Demand, Grip
from components.roles import is_built_in
from game.mods.loader import modules_of
from game.mods.mod import Mod
from systems.schedule import Entry, Phase, Schedule
from systems.world import World

SENT_IN: dict[type, Phase] = {
    **dict.fromkeys((events.Touched, events.Alongside), Phase.MOTION),
    **dict.fromkeys((events.KickAnnounced, events.KickLanded, events.Bumped, events.Crashed), Phase.COMBAT),
    **dict.fromkeys(
        (events.SwingAnnounced, events.SwingLanded, events.Blocked, events.Parried), Phase.COMBAT
    ),
    **dict.fromkeys((events.GuardBroken, events.Missed, events.Slammed, events.Takedown), Phase.COMBAT),
    events.WeaponTaken: Phase.COMBAT,
    events.Pressed: Phase.SUSPENSION,
    events.Serviced: Phase.PROGRESS,
    **dict.fromkeys((events.GateEarned, events.LapCompleted, events.Overtook), Phase.PROGRESS),
    events.Finished: Phase.PROGRESS,
    events.Recovered: Phase.RECOVERY,
}
# The game sets these afresh in the first phase, and has used them by the end of the tick's GRIP.
WRITTEN_IN: dict[type, tuple[Phase, ...]] = {
    Grip: (Phase.SUSPENSION, Phase.DRIVE),
    Demand: (Phase.DRIVE,),
}


class ModMonitor:
    def __init__(self, schedule: Schedule, world: World, mod: Mod) -> None:
        self._mod, self._face = mod, mod.face_of(world)
        self._asked: set[type] = set()
        self._too_early: dict[type, str] = {}
        self._seen_early: set[type] = set()
        self._wasted: list[str] = []
        self._globals = self._globals_now()
        for entry in schedule.tick_systems:
            if entry.owner == mod.name and entry.replaces is None:
                entry.system = partial(self._run, entry, entry.system)

    def _run(self, entry: Entry, system: Callable[[World, float], None], world: World, dt: float) -> None:
        self._face.events_asked.clear()
        self._face.guard.written.clear()
        system(world, dt)
        self._asked |= self._face.events_asked
        for kind in self._face.events_asked:
            if entry.phase < (phase := SENT_IN.get(kind, entry.phase)):
                if world.events(kind):
                    self._seen_early.add(kind)
                self._too_early[kind] = (
                    f"{entry.name} reads {kind.__name__} in {entry.phase.name}, and so never sees one: they "
                    f"are sent in {phase.name}, and last until the end of the tick. Read them there or later"
                )
        for kind in self._face.guard.written & WRITTEN_IN.keys() if not self._wasted else ():
            if entry.phase not in (phases := WRITTEN_IN[kind]):
                self._wasted.append(
                    f"{entry.name} changes {kind.__name__} in {entry.phase.name}, to no effect: the "
                    f"game sets it afresh before using it. Change it in {phases[0].name}"
                )

    @property
    def fault(self) -> str | None:
        """A mod that brings an event about, as `finish` does, can see it early."""
        blind = [why for kind, why in self._too_early.items() if kind not in self._seen_early]
        return next(iter(sorted(blind) + self._wasted), None)

    @property
    def untried(self) -> list[str]:
        """The game's events that the mod looked for, and never got."""
        return sorted(kind.__name__ for kind in self._asked - self._face.events_seen if is_built_in(kind))

    def changed_globals(self) -> list[str]:
        return [name for name, text in self._globals_now().items() if self._globals.get(name) != text]

    def _globals_now(self) -> dict[str, str]:
        return {
            name: _text_of(value)
            for module in modules_of(self._mod.name).values()
            for name, value in vars(module).items()
            if not (name.startswith("__") or callable(value) or isinstance(value, ModuleType))
        }


def _text_of(value: object) -> str:
    try:
        return repr(value)
    except Exception:  # it is the mod's own code
        return ""
