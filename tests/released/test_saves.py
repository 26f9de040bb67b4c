"""What a release saved opens whole."""

import pytest

from game.api import Command, Progress, Race, Rider, RoadPosition
from tests.released import doors
from tests.released.releases import cut_to, for_each, read

SMALL_WINDOW = ("--size", "160x90")


def each_saved(kind):
    return for_each("name", lambda release: read(release, "expected/saves")[kind])


@pytest.fixture
def saves(release):
    return read(release, "expected/saves")


def test_the_profile_opens_whole(saves):
    profile, complaints = doors.profile()
    assert complaints == []
    assert cut_to(profile, saves["profile"]) == saves["profile"]


def test_saving_over_the_profile_loses_nothing(saves):
    doors.profile(name="Renamed")
    saves["profile"]["settings"]["name"] = "Renamed"
    profile, complaints = doors.profile()
    assert complaints == []
    assert cut_to(profile, saves["profile"]) == saves["profile"]


def test_the_backup_stands_in_for_a_lost_profile(saves, home):
    (home / "profile.json").unlink()
    assert cut_to(doors.profile()[0], saves["profile"]) == saves["profile"]


@each_saved("records")
def test_a_record_still_belongs_to_its_track(saves, name):
    expected = saves["records"][name]
    record = doors.profile()[0]["records"][doors.key_of(*name.split())]
    assert cut_to(record, expected) == expected


@each_saved("ghosts")
def test_a_ghost_is_found_and_has_its_lap(saves, name):
    ghost, expected = doors.ghost(doors.key_of(*name.split())), saves["ghosts"][name]
    ghost |= {"sample_count": len(ghost["samples"]), "samples": dict(enumerate(ghost["samples"]))}
    assert cut_to(ghost, expected) == expected


@each_saved("checkpoints")
def test_a_checkpoint_still_fits_its_stage(saves, name):
    expected = saves["checkpoints"][name]
    assert cut_to(doors.checkpoint(name), expected) == expected


def test_a_stage_resumes_where_it_was_left_with_the_players_own_name_and_keys(saves):
    expected = saves["resumed"]

    def look(game):
        assert game[Rider].name == saves["profile"]["settings"]["name"]
        assert game.world.single(Race).clock_s == expected["clock_s"]
        assert game[RoadPosition].distance_m == pytest.approx(expected["distance_m"], abs=10)
        assert game[Progress].racing
        assert getattr(game.key(expected["key"], True).play()[Command], expected["does"])

    doors.in_window(["race", expected["stage"], "--resume", "--riders", "1", *SMALL_WINDOW], look)


@each_saved("incidents")
def test_an_incident_has_its_cause_and_every_tick(saves, name, home):
    incident, expected = doors.incident(home / name), saves["incidents"][name]
    ticks = [sample["tick"] for sample in incident["samples"]]
    incident |= {
        "ticks": [ticks[0], ticks[-1]],
        "samples": dict(zip(ticks, incident["samples"], strict=True)),
    }
    assert cut_to(incident, expected) == expected
    assert ticks == list(range(ticks[0], ticks[-1] + 1))


@each_saved("incidents")
def test_an_incident_opens_with_the_bike_where_its_recording_begins(saves, name, home):
    expected = saves["incidents"][name]
    first = expected["samples"][str(expected["ticks"][0])]
    at = doors.in_window(["replay", home / name], lambda game: game[RoadPosition])
    assert (at.distance_m, at.lateral_m) == pytest.approx((first["distance_m"], first["lateral_m"]), abs=0.1)


@each_saved("medal_times")
def test_cached_medal_times_are_read(saves, name, home):
    assert doors.medal_times(home / name) == saves["medal_times"][name]


@for_each("name", lambda release: read(release, "expected/tracks"))
def test_a_track_is_the_same_road_with_the_same_revision(release, name):
    track, expected = doors.track(name), read(release, "expected/tracks")[name]
    assert track["length_m"] == pytest.approx(expected.pop("length_m"), abs=0.1)
    track |= {"point_count": len(track["points"]), "points": dict(enumerate(track["points"]))}
    assert cut_to(track, expected) == expected
