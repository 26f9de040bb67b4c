"""Medal times, from laps that rivals really ride. They are ridden in another process, once for each track."""

import hashlib
import multiprocessing
import os
import signal
from contextlib import suppress
from dataclasses import dataclass, replace
from multiprocessing.pool import AsyncResult, Pool
from pathlib import Path
from time import monotonic
from typing import NamedTuple

import msgspec

from components.race import Progress
from components.rival_rules import RivalRules
from components.rules import Rules
from components.specs import Handling
from components.track import Track
from components.weather import DRY
from game.base import tuning
from game.base.errors import UserError
from game.base.files import FORMAT, read_text
from game.base.paths import user_folder
from game.base.writing import write_atomically
from game.modes.rules import mode_rules
from game.race.bikes import bike_spec
from game.race.setup import RaceSetup
from game.session.session import Session
from game.tracks.catalogue import load_track

PATIENCE_S = 1.0
Times = dict[str, float]  # by metal, the best first. Empty where no rival could finish


class Ride(NamedTuple):
    """What a lap time depends on, apart from the rider."""

    revision: str
    bike: str
    handling: str
    weather: str = DRY


@dataclass(frozen=True, slots=True)
class Bundled:
    times: dict[str, Times]  # by stamp


@dataclass(frozen=True, slots=True)
class Cached:
    format: int
    times: Times


def medal_for(time_s: float | None, times: Times | None) -> str | None:
    if time_s is None or times is None:
        return None
    return next((metal for metal, limit_s in times.items() if time_s <= limit_s), None)


def medal_times(track: Track, bike: str, handling: str, weather: str = DRY) -> Times:
    times: Times = {}
    alone = RaceSetup(track, laps=2, riders=1, handling=handling, bike_name=bike, weather=weather)
    for metal, rule in mode_rules().medals.items():
        session = Session(replace(alone, difficulty=rule.difficulty))
        for _ in session.ticks_to_outcome():
            pass
        if not (laps_s := session.world.single(Progress).lap_times_s):
            return {}
        # On a road with no bends the rivals hardly differ, but the medals must stay in order.
        least_s = max(times.values()) + 0.1 if times else 0.0
        times[metal] = round(max(min(laps_s) * rule.allowance, least_s), 1)
    return times


class Medals:
    def __init__(self) -> None:
        self._known: dict[Ride, Times | None] = {}
        self._pool: Pool | None = None
        self._wanted_s = 0.0  # when those that are being ridden were last asked for
        self._riding: tuple[Ride, AsyncResult[Times]] | None = None

    def times(self, track_name: str, key: Ride, work_out: bool = True) -> Times | None:
        """None until they are known. Ask again."""
        if self._riding is not None and self._riding[1].ready():
            (ridden, result), self._riding = self._riding, None
            self._known[ridden] = result.get() if result.successful() else {}
        if key not in self._known:
            self._known[key] = bundled_times().get(stamp_of(key)) or _recall(_cache_path(key))
        if self._known[key] is not None or not work_out:
            return self._known[key]
        if self._riding is not None and self._riding[0] == key:
            self._wanted_s = monotonic()
        elif self._riding is None or monotonic() > self._wanted_s + PATIENCE_S:
            if self._riding is not None:  # the player has moved on to another track
                self.close()
            # Not a thread: esper's world is module state, and the frames need the interpreter.
            self._pool = self._pool or multiprocessing.get_context("spawn").Pool(1, _stand_aside)
            self._riding = key, self._pool.apply_async(_ride, (track_name, key, tuning.offered()))
            self._wanted_s = monotonic()
        return None

    def close(self) -> None:
        if self._pool is not None:
            self._pool.terminate()
            self._pool.join()
        self._pool = self._riding = None


def bundled_times() -> dict[str, Times]:
    """For the game's own tracks, as `make medals` rode them. Retuning changes their stamps."""
    return tuning.load("medals", Bundled).times


def _cache_path(ride: Ride) -> Path:
    return user_folder() / "cache" / f"medals-{stamp_of(ride)}.json"


def stamp_of(ride: Ride) -> str:
    figures = (
        ride.weather,
        bike_spec(ride.bike),
        tuning.load(f"handling/{ride.handling}", Handling),
        tuning.load("rivals", RivalRules),
        tuning.load("rules", Rules),
        mode_rules().medals,
    )
    return f"{ride.revision}-{hashlib.sha256(repr(figures).encode()).hexdigest()[:12]}"


def _recall(path: Path) -> Times | None:
    with suppress(UserError, msgspec.DecodeError, RecursionError):
        cached = msgspec.json.decode(read_text(path), type=Cached)
        if cached.format == FORMAT and list(cached.times) == list(mode_rules().medals):
            return cached.times
    return None


def _stand_aside() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the game takes Ctrl+C, and ends this process
    if hasattr(os, "nice"):
        os.nice(5)


def _ride(track_name: str, ride: Ride, from_mods: dict[str, object]) -> Times:
    for name, record in from_mods.items():  # the track may have a mod's theme
        tuning.offer(name, record)
    track = load_track(track_name)
    if track.revision != ride.revision:  # the file has been saved again since we were asked
        return {}
    times = medal_times(track, ride.bike, ride.handling, ride.weather)
    with suppress(OSError):  # then they are ridden again next time
        write_atomically(_cache_path(ride), msgspec.json.encode(Cached(FORMAT, times)))
    return times
