"""The list of saved replays."""

from datetime import datetime
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from components.controls import MenuAction
from components.sound import Sound
from game.base.errors import UserError
from game.base.progress import OnProgress
from game.race.assembly import RaceSetup
from game.replay.file import SUFFIX, blaming, read_header, read_replay, replay_folder
from game.replay.records import Header, Replay
from game.screens.dialog import Dialog
from game.screens.race.loading import Loading
from game.screens.replays.viewer import ReplayViewer
from game.screens.screen import MenuScreen
from game.ui.menu import Menu
from game.ui.painter import BODY_TOP, SLATE, Painter
from game.ui.pointer import Box
from game.ui.rows import Button, Hover, Row
from systems.render.hud.style import clock
from systems.render.overlay.canvas import AMBER, BLACK, GREY, RED, WHITE, Align

if TYPE_CHECKING:
    from game.desktop.shell import Shell

MOST_ENTRANTS, LINE_HEIGHT = 8, 38
NONE_YET = "Nothing here yet. When a race is over, choose SAVE REPLAY under its results."


def load_replay(shell: "Shell", path: Path) -> None:
    def prepare(progress: OnProgress) -> Replay:
        progress(0.2, "Reading the replay")
        replay = read_replay(path)
        progress(0.7, "Laying the road")
        with blaming(path):
            shell.view.prepare(RaceSetup(replay.track))
        return replay

    shell.push(Loading(shell, "REPLAY", None, prepare, lambda replay: ReplayViewer(shell, replay, path)))


class Saved(Button):
    label_share = 0.6

    def __init__(self, shell: "Shell", path: Path) -> None:
        self.path, self.header, self.fault = path, None, ""
        try:
            self.header = read_header(path)
        except UserError as error:
            self.fault = str(error)
        label = self.header.track_name.upper() if self.header else path.name
        super().__init__(label, partial(load_replay, shell, path), path.name)

    def draw(self, ui: Painter, box: Box, focused: bool, hover: Hover) -> None:
        super().draw(ui, box, focused, hover)
        when = (
            f"{datetime.fromisoformat(self.header.recorded).astimezone():%Y-%m-%d  %H:%M}"
            if self.header
            else "UNREADABLE"
        )
        ink = BLACK if focused else GREY if self.header else RED
        ui.canvas.text(when, box.right - 18, box.middle, 21, ink, Align.RIGHT, room=box.width * 0.36)


class ReplayShelf(MenuScreen):
    def __init__(self, shell: "Shell") -> None:
        super().__init__(shell)
        shell.writer.wait()  # for one that is still being saved
        self._list()

    def handle(self, action: MenuAction) -> Sound | None:
        row = self.menu.focused
        if action is MenuAction.ERASE and isinstance(row, Saved):
            answers = ("DELETE", partial(self._delete, row.path)), ("KEEP", None)
            dialog = Dialog(self.shell, "DELETE THIS REPLAY?", row.path.name, answers)
            dialog.menu.focus = 1
            self.shell.push(dialog)
            return Sound.MENU_CHOOSE
        return super().handle(action)

    def draw(self, ui: Painter) -> None:
        ui.shade(0.55)
        row, half = self.menu.focused, (ui.right - ui.left) / 2
        if not isinstance(row, Saved):
            ui.heading("REPLAYS")
            bottom = ui.paragraph(NONE_YET, ui.left, BODY_TOP + 20, 2 * half, 30)
            bottom = ui.paragraph(
                f"Replays from others go in {replay_folder()}", ui.left, bottom + 10, 2 * half, 23, GREY
            )
            self.menu.draw(ui, ui.left + 8, bottom + 30, 260)
            self.draw_footer(ui)
            return
        ui.heading("REPLAYS", f"{len(self.menu.rows)} SAVED")
        self.menu.draw(ui, ui.left + 8, BODY_TOP, half - 20, ui.canvas.height - BODY_TOP - 110)
        box = Box(ui.left + half + 30, BODY_TOP, half - 30, 0.0)
        if row.header is None:
            ui.paragraph(row.fault, box.x, box.y, box.width)
        else:
            _draw_details(ui, row.header, box)
        ui.footer(
            [(MenuAction.ACCEPT, "WATCH"), (MenuAction.ERASE, "DELETE"), (MenuAction.BACK, "BACK")], row.hint
        )

    def _list(self) -> None:
        try:
            paths = [
                path for path in replay_folder().iterdir() if path.suffix.lower() == SUFFIX and path.is_file()
            ]
        except OSError:
            paths = []
        saved = [Saved(self.shell, path) for path in paths]
        saved.sort(key=lambda row: (row.header.recorded if row.header else "", row.path), reverse=True)
        rows: list[Row] = [*saved] or [Button("BACK", self.back)]
        focus, self.menu = self.menu.focus, Menu(rows)
        self.menu.focus = min(focus, len(rows) - 1)

    def _delete(self, path: Path) -> None:
        try:
            path.unlink(missing_ok=True)
        except OSError as error:
            self.shell.notices.post(f"{path}: cannot be deleted: {error.strerror}")
        self._list()


def _draw_details(ui: Painter, header: Header, box: Box) -> None:
    canvas, riders = ui.canvas, len(header.entrants)
    laps = f"{header.laps} LAP{'S' * (header.laps != 1)}" if header.closed else "STAGE"
    canvas.panel(box.x, box.y, box.width, 86, SLATE)
    canvas.text(header.track_name.upper(), box.x + 24, box.y + 31, 40, AMBER, room=box.width - 48)
    facts = f"{laps}    {riders} RIDER{'S' * (riders != 1)}    {clock(header.seconds, 1)}"
    canvas.text(facts, box.x + 20, box.y + 66, 22, GREY, room=box.width - 48)
    ranked = list(enumerate(header.entrants, start=1))
    players = [row for row in ranked[MOST_ENTRANTS:] if row[1].is_player][: MOST_ENTRANTS // 2]
    for line, (place, entrant) in enumerate(ranked[: MOST_ENTRANTS - len(players)] + players):
        y, ink = box.y + 96 + line * (LINE_HEIGHT + 4), AMBER if entrant.is_player else WHITE
        canvas.panel(box.x, y, box.width, LINE_HEIGHT, SLATE)
        middle, time = y + LINE_HEIGHT / 2, "–" if entrant.time_s is None else clock(entrant.time_s, 3)
        canvas.text(str(place), box.x + 30, middle, 25, ink, Align.CENTRE)
        canvas.text(entrant.name.upper(), box.x + 62, middle, 25, ink, room=box.width - 200)
        canvas.text(time, box.right - 20, middle, 24, ink, Align.RIGHT, room=110)
