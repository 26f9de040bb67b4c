"""The way in to online play, and the terms on which to host. Nothing here touches the network."""

from collections.abc import Callable

from game.desktop.stack import ScreenStack
from game.saves.store import Store
from game.screens.menu_screen import MenuScreen
from game.screens.online.entries import PasswordEntry, masked
from game.screens.settings.name_entry import name_row
from game.ui.painter import BODY_TOP, Painter
from game.ui.rows import Button, Field, Picker

WIDTH = 470
UPNP_HINT = "Asks your router to let in friends from the internet, until the game ends."

Host = Callable[[str, bool], object]  # given the password, and whether to use UPnP


class OnlineMenu(MenuScreen):
    def __init__(self, stack: ScreenStack, store: Store, host: Host, browse: Callable[[], object]) -> None:
        hosting = "Start a game on this machine, for up to eight people."
        rows = [
            Button("HOST", lambda: stack.push(HostTerms(stack, host)), hosting, large=True),
            Button(
                "JOIN", browse, "By a code, by an address, or from the games on this network.", large=True
            ),
            name_row(stack, store, "What the others see.", unnamed="Rider"),
        ]
        super().__init__(stack, rows)

    def draw(self, ui: Painter) -> None:
        words = "Rivals fill the grid. Online races set no records and pay no credits."
        _draw_page(ui, self, "ONLINE", words)


class HostTerms(MenuScreen):
    def __init__(self, stack: ScreenStack, host: Host) -> None:
        def edit() -> None:
            stack.push(PasswordEntry(stack, self._password, self._set_password))

        self._password, self._upnp = "", False
        starting = "You get a join code to give to your friends."
        rows = [
            Button("START HOSTING", lambda: host(self._password, self._upnp), starting, large=True),
            Field(
                "PASSWORD", lambda: masked(self._password) or "NONE", edit, "Without one, anyone can join."
            ),
            Picker(
                "OPEN THE ROUTER", {False: "OFF", True: "UPNP"}, lambda: self._upnp, self._set_upnp, UPNP_HINT
            ),
        ]
        super().__init__(stack, rows)

    def draw(self, ui: Painter) -> None:
        words = "Friends on this network find the game in their list. Others come through your router."
        _draw_page(ui, self, "HOST A GAME", words)

    def _set_password(self, password: str) -> None:
        self._password = password

    def _set_upnp(self, upnp: bool) -> None:
        self._upnp = upnp


def _draw_page(ui: Painter, screen: MenuScreen, title: str, words: str) -> None:
    ui.shade_left(WIDTH + 60)
    ui.heading(title)
    bottom = screen.menu.draw(ui, ui.left + 8, BODY_TOP + 30, WIDTH)
    ui.paragraph(words, ui.left + 8, bottom + 16, WIDTH, 23)
    screen.draw_footer(ui)
