"""The lobby, at the foot of the online screens: it keeps the connection going, and follows the host."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from game.base.progress import OnProgress
from game.desktop.audio import Audio
from game.desktop.stack import Screen, ScreenStack
from game.net.failures import NetError
from game.net.messages import Grid, Why
from game.race.setup import RaceSetup
from game.saves.store import Store
from game.screens.loader import RaceLoader
from game.screens.loading import Loading
from game.screens.online.dropping import add_dropped_road
from game.screens.online.grid_loading import GridLoading
from game.screens.online.lobby import OnlineLobby
from game.screens.online.membership import Membership
from game.screens.online.race import OnlineRace
from game.screens.online.replay_keeper import ReplayKeeper
from game.ui.notices import MOST_SHOWN


class Visit(OnlineLobby):
    def __init__(
        self,
        stack: ScreenStack,
        store: Store,
        loader: RaceLoader,
        audio: Audio,
        membership: Membership,
        on_ending: Callable[[NetError], object],
    ) -> None:
        super().__init__(stack, store, loader, membership)
        self._audio, self._on_ending, self._client = audio, on_ending, membership.client
        self._replays = ReplayKeeper(self._client, store.writer, stack.notices)
        self._grid: Grid | None = None
        self._was_racing = False  # whether the lobby has said that this grid is racing
        membership.on_trouble = stack.notices.post
        if membership.own_host and membership.own_host.opening.news:
            stack.notices.mention(membership.own_host.opening.news)

    def attend(self, frame_s: float) -> None:
        client, stack = self._client, self.stack
        self.membership.poll()
        self._replays.poll()
        while client.notices and len(stack.notices.waiting) < MOST_SHOWN:
            stack.notices.mention(client.notices.popleft())
        if client.ending is not None:
            if not self._shows_last_results(client.ending):
                stack.leave(self)
                self._on_ending(client.ending)
        elif client.grid is not None and client.grid is not self._grid:
            self._grid, self._was_racing = client.grid, False
            stack.uncover(self)
            stack.push(self._loading(client.grid))
        elif self._grid is not None and client.results is None:
            if self._was_racing and not self.membership.lobby.is_racing:
                stack.notices.mention("The race is off, as its riders have all left.")
                stack.uncover(self)
            self._was_racing = self.membership.lobby.is_racing

    def takes_file(self, path: Path) -> bool:
        is_busy = any(isinstance(each, OnlineRace | Loading) for each in self.stack.screens)
        add_dropped_road(self.stack, self.store, path, is_busy)
        return True

    def close(self) -> None:
        self.membership.close()

    def _shows_last_results(self, ending: NetError) -> bool:
        is_showing = any(isinstance(each, OnlineRace) for each in self.stack.screens)
        return is_showing and self._client.results is not None and ending.why in (Why.CLOSED, Why.VANISHED)

    def _loading(self, grid: Grid) -> Screen:
        client, loader, track = self._client, self.loader, self._client.track

        def prepare(progress: OnProgress) -> RaceSetup:
            setup = client.prepare(grid, progress)
            # So a rematch, and the race behind the lobby, use the scene that is already built.
            return loader.renderer.prepare(replace(setup, track=loader.library.adopt(track, setup.track)))

        return GridLoading(
            self.stack, self.store, self.membership, prepare, partial(self._race, grid), self.back
        )

    def _race(self, grid: Grid, setup: RaceSetup) -> Screen:
        if (race := self._client.enter(grid, setup)) is None:
            raise self._client.ending or NetError(Why.GARBLED, self._client.place, "a race that has gone.")
        needs = self.stack, self.store, self.loader.renderer, self._audio
        return OnlineRace(*needs, self.membership, race, self._replays.ask, self.back)
