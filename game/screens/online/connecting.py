"""Waiting for a host to admit the player."""

from collections.abc import Callable
from concurrent.futures import Future
from pathlib import Path

from components.controls import MenuAction, Presses
from game.base.errors import UserError
from game.base.jobs import Job
from game.base.progress import OnProgress
from game.desktop.stack import Screen, ScreenStack
from game.net.failures import NetError
from game.screens.dialog import Dialog
from game.screens.online.endings import as_sentence
from game.screens.online.membership import Membership
from game.ui import waiting
from game.ui.painter import Painter
from systems.render.overlay.canvas import WHITE

LIT_CELLS, CELLS_PER_S = 6, 24


class Connecting(Screen):
    owns_scene = True  # so the title's scene is not built now, which would stall the handshake

    def __init__(
        self,
        stack: ScreenStack,
        title: str,
        doing: str,
        start: Callable[[OnProgress], Membership],
        then: Callable[[Membership], Screen],
        on_ending: Callable[[NetError], object],
    ) -> None:
        """`start` runs on another thread, and `then` makes the screen that takes this one's place."""
        super().__init__(stack)
        self._title, self._doing, self._then, self._on_ending = title, doing, then, on_ending
        self._outcome, self._is_admitted = Job(start).outcome, False

    def takes_file(self, path: Path) -> bool:
        self.stack.notices.mention(f"{path.name} must wait until this is done. Drop it again then.")
        return True

    def update(self, presses: Presses, frame_s: float) -> None:
        if MenuAction.BACK in presses.menu:
            self.stack.leave(self)
        elif self._outcome.done():
            try:
                self._poll(self._outcome.result())
            except NetError as ending:
                self.stack.leave(self)
                self._on_ending(ending)
            except UserError as error:
                self.stack.swap(self, Dialog(self.stack, f"{self._title} FAILED", as_sentence(error)))

    def draw(self, ui: Painter) -> None:
        waiting.draw_backdrop(ui)
        waiting.draw_title_and_logo(ui, self._title)
        ui.canvas.text(self._doing.upper(), ui.left, waiting.STATUS_Y, 26, WHITE, room=ui.right - ui.left)
        waiting.draw_bar(ui, lambda cell: (ui.age_s * CELLS_PER_S - cell) % waiting.CELLS < LIT_CELLS)
        ui.footer([(MenuAction.BACK, "CANCEL")])

    def close(self) -> None:
        if not self._is_admitted:
            self._outcome.add_done_callback(_abandon)

    def _poll(self, membership: Membership) -> None:
        client = membership.client
        client.poll()
        if client.ending is not None:
            raise client.ending
        if client.lobby is not None:
            self._is_admitted = True
            self.stack.swap(self, self._then(membership))


def _abandon(outcome: Future[Membership]) -> None:
    if outcome.exception() is None:
        outcome.result().close()
