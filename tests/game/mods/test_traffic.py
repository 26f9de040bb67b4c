"""The bundled traffic."""

import shutil
from itertools import combinations

import pytest
from pyglm.glm import distance

from components.art import Art, Sketch
from components.bike import Boost
from components.body import Body
from components.combat import Stability
from components.events import Announced, Crashed, Recovered, Touched
from components.props import Hitbox, Look, Prop
from components.track import RoadPosition
from game.api import Road
from game.base.paths import bundled
from game.race.assembly import resume_at
from game.race.setup import RaceSetup
from game.replay.file import read_replay
from game.replay.player import ReplayPlayer
from game.session.headless.mod_check import check_mod
from game.session.headless.rewind_check import first_difference
from game.session.headless.sim import simulate
from systems.render.props import mesh_of
from tests.support import roads
from tests.support.modding import ModRide


def traffic(tmp_path, track=None, **setup):
    return ModRide(tmp_path, mods=("traffic",), track=track, **setup)


def vehicles(ride):
    assert not ride.mods.failures
    return {entity: (prop, hitbox) for entity, prop, hitbox in ride.world.query(Prop, Hitbox)}


def lone_vehicle(ride, heading, distance_m):
    """One is moved near the rider. The others take many seconds to get there."""
    prop, hitbox = next(each for each in vehicles(ride.run(0.02)).values() if each[0].speed_mps * heading > 0)
    prop.distance_m = distance_m
    return prop, hitbox


def watch(ride, seconds):
    """Check the rules of the road, and return how many vehicles came or went."""
    road, before, changes = Road(ride.world), vehicles(ride), 0
    for _ in ride.ticks(seconds):
        now = vehicles(ride)
        for entity in now.keys() ^ before.keys():
            prop, changes = (now | before)[entity][0], changes + 1
            point = road.at(prop.distance_m, prop.lateral_m).position
            for bike in ride.bikes + ride.rivals:
                assert abs(road.gap(ride[RoadPosition, bike].distance_m, prop.distance_m)) > 400
                if not road.closed or ride.world.tick > 1:
                    assert distance(ride[Body, bike].position, point) > 400
        before = now
        if ride.world.tick % 30 == 0:
            check_places(road, list(now.values()))
    return changes


def check_places(road, found):
    for prop, hitbox in found:
        here = road.at(prop.distance_m)
        assert abs(prop.lateral_m) + hitbox.width_m / 2 < here.right_m + 0.3
        assert prop.lateral_m * (90 - prop.turn_deg) > 0
    for (one, its), (other, others) in combinations(found, 2):
        across_m = abs(one.lateral_m - other.lateral_m) - (its.width_m + others.width_m) / 2
        along_m = abs(road.gap(one.distance_m, other.distance_m)) - (its.length_m + others.length_m) / 2
        if one.turn_deg != other.turn_deg:
            assert across_m > 2.5
        elif across_m <= 0:
            assert along_m > 3


@pytest.mark.parametrize(
    ("width_m", "lanes", "widest_m"), [(4, 1, 1.7), (7, 2, 2), (14, 2, 2.4), (40, 6, 2.4)]
)
def test_any_width_of_road_gets_what_fits_it(tmp_path, width_m, lanes, widest_m):
    ride = traffic(tmp_path, roads.straight(width_m))
    assert watch(ride, 2) >= 2 * lanes
    assert len({vehicle.lane for vehicle in ride.own("Vehicle")}) == lanes
    assert max(hitbox.width_m for _, hitbox in vehicles(ride).values()) <= widest_m


def test_four_players_far_apart_never_see_one_come_or_go(tmp_path):
    ride = traffic(tmp_path, bikes=4)
    for bike, distance_m in zip(ride.bikes, (50, 300, 1400, 1500), strict=True):
        ride.put(distance_m, kmh=200, bike=bike).command(bike, throttle=1.0)
    assert watch(ride, 4) > 5


def test_a_resumed_stage_has_its_traffic_ahead_of_the_checkpoint(tmp_path):
    ride = traffic(tmp_path)
    track = ride.track
    resume_at(ride.world, 15, 20.0)
    assert watch(ride, 0.1) > 3
    assert min(prop.distance_m for prop, _ in vehicles(ride).values()) > track.gates[15].distance_m + 390


@pytest.mark.parametrize(("radius_m", "has_traffic"), [(48, False), (180, True)])
def test_a_circuit_has_traffic_if_it_has_room_and_otherwise_says_so(tmp_path, radius_m, has_traffic):
    ride = traffic(tmp_path, roads.ring(radius_m))
    assert (watch(ride, 2) > 0, not ride.events(Announced)) == (has_traffic, has_traffic)


@pytest.mark.parametrize("heading", [1, -1])
def test_drivers_queue_for_a_rider_who_is_standing_in_their_lane(tmp_path, heading):
    ride = traffic(tmp_path).put(300, 3.5 * heading)
    first, _ = lone_vehicle(ride, heading, 300 - 80 * heading)
    second = next(
        prop for prop, _ in vehicles(ride).values() if prop is not first and prop.turn_deg == first.turn_deg
    )
    second.distance_m = 300 - 110 * heading
    watch(ride, 10)
    assert (first.speed_mps, second.speed_mps, ride.events(Touched)) == (0, pytest.approx(0, abs=1), [])
    assert 10 < (300 - first.distance_m) * heading < 20


def test_oncoming_traffic_parks_short_of_the_grid(tmp_path):
    ride = traffic(tmp_path)
    prop, _ = lone_vehicle(ride, -1, 170)
    ride.run(8)
    assert (prop.speed_mps, prop.distance_m > 90, prop.lateral_m < -5) == (0, True, True)


@pytest.mark.parametrize("away_m", [-70, -40, -20, 20, 40, 70])
def test_a_fallen_rider_is_put_back_clear_of_it(tmp_path, away_m):
    ride = traffic(tmp_path).put(330)
    prop, hitbox = lone_vehicle(ride, -1 if away_m > 0 else 1, Road(ride.world).respawn_m(ride.bike) + away_m)
    ride[Stability].value = 0.0
    ride.until(lambda: ride.events(Recovered), 2)
    for _ in ride.ticks(3):
        at = ride[RoadPosition]
        if abs(at.lateral_m - prop.lateral_m) <= hitbox.width_m / 2 + 0.4:
            assert abs(at.distance_m - prop.distance_m) > hitbox.length_m / 2 + 1


@pytest.mark.parametrize("heading", [1, -1])
@pytest.mark.parametrize(("beside_m", "rewards", "crashes"), [(0.9, 1, 0), (2.0, 0, 0), (-0.3, 0, 1)])
def test_a_near_miss_gives_boost_once_and_a_hit_gives_none(tmp_path, heading, beside_m, rewards, crashes):
    ride = traffic(tmp_path)
    prop, hitbox = lone_vehicle(ride, heading, 220)
    gains = []
    for _ in range(2 - crashes):
        ride.put(prop.distance_m - 15, prop.lateral_m - heading * (hitbox.width_m / 2 + beside_m), kmh=180)
        ride[Boost].charge = 0.0
        gains.append(ride.run(1)[Boost].charge > 0.2)
    assert (gains[0], sum(gains), len(ride.events(Crashed))) == (rewards, rewards, crashes)


def test_a_near_miss_is_shown_to_its_rider_alone_and_briefly(tmp_path):
    ride = traffic(tmp_path, bikes=2)
    prop, hitbox = lone_vehicle(ride, 1, 220)
    ride.put(205, prop.lateral_m - hitbox.width_m / 2 - 0.9, kmh=180).run(1)

    def shown(bike):
        ride.world.single(Art).painters[0](sketch := Sketch(bike, 1280, 720))
        return {mark.text for mark in sketch.marks}

    assert [shown(bike) for bike in ride.bikes] == [{"NEAR MISS"}, set()]
    ride.run(1.5)
    assert not shown(ride.bike)


def test_each_model_fills_its_hitbox_and_is_cheap(tmp_path):
    ride = traffic(tmp_path, roads.straight(40)).run(3)
    models = ride.world.single(Art).models
    sizes = {look.model: box for _, look, box in ride.world.query(Look, Hitbox)}
    assert sizes.keys() == {name.removesuffix(" braking") for name in models}
    for name, box in sizes.items():
        mesh = mesh_of(models[name])
        size = mesh.positions.max(axis=0) - mesh.positions.min(axis=0)
        assert size == pytest.approx((box.width_m, box.height_m, box.length_m), abs=0.2), name
        assert len(mesh.triangles) < 1500


@pytest.mark.parametrize(
    ("old", "new", "says"),
    [
        ("hidden_m =", "hiden_m =", "unknown key 'hiden_m'. Did you mean 'hidden_m'?"),
        ("within_m = 1.0", "within_m = nan", "within_m must be finite"),
        ("within_m = 1.0", "within_m = 'near'", "expected a number"),
        ("share = 0.8", "shore = 0.8", "Did you mean 'share'?"),
    ],
)
def test_a_mistake_in_its_tuning_is_named_with_its_line(tmp_path, old, new, says):
    path = shutil.copytree(bundled("data") / "mods/traffic", tmp_path / "busy") / "traffic.toml"
    text = path.read_text("utf-8")
    path.write_text(text.replace(old, new), "utf-8")
    message, line = (
        ModRide(tmp_path, mods=(str(path.parent),)).failure.message,
        text.partition(old)[0].count("\n"),
    )
    assert says in message
    assert f"traffic.toml, line {line + 1}" in message


def test_it_can_be_rewound():
    setup = RaceSetup(roads.straight(), riders=1, mods=("traffic",))
    assert first_difference(setup, at_s=(0.0, 10.0), for_s=1.5) is None


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "riders", "seconds"), [("summit", 8, 130), ("city", 8, 100), ("coast", 100, 25)]
)
def test_the_rules_of_the_road_hold_through_a_race(tmp_path, name, riders, seconds):
    assert watch(traffic(tmp_path, roads.named(name), bikes=0, rivals=riders), seconds) > 10


@pytest.mark.slow
@pytest.mark.parametrize("width_m", [4, 5.5, 7, 9])
def test_rivals_get_through_on_a_narrow_road(width_m):
    report = simulate(RaceSetup(roads.ring(220, width_m), laps=1, riders=4, mods=("traffic",)))
    assert all(rider["finished"] for rider in report["riders"])
    assert sum(rider["crashes"] + rider["recoveries"] for rider in report["riders"]) < 4


@pytest.mark.slow
def test_a_replay_shows_the_vehicles(tmp_path):
    setup = RaceSetup(roads.named("summit"), riders=1, mods=("traffic",))
    simulate(setup, record=tmp_path / "busy.replay", track_source="summit")
    player = ReplayPlayer(read_replay(tmp_path / "busy.replay"))
    player.seek(12.0)
    ride = traffic(tmp_path, setup.track, bikes=0, rivals=1, countdown=True).run(12)
    shown, driven = (world.query(Prop, Look) for world in (player.world, ride.world))
    assert [look for *_, look in shown] == [look for *_, look in driven] != []
    assert [row[1].distance_m for row in shown] == pytest.approx([row[1].distance_m for row in driven], abs=1)
    assert player.world.single(Art).models == ride.world.single(Art).models


@pytest.mark.slow
def test_it_passes_the_check_on_a_road_with_room_for_it():
    assert all(passed for passed, _ in check_mod("traffic", "coast"))
