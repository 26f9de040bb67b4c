"""Where each choice leads. Only this knows every screen, and it hands each what it needs."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from game.base.errors import MachineError, UserError
from game.base.progress import OnProgress
from game.desktop.window import Window, open_window
from game.modes.cup import CupRound, open_cup
from game.modes.lesson import Lesson
from game.modes.run import RunStage
from game.modes.stage import Stage
from game.modes.time_trial import TimeTrial
from game.mods import load_ahead
from game.mods.additions import AddedMode
from game.replay.file import blaming, read_replay
from game.replay.player import stage_for
from game.replay.records import Replay
from game.saves.error_log import report_error
from game.saves.profile import with_welcome
from game.screens.attract import Attract
from game.screens.career import CareerScreen
from game.screens.cup import CupRoundScreen, CupScreen
from game.screens.dialog import Dialog
from game.screens.loader import RaceEntry, RaceLoader
from game.screens.loading import Loading
from game.screens.lobby import Lobby
from game.screens.online.menu import OnlineMenu
from game.screens.race.lesson import LessonScreen
from game.screens.race.riding import RaceScreen, StageScreen
from game.screens.race.trial import TrialScreen
from game.screens.replays.shelf import ReplayShelf
from game.screens.replays.viewer import ReplayViewer
from game.screens.rivals import Rivals
from game.screens.run.crossroads import Crossroads
from game.screens.run.stage import RunStageScreen
from game.screens.settings.actions import offer_actions
from game.screens.settings.clashes import tell_of_clashes
from game.screens.settings.mods import ModsScreen
from game.screens.settings.options import Options
from game.screens.title import ModeChoice, Title
from game.screens.track_choice import (
    ModModeChoice,
    QuickRaceChoice,
    StageChoice,
    TimeTrialChoice,
    TrackChoice,
)
from game.ui.rows import Button

if TYPE_CHECKING:
    from game.screens.online.gateway import Gateway

RACE_SCREENS = {
    CupRound: CupRoundScreen,
    TimeTrial: TrialScreen,
    Stage: StageScreen,
    Lesson: LessonScreen,
    RunStage: RunStageScreen,
}
MOST_SHARED_MODES = 2  # the split-screen lobby has room for this many of the mods' modes
WELCOME = (
    "A short guided ride shows you the throttle, the brakes, the boost and the fight. "
    "It takes a minute or two, and you can find it again under RACE."
)


class Routes:
    def __init__(self, window: Window) -> None:
        self.window, self.stack, self.store = window, window.stack, window.store
        self.loader = RaceLoader(self.stack, self.store, window.renderer, self.race_screen)
        window.on_drop = self._first_drop
        tell_of_clashes(self.stack, self.store)

    def run(self, attended: bool = True) -> None:
        """Until the last screen closes. An unexpected error is shown first, if somebody is watching."""
        try:
            self.window.run()
        except UserError:
            raise
        except Exception as error:
            message = report_error(error)
            if attended:
                self._apologise(message)
            raise MachineError(message) from None

    def _first_drop(self, paths: list[Path]) -> None:
        from game.screens.dropping import Dropping  # it brings in every importer

        self.window.on_drop = Dropping(self.stack, self.store, self.loader, self.replay)
        self.window.on_drop(paths)

    def title(self) -> None:
        stack, store = self.stack, self.store
        choices = (
            ("RACE", self.modes, "The career, quick races, cups, time trials and split screen."),
            ("ONLINE", self.online, "Race and fight your friends, at home or over the internet."),
            ("RIVALS", self.rivals, "Who they are, how they fight, and what they carry."),
            ("REPLAYS", self.replays, "Watch the races that you have saved, and take photos."),
            ("MODS", lambda: stack.push(ModsScreen(stack, store)), "Change the rules of the game."),
            ("OPTIONS", self.options, "Controls, sound and display."),
            ("QUIT", stack.quit, ""),
        )
        stack.push(Title(stack, store, Attract(self.loader), [Button(*each, large=True) for each in choices]))

    def online(self) -> None:
        def host(password: str, upnp: bool) -> None:
            self.gateway().host(password, upnp)

        self.stack.push(OnlineMenu(self.stack, self.store, host, lambda: self.gateway().browse()))

    def gateway(self) -> "Gateway":
        """The network's libraries are not imported until someone hosts or joins."""
        from game.screens.online.gateway import Gateway

        return Gateway(self.stack, self.store, self.loader, self.window.audio)

    def options(self) -> None:
        offer_actions(self.stack.devices, self.store, load_ahead(self.store.settings.mods).actions)
        self.stack.push(Options(self.stack, self.store))

    def modes(self) -> None:
        stack, store, lesson = self.stack, self.store, partial(self.loader.race, Lesson())
        quick, trial = partial(self.tracks, QuickRaceChoice), partial(self.tracks, TimeTrialChoice)
        modes = load_ahead(store.settings.mods).modes
        added: list[tuple[str, Callable[[], object], str]] = [
            (mode.title.upper(), partial(self.mod_mode, name, mode), mode.summary)
            for name, mode in modes.items()
        ]
        shared: dict[str, Callable[[], object]] = {
            "QUICK RACE": quick,
            "CUP": self.cup,
            "THE RUN": self.crossroads,
        }
        shared |= {title: go for title, go, _ in added[:MOST_SHARED_MODES]}
        lobby = partial(Lobby, stack, store, shared)
        choices: tuple[tuple[str, Callable[[], object], str], ...] = (
            ("CAREER", self.career, "Three tiers, a garage, and rivals who remember."),
            ("THE RUN", self.crossroads, "Ten new roads, one bike, and a shop. How far can you get?"),
            ("QUICK RACE", quick, "One race, on any track, by your rules."),
            ("CUP", self.cup, "Three circuits and eight riders. Points decide it."),
            ("TIME TRIAL", trial, "You, your ghost, and three medals."),
            ("STAGES", partial(self.tracks, StageChoice), "End to end on the open road. Stop and resume."),
            ("SPLIT SCREEN", lambda: stack.push(lobby()), "Two to four of you, on pads or the keyboard."),
            ("LEARN TO RIDE", lesson, "A guided ride, and a first fight."),
            *added,
        )
        stack.push(ModeChoice(stack, [Button(*each, large=True) for each in choices]))
        if not store.profile.welcomed:
            store.change(with_welcome)
            answers = ("LEARN TO RIDE", lesson), ("SKIP", None)
            stack.push(Dialog(stack, "FIRST TIME ON THE BIKE?", WELCOME, answers))

    def career(self) -> None:
        self.stack.push(CareerScreen(self.stack, self.store, self.loader))

    def crossroads(self) -> None:
        self.stack.push(Crossroads(self.stack, self.store, self.loader))

    def cup(self) -> None:
        cup = open_cup(self.stack.devices.player_count)
        self.stack.push(CupScreen(self.stack, self.store, self.loader, cup))

    def rivals(self) -> None:
        self.stack.push(Rivals(self.stack, self.window.renderer))

    def tracks(self, choice: type[TrackChoice]) -> None:
        choice(self.stack, self.store, self.loader).open()

    def mod_mode(self, name: str, mode: AddedMode) -> None:
        ModModeChoice(self.stack, self.store, self.loader, name, mode).open()

    def race_screen(self, entry: RaceEntry) -> RaceScreen:
        kind = RACE_SCREENS.get(type(entry.mode.base), RaceScreen)
        return kind(self.stack, self.store, self.loader, self.window.audio, entry)

    def replays(self) -> None:
        self.store.writer.wait()  # for one that is still being saved
        self.stack.push(ReplayShelf(self.stack, self.replay))

    def replay(self, path: Path) -> None:
        def prepare(progress: OnProgress) -> Replay:
            progress(0.2, "Reading the replay")
            replay = read_replay(path)
            progress(0.7, "Laying the road")
            with blaming(path):
                self.window.renderer.prepare(stage_for(replay))
            return replay

        self.stack.push(Loading(self.stack, "REPLAY", prepare, lambda replay: self.viewer(replay, path)))

    def viewer(self, replay: Replay, path: Path) -> ReplayViewer:
        return ReplayViewer(self.stack, self.store, self.window.renderer, self.window.audio, replay, path)

    def _apologise(self, message: str) -> None:
        try:
            self.stack.quit()
            self.stack.push(Dialog(self.stack, "SOMETHING WENT WRONG", message, [("QUIT", self.stack.quit)]))
            self.window.run()
        except Exception as error:  # too broken to say so here, but the terminal still gets the message
            report_error(error)


@contextmanager
def open_game(size: tuple[int, int] | None = None, **overrides: Any) -> Iterator[Routes]:
    """A window with no screen in it yet. `overrides` are settings for this run only."""
    with open_window(size, overrides) as window, closing((routes := Routes(window)).loader.medals):
        yield routes
