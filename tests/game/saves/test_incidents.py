import json
import sys
from contextlib import contextmanager
from dataclasses import replace

import pytest
from pyglm.glm import dvec3

from components.body import Body
from components.rules import Rules
from game.base.errors import UserError
from game.inspector.incident_file import read_incident
from game.saves.store import Store
from game.saves.writer import Writer
from tests.support import roads
from tests.support.brawl import Brawl
from tests.support.ride import Ride


@contextmanager
def recording(**options):
    with Writer() as writer:
        yield (ride := Ride(roads.straight(), store=Store(writer, print), **options))
        ride.session.close()


def incidents(home):
    return [json.loads(path.read_text()) for path in sorted(home.glob("incidents/*.json"))]


def test_a_clean_ride_and_a_rivals_troubles_write_nothing(home):
    with recording(rivals=1) as ride:
        ride.put(200, kmh=200, heading_deg=90, bike=ride.rivals[0]).command(throttle=1.0).run(4)
    assert incidents(home) == []


def test_five_seconds_before_and_two_after_are_kept(home):
    with recording() as ride:
        ride.command(throttle=0.5).run(6).command(reset=True).run(3)
    [incident] = incidents(home)
    assert (incident["causes"], incident["cut_short"]) == (["recovery: requested"], False)
    assert [sample["tick"] - incident["tick"] for sample in incident["samples"]] == [*range(-600, 241)]
    before = incident["samples"][599]
    assert (before["command"]["throttle"], before["support"], before["support_normal"]) == (
        0.5,
        "road",
        [0, 1, 0],
    )
    assert before["velocity"][2] < -20
    assert {"support_velocity", "compression_m", "slip_mps", "stability", "next_gate"} <= set(before)


def test_each_kind_of_trouble_is_recorded_and_quitting_marks_the_last_as_cut_short(home):
    with recording() as ride:
        ride.put(200, kmh=200, heading_deg=90).run(5)
        ride[Body].position += dvec3(0, 0, -40)
        ride.run(0.5)
    assert [(each["causes"], each["cut_short"]) for each in incidents(home)] == [
        (["damage", "crash: obstacle"], False),
        (["recovery: crash"], False),
        (["refused progress"], True),
    ]


def test_blows_and_parries_are_recorded_with_the_fights_commands_and_state(home):
    with Writer() as writer:
        Brawl(store=Store(writer, print)).run(2).session.close()
    by_cause = {each.causes[0]: each for each in map(read_incident, home.glob("incidents/*.json"))}
    assert by_cause.keys() == {"parry: bat", "parried: bat", "hit: kick"}
    thief, swinger = (
        each.samples[each.moment_of_cause - 1 :]
        for each in (by_cause["parry: bat"], by_cause["parried: bat"])
    )
    assert [each.fighting for each in thief[:2]] == ["fist, guarding", "bat, guarding"]
    assert [each.fighting for each in swinger[:2]] == ["bat windup", "bat recovery, staggered, reeling"]
    assert thief[0].command.guard and swinger[0].command.swing


def test_blows_leave_room_for_a_crash(home):
    with recording(bikes=2) as ride:
        rules = ride.world.single(Rules)
        few = replace(rules.incidents, per_race=2, after_ticks=10)
        ride.world.add(ride.world.query(Rules)[0][0], replace(rules, incidents=few))
        for _ in range(3):
            ride.put(30, -0.5).put(30, 0.5, bike=ride.bikes[1])
            ride.command(kick_right=True).run(0.5).command().run(0.6)
    assert [each["causes"] for each in incidents(home)] == [["hit: kick"], ["crash: unseated"]]


def test_a_race_writes_at_most_24_and_the_folder_is_pruned(home):
    folder = home / "incidents"
    folder.mkdir(parents=True)
    (folder / "my notes.txt").write_text("keep")
    for number in range(90):
        (folder / f"incident-2000-{number:02}.json").write_text("{}")
    with recording() as ride:
        for _ in range(26):
            ride.command(reset=True).run(0.1).command().run(2)
    assert (len(incidents(home)), sum(map(bool, incidents(home)))) == (100, 24)
    assert (folder / "my notes.txt").exists()


def test_watching_a_long_race_takes_no_more_memory():
    with recording() as ride:
        ride.run(6)
        blocks = sys.getallocatedblocks()
        ride.run(4)
    assert sys.getallocatedblocks() - blocks < 500


def test_a_vast_file_is_refused_before_it_is_decoded(tmp_path):
    (path := tmp_path / "vast.json").write_text('{"samples": [' + "[]," * 6_000_000 + "[]]}")
    with pytest.raises(UserError, match=r"vast\.json: larger than the limit of 16 MB"):
        read_incident(path)


def test_a_bump_is_recorded_with_the_weather_and_what_is_under_each_wheel(home):
    with recording(bikes=2, weather="rain") as ride:
        ride.put(200, 0.0, 100, heading_deg=12).put(200, 1.2, 100, bike=ride.bikes[1]).run(0.5)
        ride.put(300, 6.9, 0, heading_deg=90).run(0.3)
    incident = read_incident(sorted(home.glob("incidents/*.json"))[0])
    assert (incident.causes, incident.weather) == (["bump"], "rain")
    assert incident.samples[0].footing == "road"
    assert incident.samples[-1].footing == "front on shoulder, rear on road"
