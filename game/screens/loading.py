"""Progress, while a race is being made ready."""

import random
from collections.abc import Callable
from typing import Generic, TypeVar

from components.controls import MenuAction, Presses
from game.base.errors import UserError
from game.base.jobs import Job
from game.base.progress import OnProgress
from game.desktop.stack import Screen, ScreenStack
from game.modes.rules import mode_rules
from game.screens.dialog import Dialog
from game.tracks.catalogue import Preview
from game.ui import waiting
from game.ui.cards import describe, draw_credit, draw_landscape, draw_map
from game.ui.painter import Painter
from game.ui.pointer import Box
from systems.render.overlay.canvas import GREY, WHITE, Align

T = TypeVar("T")

WORK_SHARE = 0.8  # of the bar. The rest is for the scene, which only this thread can build


class Loading(Screen, Generic[T]):
    owns_scene = True

    def __init__(
        self,
        stack: ScreenStack,
        title: str,
        work: Callable[[OnProgress], T],
        then: Callable[[T], Screen],
        track: Preview | None = None,
        miles: bool = False,
    ) -> None:
        """`work` runs on another thread, and `then` makes the screen that takes this one's place."""
        super().__init__(stack)
        self._title, self._track, self._job, self._then = title, track, Job(work), then
        self._tip = random.choice(mode_rules().tips)
        self._miles, self._is_done = miles, False

    def back(self) -> None:
        self.stack.leave(self)

    def finish(self) -> None:
        try:
            self.stack.swap(self, self._then(self._job.outcome.result()))
        except UserError as error:
            self.stack.swap(self, Dialog(self.stack, "THAT WILL NOT LOAD", str(error)))

    def update(self, presses: Presses, frame_s: float) -> None:
        if MenuAction.BACK in presses.menu:
            self.back()
        elif self._is_done:
            self.finish()
        else:
            # Finish in the next frame, so that the last step is drawn before the scene is built.
            self._is_done = self._job.outcome.done()

    def draw(self, ui: Painter) -> None:
        canvas, track, width = ui.canvas, self._track, ui.right - ui.left
        waiting.draw_backdrop(ui)
        picture = Box((canvas.width - 864) / 2, 126, 864, 380)
        if track is None:
            waiting.draw_title_and_logo(ui, self._title)
        else:
            ui.heading(track.name.upper(), self._title, describe(track, self._miles))
            draw_landscape(canvas, picture, track.theme)
            draw_map(canvas, picture, track)
            draw_credit(canvas, picture, track)
        share = 0.9 if self._is_done else self._job.share * WORK_SHARE
        doing = "Building the scenery" if self._is_done else self._job.doing
        canvas.text(doing.upper(), ui.left, waiting.STATUS_Y, 26, WHITE, room=width - 100)
        canvas.text(f"{share:.0%}", ui.right, waiting.STATUS_Y, 26, GREY, Align.RIGHT)
        waiting.draw_bar(ui, lambda cell: cell < share * waiting.CELLS)
        ui.footer([(MenuAction.BACK, "CANCEL")], self._tip)

    def close(self) -> None:
        self._job.cancel()
