import gc
import weakref
from dataclasses import dataclass
from itertools import combinations

import esper
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pyglm.glm import dvec3

from components.body import Body
from game.race.setup import RaceSetup
from game.session.session import Session
from systems.schedule import Phase, Schedule
from systems.snapshot import state_hash
from systems.world import World
from tests.support import roads


@dataclass(slots=True)
class Count:
    value: float = 0


@dataclass(slots=True)
class Tag:
    pass


def test_queries_are_in_entity_order_whatever_the_history():
    world = World()
    entities = [world.spawn(Count(number)) for number in range(300)]
    chosen = entities[::-37]
    for entity in chosen:
        world.add(entity, Tag())
    assert [row[0] for row in world.query(Tag, Count)] == sorted(chosen)
    world.despawn(chosen[0])
    world.despawn(chosen[0])
    world.remove(chosen[1], Tag)
    assert [row[0] for row in world.query(Tag, Count)] == sorted(chosen[2:])
    assert world.find(chosen[0], Count) is None


def test_two_worlds_take_turns_and_are_freed():
    first, second = World(), World()
    a, b = first.spawn(Count(1)), second.spawn(Count(2))
    assert (first.get(a, Count).value, second.get(b, Count).value, first.single(Count).value) == (1, 2, 1)
    before = len(esper.list_worlds())
    for _ in range(20):
        World()
    gc.collect()
    assert len(esper.list_worlds()) <= before + 1


def test_single_insists_on_exactly_one():
    with pytest.raises(LookupError, match="one Count in the world, found 0"):
        World().single(Count)


def test_systems_run_by_phase_and_then_in_the_order_added():
    app, world, calls = Schedule(), World(), []
    app.add_system(lambda world, dt: calls.append("late"), Phase.RECOVERY)
    app.add_system(lambda world, dt: calls.append("first"), Phase.DRIVE)
    app.add_system(lambda world, dt: calls.append(round(dt * 120)), Phase.DRIVE, every=2)
    app.add_system(lambda world, dt: calls.append("frame"), Phase.RENDER)
    app.tick(world)
    app.tick(world)
    assert calls == ["first", 2, "late", "first", "late"]


def test_an_event_lasts_a_tick_and_a_frame_sees_each_one_once():
    app, world, in_ticks, in_frames = Schedule(), World(), [], []
    app.add_system(lambda world, dt: world.send(Count(world.tick)), Phase.AI)
    app.add_system(lambda world, dt: in_ticks.append(len(world.events(Count))), Phase.GRIP)
    app.add_system(
        lambda world, dt: in_frames.append([each.value for each in world.events(Count)]), Phase.RENDER
    )
    for ticks in 3, 0, 1:
        for _ in range(ticks):
            app.tick(world)
        app.frame(world, 0.01)
    assert (in_ticks, in_frames) == ([1, 1, 1, 1], [[0, 1, 2], [], [3]])


def test_catching_up_is_capped_and_the_rest_of_a_tick_becomes_the_blend():
    world = (session := Session(RaceSetup(roads.straight(), riders=1))).world
    session.advance(2.5 / 120)
    assert (world.tick, world.blend) == (2, pytest.approx(0.5))
    session.advance(10.0)
    assert world.tick == 17


def test_the_hash_sees_any_component_down_to_the_last_bit():
    def hashed(x, count):
        world = World()
        world.spawn(Body(1.0, dvec3(x, 0, 0)), Count(count))
        return state_hash(world)

    assert hashed(1.0, 0) == hashed(1.0, 0)
    assert len({hashed(1.0, 0), hashed(1.0 + 2**-52, 0), hashed(1.0, 1)}) == 3


def test_a_world_is_freed_even_if_a_component_refers_to_it():
    """As a mod's painter does."""
    world = World()
    world.spawn([world])
    gone = weakref.ref(world)
    del world
    World().spawn(1)
    gc.collect()
    assert gone() is None


KINDS = [type(name, (), {}) for name in "ABC"]
changes = st.tuples(
    st.sampled_from(["add", "remove", "despawn"]), st.integers(1, 3), st.sets(st.sampled_from(KINDS))
)


@given(st.lists(changes, max_size=12))
def test_a_query_is_never_stale(steps):
    world, asked = World(), [each for size in (1, 2, 3) for each in combinations(KINDS, size)]
    for change, entity, kinds in steps:
        if change == "add":
            world.spawn_as(entity, *(kind() for kind in kinds))
        elif world.components(entity):
            world.remove(entity, *kinds) if change == "remove" else world.despawn(entity)
        for wanted in asked:
            rows = [(each, *(world.find(each, kind) for kind in wanted)) for each, _ in world.entities()]
            assert world.query(*wanted) == [row for row in rows if None not in row]


def test_a_spawn_leaves_the_queries_that_it_is_not_in():
    world, (a, b, _) = World(), KINDS
    world.spawn(a(), b())
    both = world.query(a, b)
    world.despawn(world.spawn(a()))
    assert world.query(a, b) is both
