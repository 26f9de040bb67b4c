"""Choosing one of the roads of a dropped map."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from components.controls import MenuAction
from components.sound import Sound
from game.base.words import counted, tidy_name
from game.desktop.stack import ScreenStack
from game.screens.menu_screen import MenuScreen
from game.tracks.maps.named_road import NamedRoad, plain
from game.ui.cards import CAPTION, draw_caption, length_in_words
from game.ui.painter import BODY_TOP, SLATE, Painter
from game.ui.pointer import Box
from game.ui.road_map import draw_road_map
from game.ui.rows import Field
from systems.render.overlay.canvas import GREY, Align

MENU_WIDTH, PAGE = 470, 10
CREDIT = "© OpenStreetMap contributors"


class RoadRow(Field):
    label_share = 0.78


class RoadChoice(MenuScreen):
    freezes = True

    def __init__(
        self,
        stack: ScreenStack,
        path: Path,
        roads: list[NamedRoad],
        tiles: list[str],
        miles: bool,
        race: Callable[[NamedRoad], object],
    ) -> None:
        """`tiles` are those that the player has dropped already."""
        super().__init__(stack)
        self.path, self.roads, self._tiles, self._miles, self._race = path, roads, tiles, miles, race
        self._outlines = [road.outline for road in roads]
        self._is_by_name, self._listed = False, roads
        self._list_rows()

    def handle(self, action: MenuAction) -> Sound | None:
        if action in (MenuAction.NEXT, MenuAction.PREVIOUS):
            self._is_by_name = not self._is_by_name
            self._list_rows()
            return Sound.MENU_MOVE
        if step := (action is MenuAction.RIGHT) - (action is MenuAction.LEFT):
            self.menu.focus = min(max(self.menu.focus + step * PAGE, 0), len(self.roads) - 1)
            return Sound.MENU_MOVE
        return super().handle(action)

    def draw(self, ui: Painter) -> None:
        ui.shade()
        ui.heading("PICK A ROAD", tidy_name(self.path.name), counted(len(self.roads), "road").upper())
        bottom = self.menu.draw(ui, ui.left + 8, BODY_TOP, MENU_WIDTH, room=ui.canvas.height - BODY_TOP - 100)
        left, road = ui.left + MENU_WIDTH + 50, self._listed[self.menu.focus]
        box = Box(left, BODY_TOP, ui.right - left, min(max(bottom - BODY_TOP, 454), 620))
        ui.canvas.panel(*box, SLATE, slant=0.0)
        picture = box._replace(height=box.height - CAPTION)
        draw_road_map(ui.canvas, picture, (self.path, road.name, road.length_m), road.outline, self._outlines)
        heights = "" if self._lacking(road) else "WITH ITS REAL HILLS"
        detail = f"{self._length(road)} {'CIRCUIT' if road.is_loop else 'STAGE'}"
        draw_caption(ui.canvas, box, road.name.upper(), detail, heights)
        ui.canvas.text(CREDIT, box.right - 10, picture.y + picture.height - 14, 16, GREY, Align.RIGHT)
        order = "SORT BY LENGTH" if self._is_by_name else "SORT BY NAME"
        self.draw_footer(ui, (MenuAction.RIGHT, "NEXT PAGE"), (MenuAction.NEXT, order))

    def _length(self, road: NamedRoad) -> str:
        return length_in_words(road.length_m, self._miles)

    def _list_rows(self) -> None:
        self._listed = (
            sorted(self.roads, key=lambda road: plain(road.name)) if self._is_by_name else self.roads
        )
        self.menu.refill([self._row(road) for road in self._listed])

    def _row(self, road: NamedRoad) -> RoadRow:
        hint = "Or drop a ride of your own here, to race that through this map."
        if lacking := self._lacking(road):
            hint = f"For its real hills, drop the tile {lacking[0]} here first. You can drop a ride, too."
        return RoadRow(road.name.upper(), partial(self._length, road), partial(self._race, road), hint)

    def _lacking(self, road: NamedRoad) -> list[str]:
        return [name for name in road.wanted.tiles if name not in self._tiles]
