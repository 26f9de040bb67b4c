"""From what a lobby has agreed to a race. The host and each client do this for themselves."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from components.rival_rules import RivalRules
from components.track import Track
from components.weather import TIMES, USUAL, WEATHERS
from game.base import tuning
from game.base.errors import UserError
from game.base.files import read_text
from game.base.progress import OnProgress, unwatched
from game.base.words import tidy_name
from game.mods import is_bundled, load_ahead
from game.net.limits import MAX_TRACK_BYTES
from game.net.messages import Grid, Programme, TrackFile
from game.race.bikes import split_name
from game.race.setup import RaceSetup
from game.tracks.adopting import as_track_file
from game.tracks.build import build_track
from game.tracks.catalogue import find_track
from game.tracks.formats.toml_file import read_toml
from game.tracks.plan import Building, LayoutError, Plan
from game.tracks.roads.figures import ImportOptions

SHARED = Path("the game's track")  # how messages name a file that has come from someone else

_last_built: dict[TrackFile, tuple[Track, Plan]] = {}


def track_file(name: str, progress: OnProgress = unwatched) -> TrackFile:
    """One of the user's or the game's, ready to send. A road file is imported first."""
    path = find_track(name)
    is_toml = path.suffix.lower() == ".toml"
    text = read_text(path) if is_toml else as_track_file(path, ImportOptions(), progress)[0]
    if len(text.encode()) > MAX_TRACK_BYTES:
        raise UserError(f"{path}: larger than the limit of {MAX_TRACK_BYTES // 2**20} MB for online play")
    plan, _ = read_toml(path, text, tuning.load("building", Building))
    return TrackFile(re.sub(r"[^\w-]", "-", path.stem)[:60], tidy_name(plan.name), text)


def plan_of(file: TrackFile) -> Plan:
    return read_toml(SHARED, file.text, tuning.load("building", Building))[0]


def built(file: TrackFile, progress: OnProgress = unwatched) -> tuple[Track, Plan]:
    """The last track that was built is kept, for a rematch."""
    if (known := _last_built.get(file)) is not None:
        return known
    _last_built.clear()
    plan = plan_of(file)
    try:
        _last_built[file] = known = build_track(file.id, plan, progress), plan
    except LayoutError as error:
        raise UserError(f"{SHARED}: {error}") from None
    return known


def is_raceable(programme: Programme) -> bool:
    return (
        programme.difficulty in tuning.load("rivals", RivalRules).difficulties
        and programme.handling in tuning.names("handling")
        and programme.weather in WEATHERS
        and programme.time in (USUAL, *TIMES)
        and (not programme.bike or split_name(programme.bike)[0] in tuning.names("bikes"))
        and all(map(is_bundled, programme.bundled_mods))
    )


def own_mods(mods: Iterable[str]) -> tuple[tuple[str, ...], dict[str, str]]:
    """Those that are not part of the game, and their digests by name. Both ends must have the same."""
    own = tuple(mod for mod in mods if not is_bundled(mod))
    loaded = load_ahead(own)
    if broken := [
        each for each in loaded.failures if each.name not in loaded.stamp or not loaded.stamp[each.name]
    ]:
        raise UserError(str(broken[0]))
    return own, loaded.stamp


def mods_differ(hosts: dict[str, str], yours: dict[str, str]) -> str:
    """What the player must do to have the host's mods. Empty if they already match."""
    kinds = {
        "Switch on": hosts.keys() - yours.keys(),
        "Switch off": yours.keys() - hosts.keys(),
        "Get the host's copy of": {
            name for name in hosts.keys() & yours.keys() if hosts[name] != yours[name]
        },
    }
    return " ".join(
        f"{what} {', '.join(sorted(tidy_name(name)[:24] for name in names))}."
        for what, names in kinds.items()
        if names
    )


def setup_for(grid: Grid, track: Track, own: Sequence[str]) -> RaceSetup:
    programme = grid.programme
    return RaceSetup(
        track,
        laps=programme.laps,
        riders=max(programme.riders, len(grid.entrants)),
        difficulty=programme.difficulty,
        handling=programme.handling,
        seed=grid.seed,
        combat=programme.combat,
        boost=programme.boost,
        players=len(grid.entrants),
        mods=(*programme.bundled_mods, *own),
        bike_name=programme.bike or "stock",
        player_names=tuple(tidy_name(each.name) for each in grid.entrants),
        player_liveries=tuple(each.livery for each in grid.entrants),
        weather=programme.weather,
        time=programme.time,
        player_bikes=tuple(programme.bike or allowed_bike(each.bike) for each in grid.entrants),
        is_online=True,
    )


def allowed_bike(name: str) -> str:
    """The stock bike, in place of one that is unknown or has upgrades."""
    return name if name in tuning.names("bikes") else "stock"
