"""Codes, commands and states, there and back."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pyglm.glm import distance

from components.bike import Boost
from components.body import Body
from components.combat import Strike, StrikePhase
from components.command import Command
from game.base.errors import UserError
from game.net import rows
from game.net.addresses import PORT, Place, code_for, place_named
from game.net.limits import PeerError
from game.net.packets import Commands, Switches, pack_commands, unpack_commands
from game.net.seat import RemoteSeat
from systems.input.commands import quantised
from tests.support import roads
from tests.support.ride import Ride

ACTIONS = ["horn", "oil"]
places = st.builds(
    Place, st.ip_addresses().map(str), st.integers(1, 65535), st.binary(min_size=10, max_size=10)
)
commands = st.builds(
    Command,
    *(st.floats(0, 1), st.floats(0, 1), st.floats(-1, 1), *[st.booleans()] * 7),
    st.sampled_from([(), ("oil",), tuple(ACTIONS)]),
).map(quantised)


@given(places)
def test_a_code_gives_its_place_however_it_is_written(place):
    code = code_for(place)
    for written in (
        code,
        f" {code.lower()}\n",
        code.replace("-", ""),
        code.replace("-", " ").replace("0", "o"),
    ):
        assert place_named(written) == place


def test_a_mistyped_code_is_not_taken_for_an_address():
    code = code_for(Place("192.168.1.20", PORT, bytes(range(10))))
    for mistyped in code[:-1], "Z" + code[1:], code[:7] + code[8:]:
        with pytest.raises(UserError, match="a letter wrong or missing"):
            place_named(mistyped)


@pytest.mark.parametrize(
    ("words", "place"),
    [
        ("10.0.0.2", ("10.0.0.2", PORT)),
        (" Race-Box.example:99 ", ("race-box.example", 99)),
        ("::1", ("::1", PORT)),
        ("[::1]:7", ("::1", 7)),
        *(
            (wrong, None)
            for wrong in ("", "a b", "box:0", "box:99999", "box:port", "http://box", "[", "a" * 400)
        ),
    ],
)
def test_addresses(words, place):
    if place:
        assert place_named(words)[:2] == place
    else:
        with pytest.raises(UserError, match="neither a join code nor an address"):
            place_named(words)


@given(st.lists(commands, max_size=20), st.builds(Switches, *[st.booleans()] * 3))
def test_commands_arrive_exactly(sent, switches):
    packet = Commands(7, 1234, 99, 5, switches, sent)
    assert unpack_commands(pack_commands(packet, ACTIONS), ACTIONS) == packet


@given(st.binary(max_size=60))
def test_any_bytes_are_refused_or_are_controls_within_their_stops(datagram):
    try:
        sent = unpack_commands(datagram, ACTIONS).commands
    except PeerError:
        return
    assert all(0 <= each.throttle <= 1 and 0 <= each.brake <= 1 and abs(each.steer) <= 1 for each in sent)


def test_a_missing_command_repeats_the_last_and_a_late_tap_is_not_lost():
    seat, world = RemoteSeat(), Ride(roads.straight()).world

    def next_command():
        command, world.tick = seat.command(world, 1), world.tick + 1
        return command

    seat.take(Commands(1, 0, 0, 0, Switches(), [Command(1.0)]), 0)
    assert [next_command() for _ in range(4)] == [Command(1.0)] * 4
    seat.take(Commands(1, 0, 1, 0, Switches(), [Command(1.0, kick_left=True), Command(0.5)]), world.tick)
    assert [next_command(), next_command()] == [Command(0.5, kick_left=True), Command(0.5)]


def test_a_row_is_enough_to_ride_on_from():
    """In a bend, on boost, in mid-kick."""
    there, here = (Ride(roads.ring(120)) for _ in range(2))
    there.put(100, kmh=150).seat.held = here.seat.held = Command(1.0, steer=0.5, boost=True, kick_left=True)
    frame = rows.frame_of(there.run(0.1).world, there.world.tick)
    [row] = rows.split_rows(rows.write_row(there.world, there.bike, rows.Layout.PREDICTED, frame))
    rows.apply_row(here.world, row, frame)
    here.world.tick = there.world.tick
    assert here[Strike].phase is StrikePhase.WINDUP and here[Strike].phase_tick == there[Strike].phase_tick
    assert distance(here.run(0.25)[Body].position, there.run(0.25)[Body].position) < 0.01
    assert here[Boost].charge == pytest.approx(there[Boost].charge, abs=0.001)


@given(st.randoms(use_true_random=False))
def test_any_row_leaves_a_bike_that_can_be_simulated(dice):
    ride, table = Ride(roads.oval()), rows.TABLES[rows.Layout.PREDICTED]
    row = rows.Row(ride.bike, rows.Layout.PREDICTED, dice.getrandbits(8 * table.size))
    rows.apply_row(ride.world, row, rows.frame_of(ride.world, 0))
    assert distance(ride.run(0.05)[Body].position, ride[Body].previous_position) < 2000
