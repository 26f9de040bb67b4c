import gc
import weakref
from dataclasses import dataclass
from enum import Flag
from functools import partial
from pathlib import Path

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pyglm import glm

from components.bike import Bike
from components.body import Body
from components.command import Command
from components.controls import Player
from components.race import Race
from components.rules import Rules
from game.base import tuning
from game.inspector.event_log import _word
from game.inspector.paths import FieldPath, children, inside, when_set
from game.replay.player import ReplayPlayer
from game.saves.incidents import IncidentRecorder
from game.saves.writer import Writer
from game.session.headless.verify import verify
from systems.schedule import Phase
from systems.snapshot import state_hash
from systems.world import kind_name
from tests.support import roads
from tests.support.replays import Fidgeted, write_carts


def fresh(**setup):
    session = Fidgeted(**setup)
    session.world.single(Race).sets_records = False  # as any travel in time leaves it
    return session


def remembered(session, ticks):
    hashes = {}
    session.run(
        ticks,
        lambda: session.world.tick % 9 or hashes.update({session.world.tick: state_hash(session.world)}),
    )
    return hashes


def edit(session, entity, kind, value, *names):
    path = FieldPath(entity, kind_name(kind), tuple((True, name) for name in names))
    session.timeline.edit(str(path), partial(path.write, session.world, value))


def bike_of(session):
    return session.world.query(Player)[0][0]


def test_scrubbing_either_way_gives_each_tick_exactly_as_it_was():
    session = fresh()
    hashes = remembered(session, 270)
    for tick in 99, 9, 270, 45, 54, 261, 81:
        session.fidget()
        session.seek(tick)
        assert state_hash(session.world) == hashes[tick]


def test_it_reaches_thirty_seconds_back_and_no_further_than_it_keeps():
    session = fresh(riders=1, track=roads.straight())
    early = state_hash(session.run(1400).world)
    session.run(3600).seek(1400)
    assert state_hash(session.world) == early
    session.seek(0)
    assert session.world.tick == 194


def test_the_garbage_collector_is_spared_the_past_and_still_collects():
    class Knot:
        pass

    session, knot = Fidgeted(riders=1).run(100), Knot()
    knot.itself, is_left = knot, weakref.ref(knot)
    del knot
    try:
        session.advance(0.0)
        walked = set(map(id, gc.get_objects()))
    finally:
        gc.unfreeze()
    assert is_left() is None and not any(id(each.snapshot) in walked for each in session.timeline.keyframes)


@settings(max_examples=6)
@given(st.lists(st.tuples(st.integers(0, 130), st.integers(1, 70), st.booleans()), min_size=1, max_size=3))
def test_a_race_that_is_rewound_and_ridden_again_still_verifies_and_plays(rewinds):
    session = Fidgeted(riders=1).run(120)
    for back, on, repeating in rewinds:
        session.seek(session.world.tick - back)
        session.timeline.repeats_input = repeating
        session.run(on)
    replay = session.run(120 - session.world.tick % 120).recorder.replay()
    verdict = verify(replay, "race", track=roads.oval())
    assert (verdict.same_until_s, verdict.differing, verdict.notes) == (session.world.time, [], [])
    player = ReplayPlayer(replay)
    player.seek(player.seconds)
    shown, real = (world.get(bike_of(session), Body).position for world in (player.world, session.world))
    assert tuple(shown) == pytest.approx(tuple(real), abs=0.001)


def test_repeating_the_input_gives_the_same_future_until_a_value_is_changed():
    session = fresh()
    hashes = remembered(session, 180)
    session.timeline.repeats_input = True
    session.seek(50)
    assert state_hash(session.run(130).world) == hashes[180]
    session.seek(50)
    edit(session, 1, Rules, 4.0, "gravity_mps2")
    changed = remembered(session, 130)
    assert changed[180] != hashes[180] and tuning.load("rules", Rules).gravity_mps2 > 9
    for tick, expected in (45, hashes), (63, changed), (180, changed):
        session.seek(tick)
        assert state_hash(session.world) == expected[tick]
    assert "at 0.42 s it was changed in the inspector" in str(
        verify(session.recorder.replay(), "", track=roads.oval())
    )


@pytest.mark.parametrize("back_to", [20, 40], ids=["after a rewind", "with no rewind"])
def test_the_player_rides_again_where_the_repeated_input_runs_out(back_to):
    session = fresh(riders=1)
    for _ in range(40):
        session.step({bike_of(session): Command(throttle=1.0)})
    session.timeline.repeats_input = True
    session.seek(back_to)
    braked = []
    while session.world.tick < 60:
        session.step({bike_of(session): Command(brake=1.0)})
        braked.append(session.world.single(Command).brake)
    assert braked == [0.0] * (40 - back_to) + [1.0] * 20


def test_the_past_keeps_its_own_switches_and_the_future_takes_the_new_ones():
    session = fresh(riders=1)
    hashes = remembered(session, 99)
    drive = next(entry for entry in session.schedule.tick_systems if entry.short_name == "drive")
    drive.enabled = False
    session.run(30).seek(63)
    assert state_hash(session.world) == hashes[63] and not drive.enabled
    session.timeline.repeats_input = True
    coasting = remembered(session, 27)
    session.seek(72)
    assert state_hash(session.world) == coasting[72] != hashes[72]


@pytest.mark.parametrize("act", ["seek", "slow", "edit", "step"])
def test_only_looking_and_pausing_leave_a_record_possible(act):
    session = Fidgeted(riders=1).run(10)
    session.clock.paused = True
    session.advance(0.1)
    assert session.world.tick == 10 and session.world.single(Race).sets_records and not session.was_altered
    session.clock.paused, session.clock.speed = False, 0.25 if act == "slow" else 1.0
    {
        "seek": lambda: session.seek(3),
        "slow": lambda: session.advance(0.11),
        "step": lambda: session.seek(11),
    }.get(act, lambda: edit(session, bike_of(session), Bike, 0.1, "damage"))()
    assert session.world.tick == {"seek": 3, "slow": 13, "step": 11, "edit": 10}[act]
    assert session.was_altered and not session.world.single(Race).sets_records


def test_an_edit_that_breaks_the_race_is_undone_and_explained():
    session = fresh().run(20)
    before = state_hash(session.world)
    edit(session, bike_of(session), Body, 0.0, "mass_kg")
    session.advance(0.1)
    assert (
        "ZeroDivisionError" in session.timeline.trouble
        and "Body.mass_kg was undone" in session.timeline.trouble
    )
    assert session.clock.paused and state_hash(session.world) == before
    assert session.run(20).world.tick == 40


def test_a_race_that_cannot_be_copied_can_still_be_edited_and_says_that_it_cannot_be_rewound():
    @dataclass
    class Knot:
        itself: object = None

    session, knot = Fidgeted(riders=1).run(5), Knot()
    knot.itself = knot
    session.world.spawn(knot)
    edit(session, bike_of(session), Bike, 0.25, "damage")
    assert session.run(130).world.get(bike_of(session), Bike).damage == 0.25
    assert "cannot be rewound" in session.timeline.trouble


def test_the_event_log_can_word_whatever_a_mod_puts_in_an_event():
    side = Flag("Side", "LEFT RIGHT")
    words = [_word(None, "", each) for each in (side.LEFT, side(0), glm.dvec2(1, 2), glm.dmat2())]
    assert words[:3] == ["left", "Side(0)", "(1.0, 2.0)"] and words[3]


def test_an_error_that_follows_no_edit_is_not_hidden():
    session = Fidgeted(riders=1)
    session.schedule.add_system(lambda world, dt: 1 / 0, Phase.AI)
    with pytest.raises(ZeroDivisionError):
        session.advance(0.1)


def test_scrubbing_back_across_a_reload_runs_the_new_code_on_the_old_state(tmp_path):
    mod = Path(write_carts(tmp_path))
    session = Fidgeted(riders=1, mods=(str(mod),)).run(100)
    mods = session.mods
    mod.write_text(
        mod.read_text().replace("    mood: Mood", "    fare: int = 7\n    mood: Mood").replace("% 30", "% 10")
    )
    assert mods.reload_changed(session.world) == ["carts"]
    session.run(10).seek(40)
    session.run(15)
    depot = next(
        part for _, parts in session.world.entities() for part in parts if type(part).__name__ == "Depot"
    )
    assert not mods.failures and depot.fare == 7
    assert max(depot.carts) - min(depot.carts) == 1 and max(depot.carts) == session.world.next_entity - 1
    assert type(depot.mood) is mods.loaded[0].classes["rampage_mod_carts:Mood"]


def test_scrubbing_neither_saves_again_nor_replays_its_sounds():
    session, heard = Fidgeted(riders=1), []
    with Writer() as writer:
        incidents = IncidentRecorder(writer)
        session.schedule.add_system(incidents.record_incidents, Phase.WATCH)
        session.schedule.add_system(lambda world, dt: world.send(world.tick), Phase.AI)
        session.schedule.add_system(lambda world, dt: heard.extend(world.events(int)), Phase.AUDIO)
        session.run(60).seek(30)
        session.run(2).schedule.frame(session.world, 0.0)
    assert heard == [30, 31]
    assert [msgspec.json.decode(each)["tick"] for each in incidents._tapes[bike_of(session)].recent] == [
        30,
        31,
    ]


def test_every_value_of_every_component_can_be_reached_and_written_back():
    session, count = fresh().run(30), 0
    before = state_hash(session.world)

    def walk(path, value):
        nonlocal count
        for step in (children(value) or [])[:12]:
            when_set(value, step)
            walk(path.then(step), inside(value, step))
        if children(value) is None and path.steps:
            count += 1
            path.write(session.world, value)
            assert path.read(session.world.components(path.entity)) == value

    for entity in 1, *(entity for entity, _ in session.world.query(Bike)):
        for part in session.world.components(entity):
            walk(FieldPath(entity, kind_name(type(part))), part)
    assert count > 500 and state_hash(session.world) == before
