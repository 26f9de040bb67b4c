"""Loading the race that the host has called."""

from collections.abc import Callable

from game.base.progress import OnProgress
from game.desktop.stack import Screen, ScreenStack
from game.race.setup import RaceSetup
from game.saves.store import Store
from game.screens.loading import Loading
from game.screens.online.membership import Membership
from game.ui.painter import Painter


class GridLoading(Loading[RaceSetup]):
    """The others are waiting, so the only way out is to leave the game."""

    def __init__(
        self,
        stack: ScreenStack,
        store: Store,
        membership: Membership,
        work: Callable[[OnProgress], RaceSetup],
        then: Callable[[RaceSetup], Screen],
        leave: Callable[[], object],
    ) -> None:
        super().__init__(stack, membership.round_title, work, then, membership.preview, store.settings.miles)
        self._client, self._leave = membership.client, leave

    def back(self) -> None:
        self._leave()

    def attend(self, frame_s: float) -> None:
        """Finish even under a dialog, so that the others are not kept waiting."""
        if self.stack.screens[-1] is not self and self._job.outcome.done():
            self.finish()

    def finish(self) -> None:
        with self._client.guarding():
            self.stack.swap(self, self._then(self._job.outcome.result()))

    def draw(self, ui: Painter) -> None:
        with self._client.guarding():
            super().draw(ui)
