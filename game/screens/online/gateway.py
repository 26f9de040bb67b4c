"""Hosting and joining, and asking again when a join fails."""

from collections.abc import Callable
from functools import partial

from game.base import tuning
from game.base.progress import OnProgress
from game.desktop.audio import Audio
from game.desktop.stack import ScreenStack
from game.modes.players import chosen_bike, player_livery
from game.net.addresses import Place
from game.net.client import Client, Visitor
from game.net.failures import NetError
from game.net.messages import Choice, Why
from game.net.own_host import OwnHost
from game.saves.store import Store
from game.screens.dialog import Dialog
from game.screens.loader import RaceLoader
from game.screens.online.connecting import Connecting
from game.screens.online.endings import ending_dialog
from game.screens.online.entries import PasswordEntry
from game.screens.online.finder import Finder
from game.screens.online.membership import Membership
from game.screens.online.visit import Visit


class Gateway:
    def __init__(self, stack: ScreenStack, store: Store, loader: RaceLoader, audio: Audio) -> None:
        self._stack, self._store, self._loader, self._audio = stack, store, loader, audio
        self.on_results: Callable[[Client], object] = lambda client: None

    def visitor(self, password: str) -> Visitor:
        store, bike = self._store, chosen_bike(self._store)
        choice = Choice(bike if bike in tuning.names("bikes") else "stock", player_livery(store))
        return Visitor(store.settings.name, password, store.settings.mods, choice)

    def browse(self) -> None:
        self._stack.push(
            Finder(self._stack, lambda place, password: self.join(place, self.visitor(password)))
        )

    def host(self, password: str, upnp: bool) -> None:
        def start(progress: OnProgress) -> Membership:
            host = OwnHost(
                f"{visitor.name}'s game" if visitor.name else "Rampage", password, visitor.mods, upnp
            )
            try:
                return Membership(Client(host.place, visitor), host)
            except Exception:
                host.close()
                raise

        visitor = self.visitor(password)
        doing = "Starting the game" + ", and asking the router" * upnp
        self._connect("HOSTING", doing, start, partial(self._tell, None, visitor))

    def join(self, place: Place, visitor: Visitor) -> None:
        def start(progress: OnProgress) -> Membership:
            return Membership(Client(place, visitor))

        self._connect("JOINING", f"Calling {place}", start, partial(self._tell, place, visitor))

    def _connect(
        self,
        title: str,
        doing: str,
        start: Callable[[OnProgress], Membership],
        on_ending: Callable[[NetError], object],
    ) -> None:
        def visit(membership: Membership) -> Visit:
            membership.client.on_results = self.on_results
            return Visit(self._stack, self._store, self._loader, self._audio, membership, on_ending)

        self._stack.push(Connecting(self._stack, title, doing, start, visit, on_ending))

    def _tell(self, place: Place | None, visitor: Visitor, ending: NetError) -> None:
        """There is no `place` to try again when the host was one's own, as it has been closed."""
        if place is None and ending.why in (Why.NO_ANSWER, Why.VANISHED):
            words = "The game that this machine was hosting has stopped. Host a new one to carry on."
            self._stack.push(Dialog(self._stack, "THE GAME HAS STOPPED", words))
        elif place is None:
            self._stack.push(ending_dialog(self._stack, ending, None))
        elif ending.why is not Why.PASSWORD:
            self._stack.push(ending_dialog(self._stack, ending, partial(self.join, place, visitor)))
        elif visitor.password:
            self._stack.push(ending_dialog(self._stack, ending, partial(self._ask_password, place, visitor)))
        else:
            self._ask_password(place, visitor)

    def _ask_password(self, place: Place, visitor: Visitor) -> None:
        def join(password: str) -> None:
            self.join(place, visitor._replace(password=password))

        self._stack.push(PasswordEntry(self._stack, "", join))
