"""A road or track file dropped on the window is raced, a replay is played, and a mod is installed."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from game.base.progress import OnProgress, part_of
from game.desktop.stack import Screen, ScreenStack
from game.modes.quick import QuickRace
from game.mods import offer_figures, package
from game.saves.store import Store
from game.screens.dialog import confirm
from game.screens.legs import LegsDialog
from game.screens.loader import RaceEntry, RaceLoader
from game.screens.loading import Loading
from game.screens.race.riding import RaceScreen
from game.screens.settings.mods import install_dropped_mod
from game.tracks.catalogue import adopt
from game.tracks.roads.parts import Part, TooLongError

Prepared = tuple[RaceEntry, list[str]] | list[Part]  # a race and what was changed for it, or legs to offer


def race_dropped_file(
    stack: ScreenStack, store: Store, loader: RaceLoader, play_replay: Callable[[Path], object], path: Path
) -> None:
    def race(prepared: Prepared) -> Screen:
        if isinstance(prepared, list):
            return LegsDialog(stack, path, prepared, store.settings.miles, load)
        entry, changes = prepared
        if racing is not None:  # only now that the file has proved good
            stack.drop(racing)
        store.set(track=entry.track_name)
        stack.notices.mention(" ".join([f"{entry.setup.track.name} is now among your tracks.", *changes]))
        return loader.race_screen(entry)

    def load(part_m: Part | None = None) -> None:
        if len(stack.devices.players) == 1:
            stack.devices.players.clear()  # nobody else had joined yet
        offer_figures(store.settings.mods)  # the track may have a mod's theme
        stack.push(Loading(stack, "YOUR ROAD", partial(_prepare, loader, path, part_m), race))

    racing = next((screen for screen in stack.screens if isinstance(screen, RaceScreen)), None)
    if racing is stack.screens[-1]:
        racing.pause()
    if isinstance(stack.screens[-1], Loading):
        stack.notices.mention(f"{path.name} must wait until this has loaded. Drop it again then.")
    elif path.suffix.lower() == ".replay":
        play_replay(path)
    elif path.suffix.lower() == package.SUFFIX:
        install_dropped_mod(stack, store, path)
    elif racing is None:
        load()
    else:
        loss = f"{path.name} would end the race that you are in."
        confirm(stack, "RACE THIS ROAD?", loss, ("LEAVE THE RACE", load), "STAY")


def _prepare(loader: RaceLoader, path: Path, part_m: Part | None, progress: OnProgress) -> Prepared:
    try:
        kept, changes = adopt(path, part_of(progress, 0.0, 0.3), part_m)
    except TooLongError as error:
        if part_m is not None:
            raise
        return error.legs
    return loader.prepare(QuickRace(), str(kept), False, part_of(progress, 0.3, 1.0)), changes
