"""Timing a player's laps by sector, with their poses, and keeping the best."""

from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

from components.bike import Bike, Steering
from components.body import Body
from components.events import GateEarned, LapCompleted
from components.race import Progress, Race
from components.track import Track
from game.base import tuning
from game.desktop.race_view import RaceView
from game.modes.rules import ModeRules
from game.race.assembly import RaceSetup
from game.saves.ghosts import FORMAT, Ghost, Sample
from game.saves.profile import Record, record_key, today, with_record
from game.saves.store import Store
from systems.schedule import Phase
from systems.world import World


class Lap(NamedTuple):
    ghost: Ghost
    sectors_s: tuple[float, ...]


class LapTimer:
    """It only watches: nothing in the simulation depends on it."""

    def __init__(self, live: RaceView, on_lap: Callable[["LapTimer"], object]) -> None:
        self.laps: list[Lap] = []
        self._bike, self._on_lap, self._rules = live.camera.target, on_lap, tuning.load("modes", ModeRules)
        self._gate_times_s: dict[int, float] = {}
        self._samples: list[Sample] = []
        track, sectors = live.world.single(Track), self._rules.sectors
        self._gates = len(track.gates)
        self._sector_ends = [self._gates * number // sectors for number in range(1, sectors)]
        live.app.add_system(self.time_laps, Phase.RECOVERY)

    @property
    def sectors_s(self) -> tuple[float, ...]:
        """Those of this lap that are done."""
        ends_s = [self._gate_times_s[gate] for gate in self._sector_ends if gate in self._gate_times_s]
        return tuple(end - start for start, end in pairwise([0.0, *ends_s]))

    def time_laps(self, world: World, dt: float) -> None:
        progress = world.get(self._bike, Progress)
        for lap in world.events(LapCompleted):
            if lap.bike == self._bike:
                crossed_s = progress.finish_time_s or progress.lap_started_s
                self._sample(world, lap.time_s + world.single(Race).clock_s - crossed_s)
                ghost = Ghost(FORMAT, lap.time_s, self._gate_times_s, self._samples)
                self.laps.append(Lap(ghost, (*self.sectors_s, lap.time_s - sum(self.sectors_s))))
                self._gate_times_s, self._samples = {}, []
                self._on_lap(self)
        if progress.lap and progress.finish_time_s is None:
            for earned in world.events(GateEarned):
                if earned.bike == self._bike and (gate := (earned.count - 1) % self._gates):
                    self._gate_times_s[gate] = earned.time_s - progress.lap_started_s
            if not self._samples or world.tick % self._rules.ghost_every_ticks == 0:
                self._sample(world, world.single(Race).clock_s - progress.lap_started_s)

    def _sample(self, world: World, time_s: float) -> None:
        time_s, body = round(time_s, 4), world.get(self._bike, Body)
        while self._samples and self._samples[-1].time_s >= time_s:  # the inspector can turn time back
            self._samples.pop()
        x, y, z = body.position - body.up * world.get(self._bike, Bike).spec.suspension.ride_height_m
        turn, lean_rad = body.orientation, world.get(self._bike, Steering).lean_rad
        orientation = round(turn.w, 4), round(turn.x, 4), round(turn.y, 4), round(turn.z, 4)
        self._samples.append(
            Sample(time_s, (round(x, 3), round(y, 3), round(z, 3)), orientation, round(lean_rad, 3))
        )


def key_of(mode: str, setup: RaceSetup) -> str:
    return record_key(mode, setup.track.revision, setup.bike_name, setup.handling)


def keep_record(store: Store, mode: str, live: RaceView, lap: Lap) -> bool:
    """Returns whether it is one."""
    key, time_s = key_of(mode, live.setup), lap.ghost.time_s
    standing = store.profile.records.get(key)
    if not live.world.single(Race).sets_records or (standing is not None and standing.time_s <= time_s):
        return False
    store.change(with_record(key, Record(live.setup.track.id, time_s, lap.sectors_s, today())))
    return True
