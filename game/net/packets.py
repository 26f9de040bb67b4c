"""The two datagrams. Each is worth having only if it is the newest, so neither is ever sent again."""

import struct
from collections.abc import Sequence
from typing import NamedTuple

from components.command import PEDAL_STEPS, STEER_STEPS, Command
from game.net.limits import PeerError

HEARTBEAT = b"\0"
BUTTONS = "rear_brake", "boost", "kick_left", "kick_right", "reset", "swing", "guard"
MOST_COMMANDS = 90
NO_LEAD = -(2**31)

_COMMANDS = struct.Struct("<BIIIBB")
_CHANGE = struct.Struct("<BBBbBI")  # how many ticks in, the pedals, the bars, the buttons, the mods' actions
_STATE = struct.Struct("<BIIi")


class Switches(NamedTuple):
    brake_assist: bool = True
    closing_assist: bool = True
    is_away: bool = False


class Commands(NamedTuple):
    """From a player, 60 times a second. It repeats all that the host has not acknowledged."""

    race: int
    sent_ms: int  # by the player's clock
    first_tick: int
    watching: int  # the bike that their camera follows
    switches: Switches
    commands: Sequence[Command]


class State(NamedTuple):
    """From the host, 30 times a second."""

    race: int
    tick: int
    wanted_tick: int  # the first command that it has not had
    lead_ms: int  # its race's clock when commands came, less their `sent_ms`: the most since the last state
    rows: bytes


def pack_commands(packet: Commands, actions: Sequence[str]) -> bytes:
    """Only a command that differs from the last takes room."""
    race, sent_ms, first_tick, watching, switches, commands = packet
    changes = (
        _CHANGE.pack(
            offset,
            round(each.throttle * PEDAL_STEPS),
            round(each.brake * PEDAL_STEPS),
            round(each.steer * STEER_STEPS),
            _bits([getattr(each, name) for name in BUTTONS]),
            _bits([name in each.actions for name in actions[:32]]),
        )
        for offset, each in enumerate(commands)
        if not offset or each != commands[offset - 1]
    )
    head = _COMMANDS.pack(race % 256, sent_ms, first_tick, watching, _bits(switches), len(commands))
    return head + b"".join(changes)


def unpack_commands(datagram: bytes, actions: Sequence[str]) -> Commands:
    try:
        race, sent_ms, first_tick, watching, switches, count = _COMMANDS.unpack_from(datagram)
        changes = {offset: rest for offset, *rest in _CHANGE.iter_unpack(datagram[_COMMANDS.size :])}
    except struct.error:
        raise PeerError("commands that cannot be read") from None
    if count > MOST_COMMANDS or (count and 0 not in changes):
        raise PeerError("commands that cannot be read")
    commands: list[Command] = []
    for offset in range(count):
        commands.append(_command(changes[offset], actions) if offset in changes else commands[-1])
    return Commands(race, sent_ms, first_tick, watching, Switches(*_flags(switches, 3)), commands)


def _command(numbers: Sequence[int], actions: Sequence[str]) -> Command:
    throttle, brake, steer, buttons, held = numbers
    if max(throttle, brake) > PEDAL_STEPS or abs(steer) > STEER_STEPS:
        raise PeerError("a control that is past its stop")
    command = Command(throttle / PEDAL_STEPS, brake / PEDAL_STEPS, steer / STEER_STEPS)
    for name, is_down in zip(BUTTONS, _flags(buttons, len(BUTTONS)), strict=True):
        setattr(command, name, is_down)
    command.actions = tuple(name for place, name in enumerate(actions) if held >> place & 1)
    return command


def pack_state(state: State) -> bytes:
    return _STATE.pack(state.race % 256, state.tick, state.wanted_tick, state.lead_ms) + state.rows


def unpack_state(datagram: bytes) -> State:
    try:
        race, tick, wanted_tick, lead_ms = _STATE.unpack_from(datagram)
    except struct.error:
        raise PeerError("a state that cannot be read") from None
    return State(race, tick, wanted_tick, lead_ms, datagram[_STATE.size :])


def _bits(flags: Sequence[bool]) -> int:
    return sum(flag << place for place, flag in enumerate(flags))


def _flags(bits: int, count: int) -> list[bool]:
    return [bool(bits >> place & 1) for place in range(count)]
