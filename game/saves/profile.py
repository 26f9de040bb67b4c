"""What `profile.json` holds, and the changes that can be made to it.

A change is a function from one profile to the next. It is applied to the one in memory and, later, to
whatever is then on disk, which is how two copies of the game keep each other's records.
"""

import json
from collections.abc import Callable, Iterable, Mapping
from datetime import UTC, datetime
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, field, to_builtins
from msgspec.structs import replace

from components.weather import DRY
from game.base.limits import MOST_UPGRADES
from game.base.words import encodable

FORMAT = 2
SOLO_CUP = "cup"
LARGEST_COUNT = 10**12
Count = Annotated[int, Meta(ge=0, le=LARGEST_COUNT)]
Level = Annotated[int, Meta(ge=0, le=MOST_UPGRADES)]
Seconds = Annotated[float, Meta(gt=0.0, lt=1e9)]


class Record(Struct, frozen=True):
    track: str
    time_s: Seconds
    sectors_s: tuple[Seconds, ...]
    date: str


class CupRun(Struct, frozen=True):
    """A cup in progress."""

    seed: int  # which also tells one run from another
    difficulty: str
    handling: str
    rounds: tuple[tuple[str, ...], ...] = ()  # the finishing order of each
    counts: bool = True  # until a mod or the inspector changes a round


class CupResult(Struct, frozen=True):
    seed: int
    difficulty: str
    handling: str
    place: Annotated[int, Meta(ge=1)]
    scores: dict[str, int]
    date: str


class EventResult(Struct, frozen=True):
    place: Annotated[int, Meta(ge=1)]
    medal: str  # or nothing
    order: tuple[str, ...]


class Career(Struct, frozen=True):
    credits: Count = 0
    results: dict[str, EventResult] = field(default_factory=dict)  # the best in each event
    grudges: dict[str, Count] = field(default_factory=dict)  # by rival
    paid: tuple[int, ...] = ()  # the latest finishes, so that none is paid twice
    bikes: dict[str, tuple[Level, Level, Level]] = field(default_factory=lambda: {"stock": (0, 0, 0)})
    bike: str = "stock"
    livery: Count = 0


class Mount(Struct, frozen=True):
    """What one player carries from stage to stage."""

    damage: Annotated[float, Meta(ge=0.0, le=1.0)] = 0.0
    weapon: str = "fist"
    is_mended: bool = False  # since the last stage


class StageResult(Struct, frozen=True):
    road: str
    objective: str
    is_met: bool
    takedowns: Count
    cash: int  # won, less fines


class Run(Struct, frozen=True):
    """One in progress, or one that has ended and whose summary has yet to be left."""

    seed: Count
    mounts: Annotated[tuple[Mount, ...], Meta(min_length=1)]
    cash: Count = 0
    busts: Count = 0
    perks: tuple[str, ...] = ()
    stages: tuple[StageResult, ...] = ()
    ending: Literal["", "win", "wreck", "arrest"] = ""


class Profile(Struct, frozen=True):
    format: int = FORMAT
    settings: dict[str, Any] = field(default_factory=dict)
    welcomed: bool = False
    clashes_told: tuple[str, ...] = ()  # between the player's bindings and the defaults
    records: dict[str, Record] = field(default_factory=dict)  # by `record_key`
    cup_runs: dict[str, CupRun] = field(default_factory=dict)
    cups: tuple[CupResult, ...] = ()
    cup_wins: int = 0
    career: Career = field(default_factory=Career)
    runs: dict[str, Run] = field(default_factory=dict)  # by the number of players
    run_scores: dict[str, Count] = field(default_factory=dict)  # the best, by code


Change = Callable[[Profile], Profile]


def today() -> str:
    return datetime.now(UTC).date().isoformat()


def record_key(mode: str, revision: str, bike: str, handling: str, weather: str = DRY) -> str:
    dry_key = f"{mode}-{revision}-{bike}-{handling}"
    return dry_key if weather == DRY else f"{dry_key}-{weather}"


def with_settings(changed: Mapping[str, Any]) -> Change:
    text = json.dumps(to_builtins(dict(changed)), ensure_ascii=False)
    plain = json.loads(encodable(text))  # some are paths
    return lambda profile: replace(profile, settings=profile.settings | plain)


def with_welcome(profile: Profile) -> Profile:
    return replace(profile, welcomed=True)


def with_clashes_told(told: Iterable[str]) -> Change:
    added = set(told)
    return lambda profile: replace(profile, clashes_told=tuple(sorted(added.union(profile.clashes_told))))


def with_record(key: str, record: Record) -> Change:
    """Unless a better one stands."""

    def change(profile: Profile) -> Profile:
        standing = profile.records.get(key)
        if standing is not None and standing.time_s <= record.time_s:
            return profile
        return replace(profile, records=profile.records | {key: record})

    return change


def with_cup(slot: str, run: CupRun | None) -> Change:
    def change(profile: Profile) -> Profile:
        others = {key: each for key, each in profile.cup_runs.items() if key != slot}
        return replace(profile, cup_runs=others if run is None else others | {slot: run})

    return change


def with_cup_result(result: CupResult) -> Change:
    """A run counts once, however often it is reported."""

    def change(profile: Profile) -> Profile:
        if any(each.seed == result.seed for each in profile.cups):
            return profile
        return replace(profile, cups=(*profile.cups, result), cup_wins=profile.cup_wins + (result.place == 1))

    return change


def migrated(document: dict[str, Any]) -> dict[str, Any]:
    """A parsed profile of any earlier format, in today's."""
    if document["format"] < 2 and document.get("cup"):  # it had one cup, and no career
        document = document | {"cup_runs": {SOLO_CUP: document["cup"]}}
    return document | {"format": FORMAT}
