"""A ride has been dropped with no map: where to get one, and the tiles that go with it."""

from collections.abc import Callable, Collection

from game.desktop.stack import ScreenStack
from game.screens.menu_screen import MenuScreen
from game.tracks.catalogue import Preview
from game.tracks.maps.wanted import Wanted
from game.ui import clipboard
from game.ui.cards import draw_card
from game.ui.painter import BODY_TOP, SLATE, Painter
from game.ui.pointer import Box
from game.ui.rows import Button
from systems.render.overlay.canvas import AMBER, BLACK, CYAN, GREY, WHITE, faded

CARD_SHARE, CARD_HEIGHT, PADDING, TEXT_SIZE = 0.33, 330, 26, 24


class MapOffer(MenuScreen):
    freezes = True

    def __init__(
        self,
        stack: ScreenStack,
        track: Preview,
        wanted: Wanted,
        tiles: Collection[str],
        miles: bool,
        race: Callable[[], object],
    ) -> None:
        """`tiles` are those that the player has dropped already."""
        rows = [
            Button(
                "RACE IT NOW", race, "Without a map, the scenery is made up. You can drop one later.", True
            ),
            Button("COPY THE LINK", self._copy, "Paste it into your browser. The game downloads nothing."),
        ]
        super().__init__(stack, rows)
        self._track, self._wanted, self._tiles, self._miles = track, wanted, tiles, miles

    def draw(self, ui: Painter) -> None:
        ui.shade()
        ui.heading("YOUR ROAD")
        canvas, wanted, card_width = ui.canvas, self._wanted, (ui.right - ui.left) * CARD_SHARE
        draw_card(canvas, Box(ui.left, BODY_TOP, card_width, CARD_HEIGHT), self._track, self._miles)
        bottom = self.menu.draw(ui, ui.left + 8, BODY_TOP + CARD_HEIGHT + 20, card_width - 12)
        left = ui.left + card_width + 26
        x, width = left + PADDING, ui.right - left - 2 * PADDING
        canvas.panel(left, BODY_TOP, ui.right - left, bottom - BODY_TOP, SLATE, slant=0.0)
        canvas.text("FOR ITS REAL STREETS AND BUILDINGS", x, BODY_TOP + 40, 32, AMBER, room=width)
        how = "Open this link, and drop the file that it gives you here."
        canvas.text(how, x, BODY_TOP + 80, TEXT_SIZE, room=width)
        canvas.panel(x, BODY_TOP + 106, width, 44, faded(BLACK, 0.7), slant=0.0)
        canvas.text(wanted.link, x + 14, BODY_TOP + 128, TEXT_SIZE, CYAN, room=width - 28)
        ui.paragraph(wanted.warning, x, BODY_TOP + 174, width, 20, GREY)
        canvas.text("FOR ITS REAL HILLS", x, BODY_TOP + 256, 32, AMBER, room=width)
        how = "Drop these SRTM tiles here, before the map or with it."
        canvas.text(how, x, BODY_TOP + 296, TEXT_SIZE, room=width)
        self._draw_tiles(ui, x, BODY_TOP + 338, width)
        where = "NASA Earthdata and viewfinderpanoramas.org have them."
        canvas.text(where, x, BODY_TOP + 406, 20, GREY, room=width)
        self.draw_footer(ui, back="CANCEL")

    def _draw_tiles(self, ui: Painter, x: float, y: float, width: float) -> None:
        canvas, wanted, pitch = ui.canvas, self._wanted, 150
        for column, name in enumerate([*wanted.tiles, *wanted.far_tiles][: int(width // pitch)]):
            is_here, left = name in self._tiles, x + column * pitch
            canvas.panel(left, y - 16, pitch - 10, 58, CYAN if is_here else faded(BLACK, 0.7), slant=0.0)
            canvas.text(name, left + 12, y + 3, 23, BLACK if is_here else WHITE, room=pitch - 30)
            state = "DROPPED" if is_here else "FOR THE ROAD" if name in wanted.tiles else "FOR THE HORIZON"
            canvas.text(state, left + 12, y + 27, 17, BLACK if is_here else GREY, room=pitch - 30)

    def _copy(self) -> None:
        is_copied = clipboard.copy(self._wanted.link)
        self.stack.notices.mention("The link is copied." if is_copied else "The clipboard cannot be used.")
