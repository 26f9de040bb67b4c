"""Every mode runs, saves and verifies with no window."""

import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from components.modes import LapTimer, Pupil
from game.career.rules import career_rules
from game.modes.career import CareerRace, career_cup
from game.modes.cup import CupRound, close_cup, new_run, open_cup
from game.modes.lesson import Lesson
from game.modes.mod_mode import ModMode
from game.modes.mode import Mode
from game.modes.players import usual_setup
from game.modes.quick import QuickRace
from game.modes.registry import MODES, pack_mode, unpack_mode
from game.modes.road_test import RoadTest
from game.modes.run import RunStage
from game.modes.stage import Stage
from game.modes.time_trial import TimeTrial
from game.race.results import is_settled
from game.saves.profile import CupRun, Mount, Run
from game.saves.store import Store
from game.saves.writer import Writer
from game.session.headless.verify import verify
from game.session.session import Session
from tests.support import roads
from tests.support.replays import Fidgeted
from tests.support.ride import Ride

EVENTS = [event for tier in career_rules().tiers for event in tier.events]
RUN = CupRun(7, "hard", "arcade", (("player 1", "Halo"),))
EXAMPLES = [
    *(
        Mode(),
        QuickRace(),
        Stage(),
        TimeTrial(),
        Lesson(),
        RoadTest("wasp"),
        RunStage(Run(1, (Mount(0.3, "bat"),), perks=("flying_start", "ram")), 0),
        CupRound(open_cup(), RUN),
        CareerRace(EVENTS[0].id),
    ),
    CareerRace(next(event.id for event in EVENTS if event.kind == "cup"), RUN),
]


def race(mode, store):
    """One lap of a small ring, with a rival riding for the player."""
    setup = mode.set_up(usual_setup(roads.ring(50.0), store), store)
    session = Session(replace(setup, laps=1, autopilot=True), mode, store)
    while not (session.is_over and is_settled(session.world)):
        session.tick()
    session.close()
    return session


def cup_and_career_event():
    """In a process that cannot import the graphics libraries."""
    with Writer() as writer:
        store, cup = Store(writer, print), open_cup()
        run, points = new_run(store), 0
        for _ in cup.tracks:
            result = race(CupRound(cup, run), store).result
            run = store.profile.cup_runs[cup.slot]
            assert run.rounds[-1] == result.order
            points += next(each.points for each in result.placings if each.is_player)
        close_cup(store, cup, run)
        awards = race(CareerRace(EVENTS[0].id), store).awards
        print(points, awards.credits)


def test_a_whole_cup_and_a_career_event_run_with_pygame_and_moderngl_blocked(store):
    code = "import sys; sys.modules.update(pygame=None, moderngl=None)\n"
    code += "from tests.game.modes.test_headless import cup_and_career_event as run; run()"
    done = subprocess.run(
        [sys.executable, "-c", code], cwd=Path(__file__).parents[3], capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    points, credits = map(int, done.stdout.split())
    saved = Store(store.writer, print).profile
    assert (saved.cups[0].scores["player 1"], sum(saved.cups[0].scores.values()), saved.cup_runs) == (
        points,
        117,
        {},
    )
    assert saved.career.credits == credits > 0 and len(saved.career.results[EVENTS[0].id].order) == 16


def test_a_career_cup_keeps_its_medal_apart_from_the_open_cup(store):
    event = next(event for event in EVENTS if event.kind == "cup")
    close_cup(store, career_cup(event), RUN)
    assert (store.profile.career.results[event.id].medal, store.profile.cups) == ("gold", ())


def test_a_time_trials_lap_timer_survives_a_rewind(store):
    ride = Ride(roads.ring(50.0), laps=3, mode=TimeTrial(), store=store)
    session, timer = ride.session, ride[LapTimer]
    session.keep_history()

    def ride_until(condition, kmh):
        while not condition():
            ride.cruise(kmh).tick()
        return ride.world.tick, timer.sectors_s, list(timer.laps)

    one_sector = ride_until(lambda: timer.sectors_s, 110)
    lap_and_a_sector = ride_until(lambda: timer.laps and timer.sectors_s, 110)
    records = dict(store.profile.records)
    for tick, sectors_s, laps in one_sector, lap_and_a_sector, one_sector:
        session.seek(tick)
        assert (timer.sectors_s, timer.laps) == (sectors_s, laps)

    *_, (again,) = ride_until(lambda: timer.laps, 120)
    (first,) = lap_and_a_sector[2]
    assert again.sectors_s[0] == first.sectors_s[0] and again.time_s < first.time_s
    assert sum(again.sectors_s) == pytest.approx(again.time_s)
    assert store.profile.records == records != {}


def test_the_lesson_goes_back_a_step_when_it_is_rewound():
    ride = Ride(roads.straight(), mode=Lesson())
    ride.session.keep_history()
    ride.command(throttle=1.0).until(lambda: ride[Pupil].step == 1, 20)
    ride.session.seek(30)
    assert ride[Pupil].step == 0 and 0.0 < ride[Pupil].share < 1.0


def test_every_registered_mode_has_an_example_here():
    assert set(map(type, EXAMPLES)) == set(MODES.values()) - {ModMode}  # which the mods' tests ride


@pytest.mark.parametrize("mode", EXAMPLES, ids=lambda mode: mode.title)
def test_a_replay_names_its_mode_and_verifies_with_it(mode):
    assert unpack_mode(*pack_mode(mode)) == mode
    verdict = verify(Fidgeted(mode=mode).run(240).recorder.replay(), "race", track=roads.oval())
    assert (verdict.same_until_s, verdict.differing, verdict.notes) == (2, [], [])
