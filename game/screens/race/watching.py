"""A track or a mod that is saved in mid-race takes effect at once. A mistake shows until it is mended."""

from dataclasses import replace
from typing import TYPE_CHECKING

from pyglm.glm import distance

from components.body import Body
from components.race import Progress
from game.base.errors import UserError
from game.base.files import FORMAT
from game.base.jobs import Job
from game.base.progress import OnProgress
from game.mods import mods_of
from game.race.assembly import RaceSetup
from game.saves.checkpoint import Checkpoint
from game.tracks.catalogue import find_track
from game.tracks.library import file_stamp

if TYPE_CHECKING:
    from game.screens.race.riding import RaceScreen

LOOK_EVERY_S = 0.25


class FileWatch:
    def __init__(self, race: "RaceScreen", track_name: str) -> None:
        self._race, self._name, self._path = race, track_name, find_track(track_name)
        self._pinned, self._stamp, self._due_s = race.shell.notices.pinned, file_stamp(self._path), 0.0
        self._job: Job[RaceSetup] | None = None

    def look(self, frame_s: float) -> None:
        self._look_at_mods()
        self._due_s -= frame_s
        if self._due_s <= 0.0:
            self._due_s = LOOK_EVERY_S
            self._look_at_track()

    def close(self) -> None:
        self._pinned.clear()
        if self._job is not None:
            self._job.cancel()

    def _look_at_mods(self) -> None:
        live = self._race.live
        mods = mods_of(live.app)
        for name in mods.reload_changed(live.world):
            self._race.shell.notices.mention(f"The mod {name} has been reloaded.")
        self._pinned["mods"] = [str(failure) for failure in mods.failures]

    def _look_at_track(self) -> None:
        # Some editors take the file away for a moment as they save it.
        if (stamp := file_stamp(self._path)) not in (None, self._stamp):
            if self._job is not None:
                self._job.cancel()
            self._stamp, self._job = stamp, Job(self._rebuild)
        elif self._job is not None and self._job.outcome.done():
            job, self._job = self._job, None
            try:
                self._ride_on(job.outcome.result())
                self._pinned.pop("track", None)
            except UserError as error:
                self._pinned["track"] = [f"{error}. You are still on the road as it was."]

    def _rebuild(self, progress: OnProgress) -> RaceSetup:
        race = self._race
        track = race.shell.library.track(self._name, progress, race.event.terms.reverse)
        return race.shell.view.prepare(replace(race.live.setup, track=track))

    def _ride_on(self, setup: RaceSetup) -> None:
        """From about the same place, so that an author sees the bend that they have just changed."""
        race, track = self._race, setup.track
        world = race.live.world
        progress, place = world.get(race.bike, Progress), world.get(race.bike, Body).position
        gate = min(track.gates[:-1], key=lambda each: distance(each.centre, place)).index
        checkpoint = Checkpoint(FORMAT, track.id, track.revision, track.ribbon.length_m, gate, 0.0)
        race.event.checkpoint = checkpoint if progress.lap and progress.finish_time_s is None else None
        race.restart(setup)
        race.event.checkpoint = None  # the player's own restart is from the grid
        race.shell.notices.mention(f"{self._path.name} has been reloaded.")
