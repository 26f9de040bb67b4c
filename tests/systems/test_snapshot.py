import json
import os
import random
import subprocess
import sys
from collections import Counter, defaultdict, deque
from dataclasses import dataclass, replace
from pathlib import Path
from typing import ClassVar

import msgspec
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pyglm.glm import dquat, dvec3

from components.body import Body
from components.combat import CrashReason, Side, Strike, StrikePhase, ThrownRider
from components.events import KickLanded, Recovered
from components.race import Race
from components.roles import ROLES, Role, role_of
from components.rules import Rules
from components.view import Pose
from game.race.bikes import bike_spec, change_bike
from game.race.setup import RaceSetup
from game.session.session import Session
from systems.rules.crashes import crash
from systems.snapshot import capture, compare, restore, state_hash
from systems.snapshot_codec import SnapshotError, from_bytes, to_bytes
from systems.world import World
from tests.support import roads
from tests.support.replays import write_carts
from tests.support.ride import Ride

ROOT = Path(__file__).parents[2]


@dataclass(slots=True)
class Box:
    value: object = None


@dataclass(slots=True)
class Glint:
    view_only: ClassVar[bool] = True


def mid_kick():
    ride = Ride(roads.oval(), bikes=2).put(60, 0.0, 60)
    ride.put(60, 1.2, 60, bike=ride.bikes[1]).command(kick_right=True)
    ride.until(lambda: ride[Strike].phase is StrikePhase.WINDUP, 1)
    return ride.run(0.05), 0.5, KickLanded


def mid_crash():
    ride = Ride(roads.oval(), bikes=0, rivals=2).run(0.5)
    crash(ride.world, ride.bike, CrashReason.UNSEATED)
    assert ride.run(0.4).world.query(ThrownRider)
    return ride, 3.0, Recovered


def run_on(jobs):
    """In the fresh process."""
    for file, setup, tick in json.loads(jobs):
        world = (session := Session(RaceSetup(roads.oval(), **setup))).world
        restore(world, from_bytes(Path(file).read_bytes(), world))
        while world.tick < tick:
            session.tick()
        print(state_hash(world), world.next_entity)


@pytest.mark.slow
def test_a_fresh_process_runs_on_as_if_the_race_had_never_stopped(tmp_path):
    crowd = Ride(roads.oval(), bikes=0, rivals=20).run(1.0), 1.0, None
    modded = Ride(roads.oval(), bikes=0, rivals=2, mods=(write_carts(tmp_path),)).run(1.1), 1.0, None
    jobs, expected = [], []
    for number, (ride, seconds, awaited) in enumerate([mid_kick(), mid_crash(), crowd, modded]):
        file = tmp_path / f"{number}.snapshot"
        file.write_bytes(to_bytes(capture(ride.world)))
        ride.log.clear()
        ride.run(seconds)
        if awaited is not None:
            assert ride.events(awaited)
        setup = {name: getattr(ride.setup, name) for name in ("riders", "players", "mods")}
        jobs.append((str(file), setup, ride.world.tick))
        expected.append(f"{state_hash(ride.world)} {ride.world.next_entity}")
    code = "import sys; from tests.systems.test_snapshot import run_on; run_on(sys.argv[1])"
    done = subprocess.run(
        [sys.executable, "-c", code, json.dumps(jobs)],
        cwd=ROOT,
        env=os.environ | {"PYTHONHASHSEED": "7"},
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert done.stdout.splitlines() == expected, done.stderr


def test_restoring_keeps_numbers_and_identities_and_leaves_the_view_alone():
    ride, _, _ = mid_crash()
    world, saved = ride.world, capture(ride.world)
    thrown, race, pose = world.query(ThrownRider)[0][0], world.single(Race), Pose(tuck=0.5)
    world.add(ride.bike, pose)
    glint = world.spawn(Glint())
    ride.run(3.0)
    late = world.spawn(Box())
    assert not world.components(thrown)
    for _ in range(2):
        restore(world, saved)
        assert compare(saved, capture(world)) is None
        assert world.find(thrown, ThrownRider) and not world.components(late) and world.components(glint)
        assert world.single(Race) is race and world.get(ride.bike, Pose) is pose
        ride.run(0.1)


def test_showing_a_race_does_not_change_the_numbers_of_what_it_spawns():
    shown, unshown = World(), World()
    shown.spawn(Glint())
    assert shown.spawn(Body(1.0)) == unshown.spawn(Body(1.0))


atoms = st.none() | st.booleans() | st.integers(-(2**70), 2**70) | st.text(max_size=4) | st.sampled_from(Side)
floats = st.floats()
values = st.recursive(
    atoms
    | floats
    | st.builds(dvec3, floats, floats, floats)
    | st.builds(dquat, floats, floats, floats, floats),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.tuples(inner, inner)
        | st.dictionaries(atoms, inner, max_size=3)
        | st.sets(atoms, max_size=3)
        | st.builds(Box, inner)
        | st.builds(deque, st.lists(inner, max_size=2), st.just(4))
    ),
    max_leaves=8,
)


@settings(max_examples=60)
@given(values)
def test_any_value_comes_back_from_bytes_to_the_last_bit(value):
    world, fresh = World(), World()
    world.spawn(Box(value))
    fresh.query(Box)
    restore(fresh, from_bytes(to_bytes(capture(world)), fresh))
    assert state_hash(fresh) == state_hash(world)
    assert type(fresh.single(Box).value) is type(value)


def test_generators_arrays_and_counters_carry_on_where_they_were():
    def use(dice, generator, table, counter, groups):
        table += generator.random(3)
        counter["hits"] += 1
        groups[dice.random()].append(1)

    world, fresh = World(), World()
    world.spawn(Box([random.Random(1), np.random.default_rng(2), np.zeros(3), Counter(), defaultdict(list)]))
    use(*world.single(Box).value)
    saved = capture(world)
    use(*world.single(Box).value)
    fresh.query(Box)
    restore(fresh, from_bytes(to_bytes(saved), fresh))
    use(*fresh.single(Box).value)
    assert state_hash(fresh) == state_hash(world)


@pytest.mark.parametrize("name", ["subprocess:Popen", "antigravity:Box", "builtins:dict"])
def test_bytes_can_name_only_dataclasses_that_are_loaded(name):
    content = msgspec.msgpack.encode((1, 0, 2, [(1, [["record", name, {}]])]))
    with pytest.raises(SnapshotError, match="which is not loaded"):
        from_bytes(content, World())
    assert "antigravity" not in sys.modules


def test_snapshots_share_their_settings_and_a_changed_one_still_rewinds():
    world = Ride(roads.oval(), rivals=7).run(0.1).world
    first, rules, (entity, _) = capture(world), world.single(Rules), world.query(Rules)[0]
    assert capture(world).settings is first.settings
    assert {role_of(part) for parts in first.state.values() for part in parts} == {Role.STATE}
    world.add(entity, replace(rules, gravity_mps2=1.0))
    assert capture(world).settings != first.settings
    restore(world, first)
    assert world.single(Rules) is rules


def test_bytes_leave_out_the_settings_that_the_grid_has_and_keep_those_that_have_changed():
    ride, fresh = Ride(roads.oval(), rivals=7), Ride(roads.oval(), rivals=7).world
    change_bike(ride.world, ride.bike, bike_spec("bison"))
    saved = capture(ride.run(0.1).world)
    lean = to_bytes(saved, grid=capture(fresh))
    assert b"gravity_mps2" not in lean and lean.count(b"probe_radius_m") == 1
    restore(fresh, from_bytes(lean, fresh))
    assert compare(saved, capture(fresh)) is None


def test_whatever_the_game_puts_in_a_world_is_declared_with_a_role():
    ride, _, _ = mid_crash()
    sent = [event for events in ride.run(3).log.values() for _, event in events]
    assert all(type(part) in ROLES for _, parts in ride.world.entities() for part in parts)
    assert {role_of(event) for event in sent} == {Role.EVENT}
