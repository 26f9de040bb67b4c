"""Peers that send spoilt messages, and floods, on loopback. Each function returns how many it tried."""

import random
from contextlib import suppress
from functools import partial

import msgspec

from components.command import Command
from components.race import Race
from game.base.paths import user_folder
from game.net import messages
from game.net.door import build_name
from game.net.link import Link
from game.net.messages import Programme, Why
from game.net.packets import Commands, Switches, pack_commands
from systems.snapshot import state_hash
from tests.support.online import Party, holding
from tests.support.relay import on_loopback
from tests.support.roads import OVAL_TOML
from tools.fuzzing.damage import spoil_bytes, spoil_values

SAID_BY_PLAYERS = (
    messages.Hello(1, "1", build_name(), "Eve"),
    messages.Choice("wasp", 3, True),
    Programme(),
    messages.TrackFile("oval", "Oval", OVAL_TOML),
    *(kind(1) for kind in (messages.Loaded, messages.Taunt, messages.Remove, messages.SendReplay)),
)
COMMANDS = pack_commands(
    Commands(1, 5, 400, 3, Switches(), [Command(1.0), Command(steer=1.0, swing=True)]), []
)


def oval_file():
    (path := user_folder() / "oval.toml").parent.mkdir(parents=True, exist_ok=True)
    path.write_text(OVAL_TOML)
    return path


def spoilt(dice, body):
    if dice.random() < 0.8:
        with suppress(OverflowError, TypeError, ValueError):  # a value that MessagePack cannot hold
            return msgspec.msgpack.encode(spoil_values(dice, msgspec.msgpack.decode(body)))
    return spoil_bytes(dice, body)


def abuse_a_host(seed, seconds=30):
    """The race must come out the same, to the bit, as it does in peace."""
    (in_peace, _), (abused, cases) = (_raced(seed, seconds, each) for each in (False, True))
    assert abused == in_peace, "a peer changed the race"
    return cases


def _raced(seed, seconds, is_abused):
    dice, cases, guest = random.Random(seed), 0, None
    with Party(oval_file(), programme=Programme(laps=9, riders=3), players=1) as party, on_loopback() as junk:
        honest = party.join(seat_for=holding(Command(throttle=0.3)))
        party.until_green().run(0.5)
        hashes, last_tick = {}, party.world.single(Race).green_tick + seconds * 120
        party.each_step = lambda: (
            party.world.tick == last_tick and hashes.update(last=state_hash(party.world))
        )
        while party.world.tick <= last_tick:
            if is_abused and (guest is None or guest.client.ending):
                party.forget(guest)
                guest = party.join("Eve", is_ready=False)
            if is_abused and guest.client.lobby:
                cases += _abuse(dice, guest.client.link, party.now_s, junk, party.host.listener.port)
            party.run(0.05)
        assert honest.client.ending is None and party.race.seats[0].missed_ticks < 5
        return hashes["last"], cases


def _abuse(dice, link: Link, now_s, junk, port):
    roll = dice.random()
    if roll < 0.45:
        link.send_bytes(spoilt(dice, msgspec.msgpack.encode(dice.choice(SAID_BY_PLAYERS))))
    elif roll < 0.5:
        link.send(messages.Loaded(1))
    elif roll < 0.9:
        link.send_datagram(spoil_bytes(dice, COMMANDS)[:1000])
    elif roll < 0.93:
        for _ in range(300):
            link.send(dice.choice(SAID_BY_PLAYERS[1:]))
    else:
        first_packet = bytes([0xC0, 0, 0, 0, 1, 8, *dice.randbytes(8), 0, 0, 0x44, 0x9E])
        for _ in range(100):
            junk.sendto(dice.choice((first_packet, b"")) + dice.randbytes(1200), ("127.0.0.1", port))
    link.flush(now_s)
    return 1


def abuse_players(seed, seconds=60):
    """A player either carries on, or is told in one sentence why not."""
    dice, cases, guest = random.Random(seed), [], None
    programme = Programme(laps=9, riders=4, bundled_mods=("traffic", "police"))
    with Party(oval_file(), programme=programme, players=1) as party:
        party.join(seat_for=holding(Command(throttle=0.3)))
        until_s = party.until_green().now_s + seconds
        while party.now_s < until_s:
            party.forget(guest)
            guest = party.admit("Bob", is_ready=True)
            if guest.client.ending is None:
                _spoil_all_that_is_sent(dice, party.host.door.people[-1].link, cases)
                party.until(partial(lambda own: own.ending or party.now_s > until_s, guest.client), seconds)
            assert guest.client.ending is None or isinstance(guest.client.ending.why, Why)
    return len(cases)


def _spoil_all_that_is_sent(dice, link, cases):
    def spoiling(send, spoil, share):
        def sometimes(body):
            if dice.random() < share:
                cases.append(body := spoil(dice, body))
            send(body)

        return sometimes

    link.send_bytes = spoiling(link.send_bytes, spoilt, 0.15)
    link.send_datagram = spoiling(link.send_datagram, lambda *what: spoil_bytes(*what)[:1000], 0.03)
