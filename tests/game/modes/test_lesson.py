"""The lesson's fight."""

import pytest

from components.combat import FIST, CrashReason, Weapon
from components.events import (
    Blocked,
    Crashed,
    KickLanded,
    Missed,
    Parried,
    Recovered,
    SwingAnnounced,
    SwingLanded,
    Takedown,
    WeaponTaken,
)
from components.modes import Partner, Pupil, Remark
from components.race import Race
from components.recovery import RecoveryReason
from game.modes.coaching import lead_m
from game.modes.rules import mode_rules
from systems.rules.crashes import crash
from systems.rules.elimination import flag_in
from systems.snapshot import state_hash
from tests.support import roads
from tests.support.pupil import Learner, lesson_at, step_for


def on_keys(goal, track=None):
    return lesson_at(track or roads.straight(), goal, keys=True, brake_assist=True)


def alongside(goal, kmh=100, **options):
    ride = lesson_at(roads.straight(), goal, **options)
    return ride.put(100, 0.0, kmh).put(100, -1.2, kmh, bike=ride.rivals[0])


def is_alongside(ride):
    return ride[Partner, ride.rivals[0]].is_alongside


@pytest.mark.parametrize("track", ["", pytest.param(mode_rules().lesson.track, marks=pytest.mark.slow)])
def test_a_rider_on_keys_kicks_blocks_steals_swings_and_unseats(track):
    ride = on_keys("kicks", roads.named(track) if track else None)
    Learner(ride).until(lambda: ride.session.is_over, 75)
    pupil, (partner,) = ride.bike, ride.rivals
    assert ride.events(KickLanded)[0].victim == ride.events(SwingLanded)[-1].victim == partner
    assert WeaponTaken(pupil, mode_rules().lesson.partner.weapon, partner) in ride.events(WeaponTaken)
    assert [(each.bike, each.victim) for each in ride.events(Takedown)] == [(pupil, partner)]


def test_kicking_air_counts_for_nothing_and_is_explained():
    ride = alongside("kicks")
    for elapsed in ride.ticks(4):
        ride.cruise(100, kick_right=elapsed % 1 > 0.5)
    assert len(ride.events(Missed)) >= 3
    assert (ride[Pupil].share, ride[Pupil].remark) == (0.0, Remark.WRONG_SIDE)


def test_kicking_the_partner_at_a_standstill_counts_for_nothing():
    ride = alongside("kicks", kmh=0).command(kick_left=True).run(1)
    assert len(ride.events(KickLanded)) == 1
    assert (ride[Pupil].share, ride[Pupil].remark) == (0.0, Remark.TOO_SLOW)


@pytest.mark.parametrize(
    ("guard_before_s", "event", "remark"),
    [(1.0, Blocked, Remark.TOO_EARLY), (-1.0, SwingLanded, Remark.TOO_LATE)],
)
def test_a_mistimed_parry_is_explained_and_never_ends_in_a_fall(guard_before_s, event, remark):
    ride = alongside("steals", keys=True)
    Learner(ride, guard_before_s).until(lambda: len(ride.events(event)) == 2, 20)
    assert (ride[Pupil].share, ride[Pupil].remark, ride.events(Crashed)) == (0.0, remark, [])


def test_a_full_hand_and_an_unarmed_partner_do_not_stop_the_steal():
    ride = alongside("steals", keys=True)
    ride[Weapon].name, ride[Weapon, ride.rivals[0]].name = "chain", FIST
    Learner(ride).until(lambda: ride.events(Parried), 8)
    assert (ride[Pupil].share, ride[Weapon].name) == (1.0, mode_rules().lesson.partner.weapon)


@pytest.mark.slow
@pytest.mark.parametrize("faller", ["bikes", "rivals"])
def test_the_partner_is_soon_back_after_either_has_crashed(faller):
    ride = alongside("blocks", keys=True)
    crash(ride.world, getattr(ride, faller)[0], CrashReason.OBSTACLE)
    Learner(ride).until(lambda: ride[Pupil].step > step_for("blocks"), 30)
    assert ride.events(Recovered) == [Recovered(getattr(ride, faller)[0], RecoveryReason.CRASH)]


@pytest.mark.slow
def test_the_partner_waits_without_swinging_for_a_pupil_who_has_stopped():
    ride = alongside("blocks").command(brake=1.0)
    ride.until(lambda: ride.speed() < 0.5, 4)
    ride.log.clear()
    ride.command().run(9)
    assert ride.speed(ride.rivals[0]) < 0.5 and abs(lead_m(ride.world, ride.rivals[0], ride.bike)) < 20
    assert (ride.events(SwingAnnounced), ride[Pupil].remark) == ([], Remark.TOO_SLOW)


@pytest.mark.slow
def test_the_partner_goes_round_a_pupil_who_leaves_it_no_room():
    ride = alongside("kicks")
    for _ in ride.ticks(9):
        ride.cruise(100, -6.0)
    assert is_alongside(ride) and ride[Partner, ride.rivals[0]].side > 0


def test_the_lesson_ends_with_the_road():
    ride = alongside("kicks")
    flag_in(ride.world, ride.bike)
    assert ride.run(mode_rules().results_after_s + 0.1).session.is_over


def test_the_partners_swing_and_the_remark_rewind():
    ride = alongside("steals")
    timeline = ride.session.keep_history()
    ride.world.single(Race).sets_records = False  # as any rewind leaves it
    ride.command(throttle=1.0).until(lambda: ride[Pupil].remark is Remark.TOO_LATE, 6)
    end, first_time = ride.world.tick, state_hash(ride.world)
    timeline.seek(20)
    assert ride[Pupil].remark is None
    timeline.seek(end)
    assert state_hash(ride.world) == first_time
