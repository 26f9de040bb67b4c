"""Adding, replacing and disabling systems, and what that does to records."""

import math

import pytest

from components.bike import Boost
from components.body import Body
from components.race import Rider
from game.race.setup import RaceSetup
from game.session.session import Session
from systems.schedule import Phase
from systems.snapshot import state_hash
from tests.support import roads
from tests.support.modding import ModRide, system

TRACE = """
    def sign(letter):
        def act(world, dt):
            world.query(Rider)[0][1].name += letter
        return act
    def register(app):
        app.add_system(sign("{}"), Phase.GRIP)
        app.add_system(sign("{}"), Phase.DRIVE)
        app.add_system(sign("{}"), Phase.DRIVE)
"""


def test_systems_run_by_phase_then_by_mod_then_as_declared_and_a_reload_keeps_that(tmp_path):
    ride = ModRide(tmp_path, TRACE.format(*"eab"), TRACE.format(*"fcd"))
    ride.tick()
    ride.edit(TRACE.format(*"EAB"))
    ride.tick()
    assert ride[Rider].name == "YouabcdefABcdEf"
    names = [entry.name for entry in ride.schedule.tick_systems]
    assert len(set(names)) == len(names)


def test_a_replacement_takes_the_place_of_the_original_which_returns_when_it_fails(tmp_path):
    ride = ModRide(
        tmp_path,
        """
        def stall(world, dt):
            assert world.time < 0.5
        def register(app):
            app.replace_system("drive", stall, phase=Phase.DRIVE)
        """,
    ).command(throttle=1.0)
    names = [entry.short_name for entry in ride.schedule.tick_systems if entry.enabled]
    assert names[names.index("stall") + 1] == "brake"
    assert ride.run(0.5).speed() < 0.1
    assert ride.run(0.5).speed() > 5
    assert ride.failure.line == 3


def test_a_disabled_system_does_not_run_and_the_inspectors_switch_works_too(tmp_path):
    ride = ModRide(tmp_path, "def register(app): app.disable_system('burn_boost', Phase.DRIVE)")
    assert ride.command(throttle=1.0, boost=True).run(1)[Boost].charge == 1.0
    ride.edit("def register(app): pass")
    charge = ride.run(0.5)[Boost].charge
    next(entry for entry in ride.schedule.tick_systems if entry.short_name == "burn_boost").enabled = False
    assert ride.run(0.5)[Boost].charge == charge < 1.0


def test_no_system_is_one_that_the_others_crash_without(tmp_path):
    for entry in ModRide(tmp_path).schedule.tick_systems:
        code = f"def register(app): app.disable_system('{entry.short_name}', Phase.{entry.phase.name})"
        ride = ModRide(tmp_path, code, rivals=1).put(100, kmh=100).command(throttle=1.0, kick_left=True)
        assert not ride.run(0.12).mods.failures
        assert math.isfinite(ride.speed()), entry.name


def test_a_frames_system_can_be_replaced_although_it_is_added_later(tmp_path):
    code = "def register(app): app.disable_system('{}', Phase.CAMERA)"
    ride, shaken = ModRide(tmp_path, code.format("shake"), code.format("shak")), []

    def shake(world, dt):
        shaken.append(dt)

    ride.schedule.add_system(shake, Phase.CAMERA)
    ride.schedule.frame(ride.world, 0.01)
    assert not shaken
    assert (ride.failure.name, ride.failure.line) == ("mod1", 2)
    assert "Did you mean 'shake'?" in ride.failure.message


def test_one_mods_events_and_a_slow_systems_longer_step(tmp_path):
    ride = ModRide(
        tmp_path,
        """
        @dataclass(frozen=True)
        class Ping:
            dt: float
        @dataclass(frozen=True)
        class Pong:
            dt: float
        def register(app):
            app.add_system(lambda w, dt: [w.send(Pong(each.dt)) for each in w.events(Ping)], Phase.GRIP)
            app.add_system(lambda w, dt: w.send(Ping(dt)), Phase.AI, every=30)
        """,
    )
    assert [pong.dt for pong in ride.run(1).sent("Pong")] == [0.25] * 4


WATCHER = """
    @dataclass
    class Frames:
        view_only = True
        count: int = 0
    def count(world, dt):
        world.single(Frames).count += len(world.query(Body, Rider))
    def register(app):
        app.on_race_start(lambda world: world.spawn(Frames()))
        app.add_system(count, Phase.RENDER)
        app.use_theme("desert")
"""


def test_a_mod_that_only_watches_keeps_the_race_and_its_records(tmp_path):
    watched, plain = ModRide(tmp_path, WATCHER, rivals=2).run(0.5), ModRide(tmp_path, rivals=2).run(0.5)
    watched.schedule.frame(watched.world, 0.01)
    assert watched.own("Frames")[0].count == 3
    assert watched.race.sets_records
    assert state_hash(watched.world) == state_hash(plain.world)


@pytest.mark.parametrize(
    "code",
    [
        system("pass"),
        system("world.get(bike, Body).velocity.z -= 1", "RENDER"),
        system("random(world)", "CAMERA"),
        system("finish(world, bike)", "AUDIO"),
        "def register(app): app.add_brain(lambda world, bike: None)",
        "def register(app): app.disable_system('kick', Phase.COMBAT)",
        "def register(app): app.on_race_start(lambda world: world.spawn(Prop(90), Hitbox(1, 1, 1)))",
    ],
)
def test_any_change_to_the_simulation_ends_the_records_even_by_a_reload(tmp_path, code):
    fresh, edited = ModRide(tmp_path / "a", code), ModRide(tmp_path / "b", WATCHER)
    assert edited.edit(code) == ["mod0"]
    for ride in fresh, edited:
        ride.schedule.frame(ride.world, 0.01)
        assert not ride.race.sets_records


def test_a_restart_forgets_even_a_mods_globals(tmp_path):
    code = "calls = []\n" + "def act(w, dt): calls.append(1); w.query(Body)[0][1].mass_kg = 99 + len(calls)\n"
    for _ in range(2):
        ride = ModRide(tmp_path, code + "def register(app): app.add_system(act, Phase.AI)")
        ride.tick()
        assert ride[Body].mass_kg == 100


def test_a_setup_names_its_players_and_a_stock_race_has_nothing_of_mods():
    world = (session := Session(RaceSetup(roads.oval(), riders=3, players=2, player_names=("Ада",)))).world
    assert [rider.name for _, rider in world.query(Rider)] == ["Vesper", "Ада", "You"]
    assert not any(entry.owner for entry in session.schedule.tick_systems)
    assert (session.mods.stamp, session.mods.reload_changed(world)) == ({}, [])
