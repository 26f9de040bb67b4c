"""A stage's checkpoint: the newest gate that the player has earned."""

import math
import re
from pathlib import Path

import msgspec

from components.controls import Player
from components.events import Finished, GateEarned
from components.track import Track
from game.base.errors import UserError
from game.base.files import FORMAT, check_format, decode, parse_json, read_text
from game.base.paths import user_folder
from game.saves.race_saves import RaceSaves
from game.tracks.catalogue import Preview
from systems.schedule import Phase, Schedule
from systems.world import World

SAVE_EVERY_GATES = 10  # and on leaving the race
SAME_LENGTH_M = 0.5


class Checkpoint(msgspec.Struct, frozen=True):
    format: int
    stage: str
    revision: str
    length_m: float
    gate: int
    time_s: float

    @property
    def resume(self) -> tuple[int, float]:
        return self.gate, self.time_s


def checkpoint_path(track: Track | Preview) -> Path:
    name = re.sub(r"[^-_0-9A-Za-z]", "_", track.id)[:60]
    return user_folder() / "checkpoints" / f"{name}-{track.revision[:8]}.json"


class CheckpointKeeper:
    def __init__(self, saves: RaceSaves) -> None:
        self._writer = saves.store.writer
        self._unsaved: tuple[Path, Checkpoint] | None = None
        saves.on_close.append(self.flush)

    def register(self, schedule: Schedule) -> None:
        schedule.add_system(self.keep_checkpoint, Phase.WATCH)

    def keep_checkpoint(self, world: World, dt: float) -> None:
        track = world.single(Track)
        for earned in world.events(GateEarned):
            gate = earned.count - 1
            if gate and not track.ribbon.closed and world.find(earned.bike, Player) is not None:
                checkpoint = Checkpoint(
                    FORMAT, track.id, track.revision, track.ribbon.length_m, gate, earned.time_s
                )
                self._unsaved = checkpoint_path(track), checkpoint
                if Finished(earned.bike) in world.events(Finished):
                    self._forget(checkpoint_path(track))
                elif gate % SAVE_EVERY_GATES == 0:
                    self.flush()

    def flush(self) -> None:
        if self._unsaved is not None:
            self._writer.save(*self._unsaved)
        self._unsaved = None

    def _forget(self, path: Path) -> None:
        self._unsaved = None
        self._writer.run(path, lambda: path.unlink(missing_ok=True))


def load_checkpoint(track: Track) -> Checkpoint:
    """The checkpoint saved for this stage, if it still fits the stage."""
    path = checkpoint_path(track)
    if track.ribbon.closed:
        raise UserError(f"{track.id} is a circuit, and only a stage can be resumed")
    if not path.is_file():
        raise UserError(
            f"there is no checkpoint for this version of {track.id}, so it can only be started afresh"
        )
    document = parse_json(path, read_text(path), "not a checkpoint")
    check_format(path, document)
    checkpoint = decode(path, document, Checkpoint)
    if problem := _misfit(checkpoint, track):
        raise UserError(f"{path}: {problem}. Start the stage afresh")
    return checkpoint


def _misfit(checkpoint: Checkpoint, track: Track) -> str | None:
    if checkpoint.stage != track.id:
        return f"this checkpoint is for {checkpoint.stage!r}, not {track.id!r}"
    if checkpoint.revision != track.revision:
        return "the road has been changed since this checkpoint was saved"
    then_m, now_m = checkpoint.length_m, track.ribbon.length_m
    if not abs(then_m - now_m) <= SAME_LENGTH_M:
        return f"this checkpoint is for {then_m:,.0f} m of road, not {now_m:,.0f} m"
    if not 0 <= checkpoint.gate < len(track.gates) - 1:
        return f"gate {checkpoint.gate} is not one of the stage's checkpoints, 0 to {len(track.gates) - 2}"
    if not 0.0 <= checkpoint.time_s < math.inf:
        return f"{checkpoint.time_s} s is not a time"
    return None
