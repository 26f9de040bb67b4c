"""Getting a track ready on another thread, and then opening the screen that needs it."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from components.track import Track
from components.weather import Conditions
from game.base.errors import UserError
from game.base.progress import OnProgress
from game.desktop.renderer import Renderer
from game.desktop.stack import Screen, ScreenStack
from game.modes.mode import Mode
from game.modes.players import usual_setup
from game.modes.rules import mode_rules
from game.race.setup import RaceSetup
from game.saves.store import Store
from game.screens.loading import Loading
from game.session.headless.medals import Medals
from game.tracks.library import TrackLibrary


class RaceEntry(NamedTuple):
    mode: Mode
    setup: RaceSetup
    track_name: str  # or its file's path


class RaceLoader:
    def __init__(
        self, stack: ScreenStack, store: Store, renderer: Renderer, race_screen: Callable[[RaceEntry], Screen]
    ) -> None:
        self.library, self.renderer, self.race_screen = TrackLibrary(), renderer, race_screen
        self.medals, self._stack, self._store = Medals(), stack, store

    def race(self, mode: Mode, track_name: str = "") -> None:
        """On this track, unless the mode has its own."""
        name, reverse = mode.track or (track_name, False)
        preview = self.library.preview(name, reverse)
        shown, miles = None if isinstance(preview, UserError) else preview, self._store.settings.miles
        work = partial(self.prepare, mode, name, reverse)
        self._stack.push(Loading(self._stack, mode.title, work, self.race_screen, shown, miles))

    def prepare(self, mode: Mode, track_name: str, reverse: bool, progress: OnProgress) -> RaceEntry:
        track = self.library.track(track_name, progress, reverse)
        setup = mode.set_up(usual_setup(track, self._store, self._stack.devices.player_count), self._store)
        return RaceEntry(mode, self.renderer.prepare(setup), track_name)

    def backdrop(self, progress: OnProgress) -> Track:
        """For behind the menus: the last track that was raced, whose scene is already built."""
        track = self.library.latest or self.library.track(mode_rules().attract.track, progress)
        return self.renderer.prepare(RaceSetup(track)).track

    def on_backdrop(self, title: str, then: Callable[[Track], Screen]) -> None:
        track = self.ready_backdrop
        self._stack.push(Loading(self._stack, title, self.backdrop, then) if track is None else then(track))

    @property
    def ready_backdrop(self) -> Track | None:
        """Menus have fair weather, whatever the last race had."""
        return self.library.latest if self.renderer.conditions == Conditions() else None
