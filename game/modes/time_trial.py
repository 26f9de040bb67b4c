"""Alone against the clock, with a ghost of the best lap."""

from dataclasses import dataclass, replace
from functools import partial

from components.bike import Bike, Steering
from components.body import Body
from components.events import GateEarned, LapCompleted
from components.modes import LapTimer
from components.race import Progress, Race
from components.track import Track
from game.modes.laps import keep_record, key_of, time_laps
from game.modes.mode import Mode, give_player
from game.modes.rules import mode_rules
from game.race.results import Result, result_of
from game.race.setup import RaceSetup
from game.saves.ghosts import FORMAT, Ghost, GhostPose, ghost_path, save_ghost
from game.saves.race_saves import RaceSaves
from game.saves.store import Store
from systems.schedule import Phase, Schedule
from systems.world import World

RECORDS = "trial"


@dataclass(frozen=True)
class TimeTrial(Mode):
    title = "TIME TRIAL"

    def set_up(self, usual: RaceSetup, store: Store) -> RaceSetup:
        settings = store.settings
        alone = replace(usual, laps=settings.trial_laps, riders=1, combat=False)
        return replace(alone, weather=settings.weather, time=settings.time)

    def register(self, schedule: Schedule) -> None:
        give_player(schedule, LapTimer)
        schedule.add_system(time_laps, Phase.RECOVERY)

    def register_saves(self, schedule: Schedule, saves: RaceSaves) -> None:
        schedule.add_system(partial(keep_record, RECORDS, saves), Phase.WATCH)
        schedule.add_system(GhostRecorder(saves).record_ghost, Phase.WATCH)

    def result(self, world: World) -> Result:
        return replace(result_of(world), laps=tuple(world.single(LapTimer).laps))


class GhostRecorder:
    """A race that has been rewound sets no record, so the poses need not rewind with it."""

    def __init__(self, saves: RaceSaves) -> None:
        self._saves = saves
        self._gate_times_s: dict[int, float] = {}
        self._poses: list[GhostPose] = []

    def record_ghost(self, world: World, dt: float) -> None:
        race, (bike, _, progress) = world.single(Race), world.query(LapTimer, Progress)[0]
        if not (race.sets_records and progress.lap):
            return
        for lap in world.events(LapCompleted):
            crossed_s = progress.finish_time_s or progress.lap_started_s
            self._pose(world, bike, lap.time_s + race.clock_s - crossed_s)
            self._keep(Ghost(FORMAT, lap.time_s, self._gate_times_s, self._poses))
            self._gate_times_s, self._poses = {}, []
        if progress.finish_time_s is None:
            for earned in world.events(GateEarned):
                if gate := (earned.count - 1) % len(world.single(Track).gates):
                    self._gate_times_s[gate] = earned.time_s - progress.lap_started_s
            if not self._poses or world.tick % mode_rules().ghost_every_ticks == 0:
                self._pose(world, bike, race.clock_s - progress.lap_started_s)

    def _pose(self, world: World, bike: int, time_s: float) -> None:
        body, lean_rad = world.get(bike, Body), world.get(bike, Steering).lean_rad
        x, y, z = body.position - body.up * world.get(bike, Bike).spec.suspension.ride_height_m
        contact, turn = (round(x, 3), round(y, 3), round(z, 3)), body.orientation
        orientation = round(turn.w, 4), round(turn.x, 4), round(turn.y, 4), round(turn.z, 4)
        self._poses.append(GhostPose(round(time_s, 4), contact, orientation, round(lean_rad, 3)))

    def _keep(self, ghost: Ghost) -> None:
        saves, key = self._saves, key_of(RECORDS, self._saves.setup)
        if saves.awards.ghost is None or ghost.time_s < saves.awards.ghost.time_s:
            saves.awards.ghost = ghost
            saves.store.writer.run(ghost_path(key), partial(save_ghost, key, ghost))
