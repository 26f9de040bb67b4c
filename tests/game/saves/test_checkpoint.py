import json

import pytest

from components.race import Progress
from components.track import RoadPosition
from game.base.errors import UserError
from game.modes.stage import Stage
from game.saves.checkpoint import checkpoint_path, load_checkpoint
from game.saves.store import Store
from game.saves.writer import Writer
from tests.support import roads
from tests.support.ride import Ride


def ride_and_quit(seconds, put=None, **setup):
    with Writer() as writer:
        ride = Ride(roads.straight(), mode=Stage(), store=Store(writer, print), **setup)
        (ride.put(**put) if put else ride).command(throttle=1.0).run(seconds).session.close()
    return ride


def test_a_stage_resumes_behind_its_newest_gate_with_its_time_and_sets_no_record():
    track = roads.straight()
    first = ride_and_quit(6)
    gate, time_s = load_checkpoint(track).resume
    assert gate == first[Progress].gates_earned - 1 > 3

    ride = ride_and_quit(0.5, rivals=3, countdown=True, resume=(gate, time_s))
    distances = [ride[RoadPosition, bike].distance_m for bike in ride.rivals + ride.bikes]
    assert max(distances) == pytest.approx(track.gates[gate].distance_m - 3, abs=0.01)
    assert distances[-1] == pytest.approx(min(distances), abs=0.01)
    assert (ride.race.sets_records, ride.race.clock_s) == (False, time_s)
    assert ride.run(6)[Progress].gates_earned > gate + 1
    assert not ride[Progress].missed_gate


def test_finishing_a_stage_forgets_its_checkpoint():
    ride_and_quit(4)
    assert checkpoint_path(roads.straight()).exists()
    assert ride_and_quit(3, put={"distance_m": 2400, "kmh": 200})[Progress].finish_time_s
    assert not checkpoint_path(roads.straight()).exists()


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ({"stage": "other"}, "is for 'other'"),
        ({"revision": "0"}, "has been changed"),
        ({"length_m": 2000}, "2,000 m"),
        ({"gate": -1}, "gate -1"),
        ({"gate": 83}, "gate 83"),
        ({"gate": 2.5}, "whole number"),
        ({"time_s": -1}, "not a time"),
        ({"format": 2}, "format 2"),
        (None, "not a checkpoint"),
    ],
)
def test_a_checkpoint_that_does_not_fit_is_refused_and_left_alone(change, expected):
    path = checkpoint_path(ride_and_quit(4).track)
    text = path.read_text()[:20] if change is None else json.dumps(json.loads(path.read_text()) | change)
    path.write_text(text)
    with pytest.raises(UserError, match=expected):
        load_checkpoint(roads.straight())
    assert path.read_text() == text


def test_an_unwritable_folder_gives_one_notice_and_the_ride_goes_on(home, capsys):
    home.write_text("a file where the folder should be")
    assert ride_and_quit(12)[Progress].gates_earned > 11
    assert capsys.readouterr().err.count("cannot be written") == 1
