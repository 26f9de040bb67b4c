import io
import json

from game.session.headless.telemetry import Telemetry
from tests.support import roads
from tests.support.ride import Ride


def test_a_contact_is_counted_once_for_each_rider_in_the_row_that_follows_it():
    ride, file = Ride(roads.straight(), bikes=3), io.StringIO()
    ride.put(100, kmh=40).put(104, bike=ride.bikes[1]).put(200, bike=ride.bikes[2])
    telemetry = Telemetry(file)
    for _ in range(60):
        ride.session.tick()
        telemetry.note(ride.world)
    contacts = [json.loads(line)["contacts"] for line in file.getvalue().splitlines()]
    assert contacts[:3] == [0, 0, 0]
    assert [max(contacts[rider::3]) for rider in range(3)] == [1, 1, 0]
