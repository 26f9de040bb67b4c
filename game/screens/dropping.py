"""A road, map or track file dropped on the window is raced, a replay is played, and a mod is installed."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from game.base.progress import OnProgress, part_of
from game.desktop.stack import Screen, ScreenStack
from game.modes.quick import QuickRace
from game.mods import offer_figures, package
from game.saves.store import Store
from game.screens import drops
from game.screens.dialog import Dialog, confirm
from game.screens.drops import Earlier, Made, Outcome, Roads, Source, Tiles, TooLong
from game.screens.legs import LegsDialog
from game.screens.loader import RaceEntry, RaceLoader
from game.screens.loading import Loading
from game.screens.map_offer import MapOffer
from game.screens.race.riding import RaceScreen
from game.screens.road_choice import RoadChoice
from game.screens.settings.mod_install import install_dropped_mod
from game.tracks.adopting import keep_import
from game.tracks.maps.hgt_file import is_height_file
from game.tracks.maps.named_road import NamedRoad
from game.tracks.roads.figures import ImportOptions
from game.tracks.roads.parts import Part

Work = Callable[[OnProgress], tuple[Outcome, Tiles]]
IMPORTING_SHARE = 0.5


class Dropping:
    """It remembers the last road and the tiles, so that files may come one after another."""

    def __init__(
        self, stack: ScreenStack, store: Store, loader: RaceLoader, play_replay: Callable[[Path], object]
    ) -> None:
        self._stack, self._store, self._loader, self._play_replay = stack, store, loader, play_replay
        self._earlier = Earlier()
        self._page: Screen | None = None  # the screen that shows `_earlier.showing`

    def __call__(self, paths: Sequence[Path]) -> None:
        stack, path, racing = self._stack, paths[0], self._racing
        if racing is stack.screens[-1]:
            racing.pause()
        if isinstance(stack.screens[-1], Loading):
            stack.notices.mention(f"{path.name} must wait until this has loaded. Drop it again then.")
            return
        if path.suffix.lower() in (".replay", package.SUFFIX) and not is_height_file(path):
            self._open_other(path, paths[1:])
            return
        is_waiting = self._page in stack.screens
        earlier = self._earlier if is_waiting else replace(self._earlier, showing=None)
        load = partial(self._load, partial(drops.open_files, paths, earlier))
        if racing is None or is_waiting:
            load()
        else:
            loss = f"{path.name} would end the race that you are in."
            confirm(stack, "RACE THIS ROAD?", loss, ("LEAVE THE RACE", load), "STAY")

    @property
    def _racing(self) -> RaceScreen | None:
        return next((screen for screen in self._stack.screens if isinstance(screen, RaceScreen)), None)

    def _open_other(self, path: Path, rest: Sequence[Path]) -> None:
        if path.suffix.lower() == package.SUFFIX:
            install_dropped_mod(self._stack, self._store, path)
        else:
            self._play_replay(path)
        if rest:
            self(rest)

    def _load(self, work: Work, offers_map: bool = True) -> None:
        """With `offers_map`, a ride that has no map leads to the offer of one, and not to a race."""

        def prepare(progress: OnProgress) -> tuple[Outcome, Tiles, RaceEntry | None]:
            outcome, tiles = work(part_of(progress, 0.0, IMPORTING_SHARE))
            if not isinstance(outcome, Made) or (offers_map and outcome.source.is_bare):
                return outcome, tiles, None
            kept = keep_import(outcome.source.path, outcome.source.options, outcome.text)
            rest = part_of(progress, IMPORTING_SHARE, 1.0)
            return outcome, tiles, self._loader.prepare(QuickRace(), str(kept), False, rest)

        if len(self._stack.devices.players) == 1:
            self._stack.devices.players.clear()  # nobody else had joined yet
        offer_figures(self._store.settings.mods)  # the track may have a mod's theme
        self._stack.push(Loading(self._stack, "YOUR ROAD", prepare, lambda done: self._show(*done)))

    def _import(self, source: Source) -> None:
        tiles = self._earlier.tiles
        self._load(lambda progress: (drops.import_road(source, tiles, progress), tiles))

    def _show(self, outcome: Outcome, tiles: Tiles, entry: RaceEntry | None) -> Screen:
        stack, miles = self._stack, self._store.settings.miles
        source = outcome.source if isinstance(outcome, Made) else self._earlier.source
        if self._page is not None:
            stack.drop(self._page)
        self._earlier, self._page = Earlier(tiles, source), None
        names = [name for each in tiles.values() for name in each]
        if outcome is None:
            return Dialog(stack, "HEIGHTS READ", f"Now drop a ride or a map that lies on {names[-1]}.")
        if isinstance(outcome, TooLong):
            return LegsDialog(
                stack, outcome.source.path, outcome.legs, miles, partial(self._leg, outcome.source)
            )
        if isinstance(outcome, Roads):
            race = partial(self._road, outcome.path)
            self._page = RoadChoice(stack, outcome.path, outcome.roads, names, miles, race)
        elif entry is not None:
            return self._race(entry, outcome.changes)
        else:
            assert outcome.source.wanted is not None
            as_it_is = partial(self._load, lambda _: (outcome, tiles), False)
            self._page = MapOffer(stack, outcome.preview, outcome.source.wanted, names, miles, as_it_is)
        self._earlier = replace(self._earlier, showing=outcome)
        return self._page

    def _leg(self, source: Source, part_m: Part) -> None:
        self._import(replace(source, options=replace(source.options, part_m=part_m)))

    def _road(self, path: Path, road: NamedRoad) -> None:
        self._import(Source(path, ImportOptions(road=road.name), road.wanted))

    def _race(self, entry: RaceEntry, changes: list[str]) -> Screen:
        if (racing := self._racing) is not None:  # only now that the file has proved good
            self._stack.drop(racing)
        self._store.set(track=entry.track_name)
        self._stack.notices.mention(
            " ".join([f"{entry.setup.track.name} is now among your tracks.", *changes])
        )
        return self._loader.race_screen(entry)
