"""An online race's results, and who is ready for the next."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from components.controls import Presses
from components.race import Tally
from game.desktop.stack import ScreenStack
from game.modes.rules import mode_rules
from game.net.remote_race import RemoteRace
from game.race.results import Placing, Result
from game.screens.online.cup_table import CupTable
from game.screens.online.lobby_panels import waiting_for
from game.screens.online.membership import Membership
from game.screens.race.results import RaceResults
from game.ui.painter import Painter
from game.ui.rows import Button, Row
from game.ui.table import TableRow
from systems.render.overlay.canvas import CYAN, GREEN


class OnlineResults(RaceResults):
    def __init__(
        self,
        stack: ScreenStack,
        membership: Membership,
        race: RemoteRace,
        title: str,
        save_replay: Callable[[], object],
        to_lobby: Callable[[], object],
    ) -> None:
        super().__init__(stack, race.session)
        self._membership, self._race, self._title = membership, race, title
        self._save_replay, self._to_lobby = save_replay, to_lobby
        self._result = _as_final(race.session.result, race.grid.programme.is_cup)
        self.offer(*self._rows())

    @property
    def bikes(self) -> Sequence[int]:
        return [] if self._race.bike is None else [self._race.bike]

    @property
    def result(self) -> Result:
        return self._result

    @property
    def title(self) -> str:
        return self._title

    def line_for(
        self, rider: Placing, winner: Placing, figures: Iterable[Callable[[Tally], int]]
    ) -> TableRow:
        line, members = super().line_for(rider, winner, figures), self._membership.lobby.members
        if rider.is_player and any(each.name == rider.name and each.choice.is_ready for each in members):
            return line._replace(flag="READY", flag_ink=GREEN)
        return line._replace(flag="PLAYER" * (rider.is_player and not line.is_player), flag_ink=CYAN)

    def update(self, presses: Presses, frame_s: float) -> None:
        super().update(presses, frame_s)
        self.menu.refill(self._rows())

    def draw(self, ui: Painter) -> None:
        with self._membership.client.guarding():
            super().draw(ui)

    def _rows(self) -> list[Row]:
        stack, membership, lobby = self.stack, self._membership, self._membership.lobby
        table = [Button("CUP TABLE", lambda: stack.push(CupTable(stack, membership)))] * bool(lobby.cup_table)
        if membership.client.ending is not None:
            return [Button("LEAVE", self._to_lobby, "The host has gone."), *table]
        if membership.choice.is_ready:
            again = Button("CANCEL READY", membership.toggle_ready, f"{waiting_for(membership.unready)}.")
        else:
            label = (
                "REMATCH" if not lobby.programme.is_cup else "NEXT ROUND" if lobby.cup_round else "NEW CUP"
            )
            again = Button(label, membership.toggle_ready, "It starts when everyone is ready.")
        return [
            again,
            *table,
            Button("LOBBY", self._to_lobby, "Change your bike, or the race."),
            Button("SAVE REPLAY", self._save_replay, "Keep it under REPLAYS."),
        ]


def _as_final(result: Result, is_cup: bool) -> Result:
    """The result as final: the host has ended the race, so nobody is still racing."""
    points = mode_rules().cup.points
    placings = (
        replace(each, racing=False, points=sum(points[each.place - 1 : each.place]) if is_cup else None)
        for each in result.placings
    )
    return replace(result, placings=tuple(placings))
