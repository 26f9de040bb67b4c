"""Mods that were written for a release still do what they did."""

import pytest

from game.api import (
    Body,
    Boost,
    Eliminated,
    Hitbox,
    KickLanded,
    Look,
    Progress,
    Prop,
    Rider,
    RoadPosition,
    Slipstream,
    crash,
)
from game.cli import main
from tests.released import doors
from tests.released.doors import Race
from tests.released.releases import cut_to, for_each, read

each_mod = for_each(
    "mod", lambda release: sorted(each.name for each in release.glob("mods/*") if each.name != "__pycache__")
)


def moon(path):
    plain = Race().put(100).run(1)[Body].position.y
    race = Race(path).put(100).run(1)
    assert race[Body].position.y > plain + 0.01
    return race


def pads(path):
    race = Race(path)
    pad = race.world.query(Prop)[0][1]
    race.put(pad.distance_m - 10, pad.lateral_m, kmh=72).run(1.5)
    assert race.speed() > 24
    assert race.written() == ["PADS 1"]
    return race


def wreckage(path):
    race = Race(path, bikes=2).put(100)
    race.put(160, 2, bike=race.bikes[1])
    crash(race.world, race.bikes[1])
    wreck = race.run(0.1).world.single(Prop)
    assert (wreck.distance_m, wreck.lateral_m) == pytest.approx((160, 2), abs=0.1)
    assert race.written() == ["WRECKAGE 60 m"]
    return race


def sudden_death(path):
    race = Race(path, bikes=2).put(100, kmh=150)
    race.put(120, kmh=150, bike=race.bikes[1]).command(throttle=1.0, boost=True).run(0.5)
    assert (race[Boost].charge, race[Slipstream].strength) == (1.0, 0.0)
    crash(race.world, race.bike)
    assert [event.bike for event in race.run(0.1).events(Eliminated)] == [race.bike]
    return race


def keep_right(path):
    race = Race(path, bikes=0, rivals=1)
    race[Rider].name = "Vesper"
    race.run(6)
    assert (race[RoadPosition].lateral_m, race.speed()) == pytest.approx((3, 25), abs=0.6)
    return race


def night_shift(path):
    race = Race(path).run(0.1)
    assert race.fill_panels() == ["Night shift"]
    assert race[Body].mass_kg == 420
    assert doors.zenith(race.world) == [40, 30, 90]
    return race


def template(path):
    race = Race(path, bikes=2).put(100, kmh=72)
    race.put(100, 1.0, kmh=72, bike=race.bikes[1])
    race[Boost].charge = 0.0
    race.command(kick_right=True).until(lambda: race.events(KickLanded), 1)
    assert race[Boost].charge >= 0.5
    assert race.written() == ["BOUNTIES 1"]
    return race


def blocker(path):
    def lane_ahead_of(chaser_m):
        race = Race(path, rivals=1, combat=False).run(6.1)  # until its truce is over
        (rival,) = race.rivals
        race[Rider, rival].name = "Vesper"
        race.put(585, chaser_m, kmh=100).put(600, kmh=100, bike=rival)
        for _ in race.ticks(1.2):
            race.command(throttle=1.0)
        return race, race[RoadPosition, rival].lateral_m

    (_, left_m), (race, right_m) = lane_ahead_of(-4), lane_ahead_of(4)
    assert left_m < -0.5
    assert right_m > 0.5
    return race


def crosswind(path):
    race = Race(path).put(100, kmh=100).run(3)
    assert race[RoadPosition].lateral_m > 0.3
    assert race.written() == ["WIND"]
    assert race.fill_panels() == ["Crosswind"]
    return race


def elimination(path):
    race = Race(path, bikes=2).put(100)
    leader = race.bikes[1]
    race.put(200, bike=leader).run(0.2)
    assert race.written()[0] == "YOU ARE LAST"
    race.put(2440, bike=leader).run(0.2)
    assert [event.bike for event in race.events(Eliminated)] == [race.bike]
    assert race[Progress, leader].finish_time_s is not None
    return race


def traffic(path):
    race = Race(path).run(1)
    vehicles = [(prop, box) for _, prop, box, _ in race.world.query(Prop, Hitbox, Look)]
    assert {prop.speed_mps > 0 for prop, _ in vehicles} == {True, False}
    prop, box = min((each for each in vehicles if each[0].speed_mps < 0), key=lambda each: each[0].distance_m)
    race.put(prop.distance_m - 25, prop.lateral_m + box.width_m / 2 + 0.9, kmh=100)
    race[Boost].charge = 0.0
    assert race.run(0.9)[Boost].charge >= 0.2  # for the near miss
    assert "NEAR MISS" in " ".join(race.written())
    return race


def figures(path):
    race = Race(path).run(0.1)
    assert race[Body].mass_kg == 310 + 3 * 12.5 + 4
    assert race.written() == ["Turnips"]
    assert doors.zenith(race.world) == [20, 24, 60]
    return race


CHECKS = {
    "_template.py": template,
    "blocker.py": blocker,
    "crosswind.py": crosswind,
    "elimination.py": elimination,
    "figures": figures,
    "keep_right.py": keep_right,
    "moon.py": moon,
    "night_shift.py": night_shift,
    "pads.py": pads,
    "sudden_death.py": sudden_death,
    "traffic": traffic,
    "wreckage.py": wreckage,
}


@each_mod
def test_it_does_its_thing_and_does_not_fail(release, mod):
    assert CHECKS[mod](release / "mods" / mod).failures == []


def test_every_figure_in_a_mods_files_is_taken(release):
    assert Race(release / "mods/figures").failures == []
    expected = read(release, "expected/figures")
    taken = {
        "bikes": {name: doors.bike(name) for name in expected["bikes"]},
        "themes": {name: doors.theme(name) for name in expected["themes"]},
    }
    assert cut_to(taken, expected) == expected


@pytest.mark.slow
@each_mod
def test_it_passes_the_mod_check(release, mod):
    assert main(["mod", "check", str(release / "mods" / mod)]) == 0
