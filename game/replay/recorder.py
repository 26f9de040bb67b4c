"""Recording a race as it runs. It only watches: nothing in the simulation depends on it."""

from contextlib import suppress
from datetime import UTC, datetime

from msgspec.structs import replace

from components.clock import TICK_HZ
from components.controls import Player
from components.race import Outcome, Progress, Race, Rider
from components.track import Track
from game.modes.mode import Mode
from game.modes.registry import pack_mode
from game.mods import ModSet, is_bundled
from game.race.setup import RECORDED_FIELDS, RaceSetup
from game.replay.fingerprints import checksums
from game.replay.inputs import InputLog
from game.replay.pose_recorder import PoseRecorder, art_of
from game.replay.records import FRAME_TICKS, LONGEST_TICKS, Entrant, Header, ModStamp, Replay, Verification
from game.tracks.themes import load_theme
from systems.snapshot import capture
from systems.snapshot_codec import SnapshotError, pack, to_bytes
from systems.world import World

MOST_BYTES = 40_000_000  # two hours of eight riders, or seven minutes of a hundred
AFTER_OUTCOME_TICKS = 3 * TICK_HZ


class Recorder:
    """Make one when the race is ready for its first tick, and call it on both sides of each."""

    def __init__(self, setup: RaceSetup, mode: Mode, mods: ModSet, world: World) -> None:
        self.inputs = InputLog()
        self._mode, self._world = pack_mode(mode), world
        self._setup = {name: pack(getattr(setup, name)) for name in RECORDED_FIELDS}
        self._poses = PoseRecorder()
        own = {name.casefold() for name in setup.mods if is_bundled(name)}
        self._mods = [ModStamp(name, digest, name.casefold() in own) for name, digest in mods.stamp.items()]
        self._start: bytes | None = None
        self._checks: dict[int, dict[str, int]] = {}
        self._altered: tuple[int, str] | None = None
        self._ticks = 0  # recorded so far
        self._last_tick = LONGEST_TICKS  # that will be
        self._has_begun = False

    def before_tick(self) -> None:
        """After a rewind, what had been recorded of the future is dropped."""
        if self._world.tick < self._ticks:
            self._cut()
        self._begin()

    def after_tick(self) -> None:
        world = self._world
        if world.tick > self._last_tick:
            return
        self._ticks = world.tick
        self._poses.note_events(world)
        if world.tick % FRAME_TICKS == 0:
            self._poses.record(world, world.tick // FRAME_TICKS)
            if self._poses.size > MOST_BYTES:
                self._last_tick = world.tick
            elif world.single(Race).outcome is Outcome.FINISHED:  # in a window, a stalled race may yet go on
                self._last_tick = min(self._last_tick, world.tick + AFTER_OUTCOME_TICKS)
        elif world.tick % FRAME_TICKS == FRAME_TICKS // 2:  # at 60 fps, a picture with no poses to note
            self._poses.pack_one_chunk()
        if world.tick % TICK_HZ == 0:
            try:
                self._checks[world.tick] = checksums(world)
            except (RecursionError, AttributeError):  # which must not stop the race
                self._altered = self._altered or (world.tick - 1, "a mod's component could not be read")

    def alter(self, how: str) -> None:
        """Something other than a player's input has changed the race, so it can be verified only this far."""
        if self._altered is None or self._world.tick < self._altered[0]:
            self._altered = self._world.tick, how

    def replay(self) -> Replay:
        """The race so far. Recording can go on, and does not change it."""
        self._begin()
        world, ticks = self._world, self._ticks - self._ticks % FRAME_TICKS
        track = world.single(Track)
        entrants = [
            Entrant(rider.name, world.find(entity, Player) is not None, progress.finish_time_s)
            for entity, rider, progress in sorted(world.query(Rider, Progress), key=lambda row: row[2].place)
            if progress.entered
        ]
        now = datetime.now(UTC).isoformat(timespec="seconds")
        header = Header(now, track.name, track.ribbon.closed, world.single(Race).laps, ticks, entrants)
        inputs = {tick: changes for tick, changes in self.inputs.by_tick.items() if tick < ticks}
        verification = Verification(
            self._setup, self._mods, self._start, inputs, dict(self._checks), self._altered, mode=self._mode
        )
        theme = load_theme(track.theme)
        recording = replace(self._poses.so_far(), art=art_of(world))
        return Replay(header, track, theme, recording, verification)

    def _begin(self) -> None:
        """Not until the first tick, so that the grid has been set."""
        if self._has_begun:
            return
        self._has_begun = True
        with suppress(SnapshotError, RecursionError, AttributeError):
            self._start = to_bytes(capture(self._world))
        self._poses.record(self._world, 0)

    def _cut(self) -> None:
        tick = self._ticks = self._world.tick
        self._poses.cut(tick // FRAME_TICKS + 1)
        self._checks = {at: check for at, check in self._checks.items() if at <= tick}
        self._last_tick = LONGEST_TICKS
        if self._altered is not None and self._altered[0] > tick:
            self._altered = None
