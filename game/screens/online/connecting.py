"""The wait for a host to let one in."""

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
from game.ui.art import draw_logo
from game.ui.painter import SLATE, Painter
from systems.render.overlay.canvas import AMBER, WHITE, faded

CELLS, LIT = 40, 6


class Connecting(Screen):
    owns_scene = True  # building the title's would stall the handshake, which has only seconds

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
        self._outcome, self._is_in = Job(start).outcome, False

    def takes_file(self, path: Path) -> bool:
        self.stack.notices.mention(f"{path.name} must wait until this is done. Drop it again then.")
        return True

    def update(self, presses: Presses, frame_s: float) -> None:
        if MenuAction.BACK in presses.menu:
            self.stack.leave(self)
        elif self._outcome.done():
            try:
                self._knock(self._outcome.result())
            except NetError as ending:
                self.stack.leave(self)
                self._on_ending(ending)
            except UserError as error:
                self.stack.swap(self, Dialog(self.stack, f"{self._title} FAILED", as_sentence(error)))

    def draw(self, ui: Painter) -> None:
        canvas, width = ui.canvas, ui.right - ui.left
        canvas.panel(0, 0, canvas.width, canvas.height, SLATE, slant=0.0)
        canvas.end()
        ui.heading(self._title)
        draw_logo(canvas, canvas.width / 2 - 250, 290, 150)
        canvas.text(self._doing.upper(), ui.left, 550, 26, WHITE, room=width)
        for cell in range(CELLS):
            ink = AMBER if (ui.age_s * 24 - cell) % CELLS < LIT else faded(WHITE, 0.12)
            canvas.panel(ui.left + cell * width / CELLS, 572, width / CELLS - 4, 16, ink, slant=0.4)
        ui.footer([(MenuAction.BACK, "CANCEL")])

    def close(self) -> None:
        if not self._is_in:
            self._outcome.add_done_callback(_abandon)

    def _knock(self, membership: Membership) -> None:
        client = membership.client
        client.poll()
        if client.ending is not None:
            raise client.ending
        if client.lobby is not None:
            self._is_in = True
            self.stack.swap(self, self._then(membership))


def _abandon(outcome: Future[Membership]) -> None:
    if outcome.exception() is None:
        outcome.result().close()
