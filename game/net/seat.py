"""The host's seat for a person who is somewhere else."""

from dataclasses import replace

from components.command import Command
from game.net.packets import BUTTONS, Commands
from game.net.rules import online_rules
from systems.world import World

MOST_EARLY_TICKS = 240


class RemoteSeat:
    def __init__(self) -> None:
        self.brake_assist = self.closing_assist = True
        self.is_away = False
        self.wanted_tick = 0
        self.ticks = self.missed_ticks = 0
        self._waiting: dict[int, Command] = {}
        self._last, self._late_presses, self._has_left = Command(), set[str](), False
        self._heard_tick = 0

    def take(self, packet: Commands, tick: int) -> None:
        """`tick` is the one that the host runs next. A press that has missed its own tick happens then."""
        for due, command in enumerate(packet.commands, packet.first_tick):
            if not self.wanted_tick <= due <= tick + MOST_EARLY_TICKS:
                continue
            if due >= tick:
                self._waiting[due] = command
            else:
                self._late_presses |= {
                    name for name in BUTTONS if getattr(command, name) and not getattr(self._last, name)
                }
                self._last = command
            self.wanted_tick, self._heard_tick = due + 1, tick
            self.brake_assist, self.closing_assist, self._has_left = packet.switches

    def command(self, world: World, bike: int) -> Command:
        """A missing one repeats the last, until a rival takes over."""
        command = self._waiting.pop(world.tick, None)
        is_silent = command is None and world.tick > self._heard_tick + online_rules().waits.away_ticks
        self.is_away = is_silent or self._has_left
        self.ticks, self.missed_ticks = self.ticks + 1, self.missed_ticks + (command is None)
        self._last = command = command or self._last
        if self._late_presses:
            command, self._late_presses = replace(command, **dict.fromkeys(self._late_presses, True)), set()  # type: ignore[arg-type]
        return command

    def start_again(self) -> None:
        """For a player who has come back, and knows nothing of what they sent before."""
        self._waiting.clear()
        self.wanted_tick = 0
