"""Who is in the game, what they ride, and what is to be raced."""

from functools import partial

from components.controls import Presses
from game.career.rules import career_rules
from game.desktop.stack import ScreenStack
from game.net.messages import Remove
from game.race.bikes import bike_spec
from game.saves.store import Store
from game.screens.bike_choices import bike_choices, livery_choices
from game.screens.dialog import confirm
from game.screens.loader import RaceLoader
from game.screens.menu_screen import MenuScreen
from game.screens.online import lobby_panels
from game.screens.online.cup_table import CupTable
from game.screens.online.lists import ShortList, taunt_list
from game.screens.online.membership import Membership
from game.screens.online.race_setup import RaceSetupChoice
from game.ui.clipboard import copy
from game.ui.painter import BODY_TOP, Painter
from game.ui.pointer import Box, Spot
from game.ui.rows import Button, Picker, Row

MENU_WIDTH, TOP, STRIP_HEIGHT = 340, BODY_TOP - 10, 124
AT_HOME = "It works on this network. Others need your public address, and UDP port {port} forwarded."


class OnlineLobby(MenuScreen):
    def __init__(self, stack: ScreenStack, store: Store, loader: RaceLoader, membership: Membership) -> None:
        super().__init__(stack)
        self.store, self.loader, self.membership = store, loader, membership

    def enter(self) -> None:
        self.menu.refill(self._rows())

    def back(self) -> None:
        if self.membership.own_host is None:
            title, loss = "LEAVE THE GAME?", "The others go on without you."
        else:
            title, loss = "END THE GAME?", "You are the host, so it ends for everyone."
        confirm(self.stack, title, loss, ("LEAVE", partial(self.stack.leave, self)), "STAY")

    def update(self, presses: Presses, frame_s: float) -> None:
        super().update(presses, frame_s)
        self.menu.refill(self._rows())

    def draw(self, ui: Painter) -> None:
        membership, x = self.membership, ui.left + MENU_WIDTH + 36
        ui.shade(0.5)
        ui.heading("LOBBY", membership.round_title, lobby_panels.status(membership))
        bottom = self.menu.draw(ui, ui.left + 8, TOP, MENU_WIDTH)
        strip = Box(x, TOP, ui.right - x, STRIP_HEIGHT)
        lobby_panels.draw_programme(ui, strip, membership, self.store.settings.miles)
        lobby_panels.draw_members(ui.canvas, x, TOP + STRIP_HEIGHT + 12, strip.width, membership.lobby)
        if membership.own_host is not None:
            box = Box(ui.left + 4, bottom + 8, MENU_WIDTH + 4, 120)
            lobby_panels.draw_code(ui.canvas, box, membership.own_host.opening.code)
            ui.pointer.spots.append(Spot(box, lambda _: self._copy_code()))
        self.draw_footer(ui, back="LEAVE")

    def _rows(self) -> list[Row]:
        stack, membership, lobby = self.stack, self.membership, self.membership.lobby
        ready = "CANCEL READY" if membership.choice.is_ready else "READY"
        rows: list[Row] = [Button(ready, membership.toggle_ready, "The race starts when everyone is ready.")]
        rows += self._ride_rows()
        if membership.leads and not lobby.is_racing:
            rows.append(Button("SET UP THE RACE", self._set_up, "The track or the cup, and the rules."))
        if lobby.cup_table:
            rows.append(Button("CUP TABLE", lambda: stack.push(CupTable(stack, membership))))
        rows.append(Button("TAUNT", lambda: stack.push(taunt_list(stack, membership))))
        if membership.leads and len(lobby.members) > 1:
            rows.append(Button("REMOVE A PLAYER", self._list_others, "They cannot come back to this game."))
        if (host := membership.own_host) is not None:
            at_home = AT_HOME.format(port=host.place.port)
            rows.append(Button("COPY THE CODE", self._copy_code, host.opening.news or at_home))
        return rows

    def _ride_rows(self) -> list[Row]:
        membership, liveries = self.membership, livery_choices()
        bike: Row = Picker(
            "BIKE",
            bike_choices(career_rules().bike_prices),
            lambda: membership.choice.bike,
            lambda name: membership.choose(bike=name),
            bike_spec(membership.choice.bike).blurb,
        )
        livery = Picker(
            "LIVERY", liveries, lambda: membership.choice.livery, lambda each: membership.choose(livery=each)
        )
        return [livery] if membership.lobby.programme.bike else [bike, livery]

    def _set_up(self) -> None:
        if self.membership.choice.is_ready:  # or the race could start without the changes
            self.membership.toggle_ready()
        RaceSetupChoice(self.stack, self.store, self.loader, self.membership).open()

    def _list_others(self) -> None:
        def ask(number: int, name: str) -> None:
            remove = partial(self.membership.say, Remove(number))
            loss = "They cannot come back to this game."
            confirm(self.stack, f"REMOVE {name.upper()}?", loss, ("REMOVE", remove), "CANCEL")

        lobby = self.membership.lobby
        others = [each for each in lobby.members if each.number != lobby.you]
        choices = [(each.name.upper(), partial(ask, each.number, each.name)) for each in others]
        self.stack.push(ShortList(self.stack, "REMOVE A PLAYER", choices))

    def _copy_code(self) -> None:
        assert self.membership.own_host is not None
        has_copied = copy(self.membership.own_host.opening.code)
        self.stack.notices.mention("The code is on the clipboard." if has_copied else "It cannot be copied.")
