"""The list of saved replays."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from components.controls import MenuAction
from components.sound import Sound
from game.base.errors import UserError
from game.base.words import counted
from game.desktop.stack import ScreenStack
from game.replay.file import SUFFIX, read_header, replay_folder
from game.replay.records import Header
from game.screens.dialog import confirm
from game.screens.menu_screen import MenuScreen
from game.ui.menu import Menu
from game.ui.painter import BODY_TOP, SLATE, Painter
from game.ui.pointer import Box
from game.ui.rows import Button, Hover, Row
from systems.render.hud.style import clock
from systems.render.overlay.canvas import AMBER, BLACK, GREY, RED, WHITE, Align

MOST_ENTRANTS, LINE_HEIGHT = 8, 38
NONE_YET = "Nothing here yet. When a race is over, choose SAVE REPLAY under its results."


class Saved(Button):
    label_share = 0.6

    def __init__(self, path: Path, play: Callable[[Path], object]) -> None:
        self.path, self.header, self.fault = path, None, ""
        try:
            self.header = read_header(path)
        except UserError as error:
            self.fault = str(error)
        label = self.header.track_name.upper() if self.header else path.name
        super().__init__(label, partial(play, path), path.name)

    def draw(self, ui: Painter, box: Box, focused: bool, hover: Hover) -> None:
        super().draw(ui, box, focused, hover)
        when = f"{self.header.local_time:%Y-%m-%d  %H:%M}" if self.header else "UNREADABLE"
        ink = BLACK if focused else GREY if self.header else RED
        ui.canvas.text(when, box.right - 18, box.middle, 21, ink, Align.RIGHT, room=box.width * 0.36)


class ReplayShelf(MenuScreen):
    def __init__(self, stack: ScreenStack, play: Callable[[Path], object]) -> None:
        super().__init__(stack)
        self._play = play
        self._list()

    def handle(self, action: MenuAction) -> Sound | None:
        row = self.menu.focused
        if action is MenuAction.ERASE and isinstance(row, Saved):
            delete = "DELETE", partial(self._delete, row.path)
            confirm(self.stack, "DELETE THIS REPLAY?", row.path.name, delete, "KEEP")
            return Sound.MENU_CHOOSE
        return super().handle(action)

    def draw(self, ui: Painter) -> None:
        ui.shade(0.55)
        row, half = self.menu.focused, (ui.right - ui.left) / 2
        if not isinstance(row, Saved):
            ui.heading("REPLAYS")
            bottom = ui.paragraph(NONE_YET, ui.left, BODY_TOP + 20, 2 * half, 30)
            where = f"Replays from others go in {replay_folder()}"
            bottom = ui.paragraph(where, ui.left, bottom + 10, 2 * half, 23, GREY)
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
        prompts = (MenuAction.ACCEPT, "WATCH"), (MenuAction.ERASE, "DELETE"), (MenuAction.BACK, "BACK")
        ui.footer(prompts, row.hint)

    def _list(self) -> None:
        try:
            files = filter(Path.is_file, replay_folder().iterdir())
            paths = [path for path in files if path.suffix.lower() == SUFFIX]
        except OSError:
            paths = []
        saved = [Saved(path, self._play) for path in paths]
        saved.sort(key=lambda row: (row.header.recorded if row.header else "", row.path), reverse=True)
        rows: list[Row] = [*saved] or [Button("BACK", self.back)]
        focus, self.menu = self.menu.focus, Menu(rows)
        self.menu.focus = min(focus, len(rows) - 1)

    def _delete(self, path: Path) -> None:
        try:
            path.unlink(missing_ok=True)
        except OSError as error:
            self.stack.notices.post(f"{path}: cannot be deleted: {error.strerror}")
        self._list()


def _draw_details(ui: Painter, header: Header, box: Box) -> None:
    canvas, riders = ui.canvas, len(header.entrants)
    laps = counted(header.laps, "lap").upper() if header.closed else "STAGE"
    canvas.panel(box.x, box.y, box.width, 86, SLATE)
    canvas.text(header.track_name.upper(), box.x + 24, box.y + 31, 40, AMBER, room=box.width - 48)
    facts = f"{laps}    {counted(riders, 'rider').upper()}    {clock(header.seconds, 1)}"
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
