"""One race after another, on the host: the programme, the grid, the results and the cup."""

import gc
import secrets
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from msgspec.structs import replace

from components.track import Track
from game.base.errors import UserError
from game.base.jobs import Job
from game.base.limits import MAX_ONLINE_RIDERS
from game.base.words import counted
from game.modes.cup_table import standings
from game.modes.mode import Mode
from game.modes.registry import pack_mode
from game.modes.rules import mode_rules
from game.mods import load_ahead
from game.net.door import Door
from game.net.hosted_race import HostedRace
from game.net.limits import MAX_REPLAY_BYTES
from game.net.link import Link
from game.net.messages import CupRow, Entrant, Grid, Notice, Programme, ReplayFile, Results, TrackFile
from game.net.programme import built, setup_for, track_file
from game.net.rules import online_rules
from game.race.results import Order
from game.replay.file import replay_bytes
from game.tracks.plan import Plan


@dataclass(frozen=True)
class Terms:
    """What a host is started with."""

    track: TrackFile
    programme: Programme = field(default_factory=Programme)
    mods: tuple[str, ...] = ()  # that are not part of the game
    mode: Mode = field(default_factory=Mode)
    seed: int | None = None  # of the first race
    password: str = ""
    players: int | None = None  # it starts by itself once it has this many
    races: int | None = None
    has_leader: bool = True  # who may change the programme, and remove people
    owner_key: bytes | None = None  # the leader's. Without one, whoever has been here longest leads


class Meeting:
    def __init__(self, terms: Terms, door: Door, log: Callable[[str], object]) -> None:
        self.programme, self.chosen_track = terms.programme, terms.track
        self.race: HostedRace | None = None
        self.races_run = 0
        self.building: Job[tuple[Track, Plan]] | None = None
        self.on_results: Callable[[HostedRace], object] = lambda race: None
        self._terms, self._door, self._log = terms, door, log
        self._plan: Plan | None = None
        self._cup: list[Order] = []
        self._cup_tracks = [track_file(name) for name in mode_rules().cup.tracks]
        self._replay: Job[bytes] | None = None
        self._replays_owed: list[tuple[Link, int, Job[bytes]]] = []
        self._grids = 0  # how many have been set
        self._since_s = 0.0  # when the grid was set, or the race ended
        self._has_lapsed = True  # no race yet, or everyone left after one: the lobby must fill up first

    @property
    def is_racing(self) -> bool:
        return self.building is not None or (self.race is not None and self.race.report is None)

    @property
    def is_over(self) -> bool:
        return self._terms.races is not None and self.races_run >= self._terms.races

    @property
    def cup_round(self) -> int:
        return len(self._cup) % len(self._cup_tracks)

    @property
    def track(self) -> TrackFile:
        """The one that is being raced, or will be next."""
        return self._cup_tracks[self.cup_round] if self.programme.is_cup else self.chosen_track

    @property
    def cup_table(self) -> tuple[CupRow, ...]:
        rows = standings(self._cup, mode_rules().cup.points, players=0) if self._cup else []
        return tuple(CupRow(each.key, each.points) for each in rows[:MAX_ONLINE_RIDERS])

    def change(self, programme: Programme) -> None:
        self._cup = self._cup if programme.is_cup == self.programme.is_cup else []
        self.programme = programme

    def poll(self, now_s: float) -> None:
        race, waits = self.race, online_rules().waits
        if self.building is not None:
            self._take_track(now_s)
        elif race is not None and race.report is None:
            self._run(race, now_s)
        elif self._is_time(now_s):
            self._build()
        elif race is not None and now_s < self._since_s + waits.cool_down_s:
            race.run(now_s)
        self._send_replays()

    def replay(self) -> Job[bytes]:
        """Of the race that has just been run."""
        assert self.race is not None
        if self._replay is None:
            replay, plan = self.race.session.record().replay(), self._plan
            self._replay = Job(lambda _: replay_bytes(replay, plan))
        return self._replay

    def owe_replay(self, link: Link, race: int) -> None:
        if self.race is not None and self.race.grid.race == race and not self.is_racing:
            self._replays_owed.append((link, race, self.replay()))
        else:
            link.send(Notice("The host no longer has that race."))

    def _is_time(self, now_s: float) -> bool:
        """A host that starts by itself carries on with whoever stays."""
        present, needed = self._door.present, self._terms.players
        self._has_lapsed |= not present
        if not present or self.is_over:
            return False
        if needed is None:
            return all(each.choice.is_ready for each in present)
        if self._has_lapsed:
            return len(present) >= needed
        return now_s >= self._since_s + online_rules().waits.between_races_s

    def _build(self) -> None:
        self.race, self._replay, self._has_lapsed = None, None, False
        self._cup = self._cup if self.cup_round else []
        gc.collect()  # frees the last race, now that a pause hurts nobody
        self.building = Job(partial(built, self.track))

    def _take_track(self, now_s: float) -> None:
        assert self.building is not None
        if not self.building.outcome.done():
            return
        outcome, self.building, present = self.building.outcome, None, self._door.present
        for person in self._door.people:
            person.seat, person.choice = None, replace(person.choice, is_ready=False)
        try:
            track, self._plan = outcome.result()
        except UserError as error:
            self._log(f"the race cannot start: {error}")
            for person in present:
                person.link.send(Notice(f"The race cannot start: {error}"[:500]))
            return
        if not present:
            return
        seed = secrets.randbits(32) if self._terms.seed is None else (self._terms.seed + self._grids) % 2**63
        entrants = tuple(Entrant(each.name, each.choice.bike, each.choice.livery) for each in present)
        mods = load_ahead((*self.programme.bundled_mods, *self._terms.mods)).stamp
        self._grids, self._since_s = self._grids + 1, now_s
        grid = Grid(self._grids, self.programme, seed, entrants, mods, pack_mode(self._terms.mode))
        self.race = HostedRace(grid, setup_for(grid, track, self._terms.mods))
        self._log(f"race {self.races_run + 1}: {self.track.name}, with {counted(len(present), 'player')}")
        for seat, person in enumerate(present):
            person.seat = seat
            person.send_grid(self.track, grid)

    def _run(self, race: HostedRace, now_s: float) -> None:
        waits, seated = online_rules().waits, [each for each in self._door.people if each.seat is not None]
        if not seated and self._terms.races is None:
            self._log("everyone has left, so the race is off")
            self.race = None
            return
        if race.start_s is None:
            has_loaded = all(each.link in race.viewers or not each.is_here for each in seated)
            if has_loaded or now_s > self._since_s + waits.loading_s:
                race.start_s = now_s + waits.starting_s
        race.run(now_s)
        if race.report is not None:
            order = tuple(rider["name"] for rider in race.report["riders"])
            self.races_run, self._since_s = self.races_run + 1, now_s
            self._cup += [order] * self.programme.is_cup
            self._log(f"{order[0]} won")
            for person in self._door.present:
                person.link.send(Results(race.grid.race, race.report))
            self.on_results(race)

    def _send_replays(self) -> None:
        for owed in [each for each in self._replays_owed if each[2].outcome.done()]:
            self._replays_owed.remove(owed)
            link, race, job = owed
            content = job.outcome.result()
            is_small = len(content) <= MAX_REPLAY_BYTES
            link.send(ReplayFile(race, content) if is_small else Notice("That replay is too large to send."))
