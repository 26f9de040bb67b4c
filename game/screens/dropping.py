"""A road or track file dropped on the window is raced, and a replay is played."""

from pathlib import Path
from typing import TYPE_CHECKING

from game.base.progress import OnProgress
from game.modes.quick import QuickRace
from game.mods import offer_figures
from game.race.assembly import RaceSetup
from game.screens.dialog import Dialog
from game.screens.race.loading import Loading
from game.screens.race.riding import RaceScreen
from game.screens.replays.shelf import load_replay
from game.screens.screen import Screen
from game.tracks.catalogue import adopt

if TYPE_CHECKING:
    from game.desktop.shell import Shell


def race_dropped_file(shell: "Shell", path: Path) -> None:
    def prepare(progress: OnProgress) -> tuple[QuickRace, RaceSetup, list[str]]:
        kept, changes = adopt(path, lambda share, doing: progress(0.3 * share, doing))
        event = QuickRace(shell, str(kept))
        track = shell.library.track(str(kept), lambda share, doing: progress(0.3 + 0.7 * share, doing))
        return event, shell.view.prepare(event.setup(track)), changes

    def race(prepared: tuple[QuickRace, RaceSetup, list[str]]) -> Screen:
        event, setup, changes = prepared
        if racing is not None:  # only now that the file has proved good
            shell.drop(racing)
        shell.set(track=event.track_name)
        shell.notices.mention(" ".join([f"{setup.track.name} is now among your tracks.", *changes]))
        return RaceScreen(shell, event, setup)

    def load() -> None:
        if len(shell.devices.seats) == 1:
            shell.devices.seats.clear()  # nobody else had joined yet
        offer_figures(shell.settings.mods)  # the track may have a mod's theme
        shell.push(Loading(shell, "YOUR ROAD", None, prepare, race))

    racing = next((screen for screen in shell.screens if isinstance(screen, RaceScreen)), None)
    if racing is shell.screens[-1]:
        racing.pause()
    if isinstance(shell.screens[-1], Loading):
        shell.notices.mention(f"{path.name} must wait until this has loaded. Drop it again then.")
    elif path.suffix.lower() == ".replay":
        load_replay(shell, path)
    elif racing is None:
        load()
    else:
        answers = ("LEAVE THE RACE", load), ("STAY", None)
        question = Dialog(
            shell, "RACE THIS ROAD?", f"{path.name} would end the race that you are in.", answers
        )
        question.menu.focus = 1
        shell.push(question)
