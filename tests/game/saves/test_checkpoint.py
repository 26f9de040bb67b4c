import json

import pytest

from components.race import Progress
from components.track import RoadPosition
from game.base.errors import UserError
from game.saves.checkpoint import checkpoint_path, load_checkpoint, restore
from game.saves.race_saves import RaceSaves
from game.saves.writer import Writer
from tests.support import roads
from tests.support.ride import Ride


def ride_and_quit(ride, seconds, resume_from=None):
    with Writer() as writer:
        records = RaceSaves(writer)
        records.equip(ride.app, ride.world)
        if resume_from:
            restore(ride.world, resume_from)
        for _ in ride.ticks(seconds):
            ride.command(throttle=1.0)
        records.flush()
    return ride


def test_a_stage_resumes_behind_its_newest_gate_with_its_time_and_sets_no_record():
    track = roads.straight()
    first = ride_and_quit(Ride(track), 6)
    checkpoint = load_checkpoint(track)
    assert checkpoint.gate == first[Progress].gates_earned - 1 > 3

    ride = ride_and_quit(Ride(track, rivals=3, countdown=True), 0.5, checkpoint)
    distances = [ride[RoadPosition, bike].distance_m for bike in ride.rivals + ride.bikes]
    assert max(distances) == pytest.approx(track.gates[checkpoint.gate].distance_m - 3, abs=0.01)
    assert distances[-1] == pytest.approx(min(distances), abs=0.01)
    assert (ride.race.sets_records, ride.race.clock_s) == (False, checkpoint.time_s)
    assert ride.run(6)[Progress].gates_earned > checkpoint.gate + 1
    assert not ride[Progress].missed_gate


def test_finishing_a_stage_forgets_its_checkpoint():
    ride_and_quit(Ride(roads.straight()), 4)
    assert checkpoint_path(roads.straight()).exists()
    assert ride_and_quit(Ride(roads.straight()).put(2400, kmh=200), 3)[Progress].finish_time_s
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
    path = checkpoint_path(ride_and_quit(Ride(roads.straight()), 4).track)
    text = path.read_text()[:20] if change is None else json.dumps(json.loads(path.read_text()) | change)
    path.write_text(text)
    with pytest.raises(UserError, match=expected):
        load_checkpoint(roads.straight())
    assert path.read_text() == text


def test_an_unwritable_folder_gives_one_notice_and_the_ride_goes_on(home, capsys):
    home.write_text("a file where the folder should be")
    assert ride_and_quit(Ride(roads.straight()), 12)[Progress].gates_earned > 11
    assert capsys.readouterr().err.count("cannot be written") == 1
