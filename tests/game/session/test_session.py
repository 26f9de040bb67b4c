import math

from hypothesis import given
from hypothesis import strategies as st

from components.bike import Footing, Pedals
from components.command import Command
from components.race import Race
from game.race.setup import RaceSetup
from game.session.session import Session
from systems.input.commands import quantised
from systems.snapshot import state_hash
from tests.support import roads

shares = st.floats(0.0, 1.0)


def on_green(players=1):
    session = Session(RaceSetup(roads.straight(), riders=players, players=players))
    session.world.single(Race).green_tick = 0
    return session


def test_a_step_rides_the_bikes_that_it_names_and_the_rest_hold_their_last_command():
    session = on_green(players=2)
    ridden, idle = session.bikes
    session.step({ridden: Command(throttle=1.0)})
    for _ in range(119):
        session.step({})
    assert session.world.tick == 120
    assert (
        session.world.get(ridden, Footing).forward_mps
        > 10
        > 0.1
        > session.world.get(idle, Footing).forward_mps
    )


def test_commands_that_round_to_the_same_bytes_give_the_same_race():
    def hash_with(steer):
        session = on_green()
        for _ in range(30):
            session.step({session.bikes[0]: Command(throttle=0.7, steer=steer)})
        return state_hash(session.world)

    assert hash_with(0.2990) == hash_with(0.2995) != hash_with(0.31)


@given(st.builds(Command, shares, shares, st.floats(-1.0, 1.0)))
def test_quantising_moves_a_control_by_half_a_step_at_most_and_only_once(command):
    once = quantised(command)
    assert quantised(once) == once
    assert max(abs(once.throttle - command.throttle), abs(once.brake - command.brake)) <= 0.5001 / 240
    assert abs(once.steer - command.steer) <= 0.5001 / 120


def test_a_command_that_is_not_a_number_is_recorded_and_asks_for_no_drive():
    session = on_green()
    session.keep_history()
    for tick in range(8):
        session.step({session.bikes[0]: Command(throttle=1.0, steer=math.nan if tick else 0.0)})
    pedals = session.world.single(Pedals)
    assert (pedals.throttle, pedals.steer, session.record().replay().header.ticks) == (0.0, 0.0, 8)
