"""Swings, parries and weapons in replays and rewinds."""

from functools import cache
from pathlib import Path

import pytest

from components.clock import TICK_HZ
from components.combat import FIST, KICK, DroppedWeapon, Guard, Strike, StrikePhase, Weapon
from components.events import Crashed, KickLanded, Parried, Takedown, WeaponTaken
from components.fight_rules import FightRules
from components.race import Race
from game.replay.file import read_replay, write_replay
from game.replay.player import ReplayPlayer
from game.replay.records import FRAME_TICKS
from game.session.fight_log import ROWS
from game.session.headless.verify import verify
from systems.snapshot import state_hash
from tests.support.brawl import OVER_S, Brawl
from tests.support.duels import dropped_in_crashes

RELEASED = Path(__file__).parents[2] / "released/0.1.0/home/replays"


def arms(world):
    hands = [
        (weapon.name, guard.up, strike.phase, strike.move, strike.side, strike.phase_tick)
        for _, weapon, guard, strike in world.query(Weapon, Guard, Strike)
    ]
    return hands, [(each.name, tuple(each.position)) for _, each in world.query(DroppedWeapon)]


@cache
def recorded():
    brawl, truth = Brawl(), {}
    for _ in brawl.ticks(OVER_S):
        if brawl.world.tick % FRAME_TICKS == 0:
            truth[brawl.world.tick] = arms(brawl.world)
    return brawl, truth


@pytest.fixture(scope="module")
def replay(tmp_path_factory):
    path = tmp_path_factory.mktemp("replay") / "brawl.replay"
    write_replay(path, recorded()[0].session.record().replay(), None)
    return read_replay(path)


def test_every_weapon_is_where_it_was_in_whatever_order_the_frames_are_seen(replay):
    brawl, truth = recorded()
    assert brawl.events(WeaponTaken) == [
        WeaponTaken(brawl.thief, "bat", brawl.swinger),
        WeaponTaken(brawl.follower, "chain", None),
    ]
    player = ReplayPlayer(replay)
    for tick in [*truth, *sorted(truth, key=lambda tick: tick * 7919 % 101)]:
        player.seek(tick / TICK_HZ)
        assert arms(player.world) == truth[tick]


def test_it_verifies(replay):
    verdict = verify(replay, "brawl", track=recorded()[0].track)
    assert (verdict.same_until_s, verdict.differing, verdict.notes) == (OVER_S, [], [])


def test_its_highlights_name_those_who_took_part(replay):
    brawl = recorded()[0]
    assert [
        (type(each.event), [bike for bike in brawl.bikes if each.concerns(bike)])
        for each in ReplayPlayer(replay).highlights()
    ] == [
        (Parried, [brawl.swinger, brawl.thief]),
        (KickLanded, [brawl.thief, brawl.faller]),
        (Crashed, [brawl.faller]),
        (Takedown, [brawl.thief]),
    ]


def test_going_back_before_the_parry_or_to_the_dropped_weapon_repeats_bit_for_bit():
    brawl = Brawl().run(OVER_S)
    world, session, timeline, end = brawl.world, brawl.session, brawl.timeline, brawl.world.tick

    def windows():
        return [list(timeline.fights.windows(bike, row, end)) for bike in brawl.bikes for row in ROWS]

    first_time = arms(world), windows()
    world.single(Race).sets_records = False  # as any rewind leaves it
    first_hash, timeline.repeats_input = state_hash(world), True
    (crashed_tick, _), *_ = brawl.log[Crashed]
    for tick, lying in (crashed_tick + 20, 1), (10, 0):
        session.seek(tick)
        assert len(dropped_in_crashes(world)) == lying
        while world.tick < end:
            session.step({})
        assert (state_hash(world), (arms(world), windows())) == (first_hash, first_time)


def test_the_timeline_knows_each_window_to_the_tick():
    brawl = recorded()[0]
    rules, log, end = brawl.world.single(FightRules), brawl.timeline.fights, brawl.world.tick

    def lengths(bike, row):
        return [(each.value, each.end_tick - each.first_tick) for each in log.windows(bike, row, end)]

    kick = rules.strikes[KICK]
    assert lengths(brawl.thief, "strike") == [
        ((StrikePhase.WINDUP, KICK), kick.windup_ticks),
        ((StrikePhase.ACTIVE, KICK), kick.active_ticks),
        ((StrikePhase.RECOVERY, KICK), kick.recovery_ticks),
    ]
    assert lengths(brawl.swinger, "reel") == [(True, rules.parry.reel_ticks)]
    assert lengths(brawl.faller, "grace") == [(True, kick.grace_ticks)]
    (parry,), ((parried_tick, _),) = log.windows(brawl.thief, "parry", end), brawl.log[Parried]
    assert parry.first_tick <= parried_tick + 1 < parry.end_tick


def test_a_kick_from_before_there_were_swings_is_shown_as_a_strike():
    replays = [ReplayPlayer(read_replay(path)) for path in sorted(RELEASED.iterdir())]
    kicks = [(each, mark) for each in replays for mark in each.highlights() if type(mark.event) is KickLanded]
    assert kicks
    for player, mark in kicks:
        player.seek(mark.time_s - FRAME_TICKS / TICK_HZ)
        strike = player.world.get(mark.event.bike, Strike)
        assert (strike.move, strike.is_coming, strike.side) == (KICK, True, mark.event.side)
        assert 0 <= player.world.tick - strike.phase_tick <= 30
        assert {weapon.name for _, weapon in player.world.query(Weapon)} == {FIST}
