"""A track or a mod that is saved in mid-race takes effect at once. A mistake shows until it is mended."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from pyglm.glm import distance

from components.body import Body
from components.race import Progress
from game.base.errors import UserError
from game.base.jobs import Job
from game.base.progress import OnProgress
from game.base.terminal import complain
from game.mods import ModSet
from game.race.setup import RaceSetup
from game.saves.error_log import write_log
from game.screens.loader import RaceEntry, RaceLoader
from game.session.session import Session
from game.tracks.catalogue import find_track
from game.tracks.library import file_stamp
from game.ui.notices import Notices

LOOK_EVERY_S = 0.25


class Reloader:
    def __init__(
        self, loader: RaceLoader, notices: Notices, entry: RaceEntry, restart: Callable[[RaceSetup], object]
    ) -> None:
        self._loader, self._notices, self._entry, self._restart = loader, notices, entry, restart
        self._path = find_track(entry.track_name)
        self._stamp, self._due_s = file_stamp(self._path), 0.0
        self._told: list[object] = []
        self._job: Job[RaceSetup] | None = None

    def look(self, session: Session, frame_s: float) -> None:
        for name in session.mods.reload_changed(session.world):
            self._notices.mention(f"The mod {name} has been reloaded.")
        self._notices.pinned["mods"] = [str(failure) for failure in session.mods.failures]
        self._tell_of(session.mods)
        self._due_s -= frame_s
        if self._due_s <= 0.0:
            self._due_s = LOOK_EVERY_S
            self._look_at_track(session)

    def close(self) -> None:
        self._notices.pinned.clear()
        if self._job is not None:
            self._job.cancel()

    def _tell_of(self, mods: ModSet) -> None:
        """Report each failure and clash once, for as long as it lasts."""
        for failure in mods.failures:
            if failure not in self._told:
                log = write_log(f"{failure}\n\n{failure.details}", "mod")
                complain(f"{failure}\n  The details are in {log}" if log else failure)
        for clash in mods.clashes:
            if clash not in self._told:
                self._notices.post(clash)
        self._told = [*mods.failures, *mods.clashes]

    def _look_at_track(self, session: Session) -> None:
        # Some editors take the file away for a moment as they save it.
        if (stamp := file_stamp(self._path)) not in (None, self._stamp):
            if self._job is not None:
                self._job.cancel()
            self._stamp, self._job = stamp, Job(partial(self._rebuild, session.setup))
        elif self._job is not None and self._job.outcome.done():
            job, self._job = self._job, None
            try:
                self._restart(_from_the_same_place(session, job.outcome.result()))
                self._notices.mention(f"{self._path.name} has been reloaded.")
                self._notices.pinned.pop("track", None)
            except UserError as error:
                self._notices.pinned["track"] = [f"{error}. You are still on the road as it was."]

    def _rebuild(self, setup: RaceSetup, progress: OnProgress) -> RaceSetup:
        name, reverse = self._entry.mode.track or (self._entry.track_name, False)
        track = self._loader.library.track(name, progress, reverse)
        return self._loader.renderer.prepare(replace(setup, track=track))


def _from_the_same_place(session: Session, setup: RaceSetup) -> RaceSetup:
    """Resume at the nearest gate, so that an author sees the bend that they have just changed."""
    world, bike = session.world, session.bikes[0]
    progress, body = world.get(bike, Progress), world.get(bike, Body)
    gate = min(setup.track.gates[:-1], key=lambda each: distance(each.centre, body.position)).index
    return replace(setup, resume=(gate, 0.0) if progress.lap and progress.finish_time_s is None else None)
