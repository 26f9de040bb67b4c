import pytest

from components.command import Command
from components.controls import Action
from components.events import KickAnnounced, Recovered
from tests.support import roads
from tests.support.ride import Ride


def test_keys_ramp_to_half_lock_then_full_and_centre_quickly():
    ride = Ride(roads.straight(), keys=True)
    ride.seat.held = {Action.LEFT}
    half_s = ride.until(lambda: ride[Command].steer <= -0.5, 1)
    assert half_s == pytest.approx(0.08, abs=0.01)
    assert half_s + ride.until(lambda: ride[Command].steer == -1, 1) == pytest.approx(0.2, abs=0.01)
    ride.seat.held = set()
    assert ride.until(lambda: ride[Command].steer == 0, 1) == pytest.approx(0.1, abs=0.01)


def test_a_tap_shorter_than_a_tick_is_never_lost():
    ride = Ride(roads.straight(), keys=True)
    ride.seat.taps.append(Action.KICK_LEFT)
    assert len(ride.run(1).events(KickAnnounced)) == 1


@pytest.mark.parametrize("action", [Action.SWING, Action.GUARD])
def test_two_taps_on_two_ticks_running_are_two_presses(action):
    ride, held = Ride(roads.straight(), keys=True), []
    for taps in [action], [action], [], []:
        ride.seat.taps += taps
        ride.tick()
        held.append(getattr(ride[Command], action))
    assert held == [True, False, True, False]


def test_a_release_and_a_press_between_two_ticks_is_a_new_press():
    ride = Ride(roads.straight(), keys=True)
    ride.seat.held = {Action.RESET}
    ride.run(0.2).seat.taps.append(Action.RESET)
    assert len(ride.run(0.2).events(Recovered)) == 2
