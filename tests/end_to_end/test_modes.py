"""From the title through each mode, by SDL events alone."""

from dataclasses import replace
from datetime import UTC, datetime

import pygame
import pytest

from components.modes import Pupil
from components.race import Progress, Race, Rider, Standings
from components.view import Phantom
from game.base import tuning
from game.modes.rules import ModeRules, mode_rules
from game.screens.cup import CupScreen
from game.screens.race.pause import Pause
from game.screens.race.podium import Podium
from game.screens.race.riding import RaceScreen
from game.screens.title import ModeChoice
from game.screens.track_choice import QuickRaceChoice
from systems.rules.elimination import flag_in
from tests.support.desktop import launched
from tests.support.hands import Keys, Pad

each_device = pytest.mark.parametrize("hands", [Keys, Pad])


@each_device
@pytest.mark.slow
def test_a_whole_cup_with_a_relaunch_after_every_round(hands, returning, saved):
    places = []
    for number in 1, 2, 3:
        with launched() as game:
            player = hands(game).choose("RACE", "CUP", f"RACE ROUND {number}" if places else "START THE CUP")
            player.ride(speed_mps=36.0)
            world, bike = game.world, game.race.bike
            player.choose("NEXT")
            game.reach(CupScreen)
            assert all(progress.finish_time_s for _, progress in world.query(Progress))
            places.append(world.get(bike, Progress).place)
            assert (f"AFTER ROUND {number}" if number < 3 else "FINAL STANDINGS") in game.reads()
            if number == 3:
                player.choose("TO THE PODIUM")
                assert "POINTS" in game.reach(Podium).reads()
                player.press("accept")
                assert game.focus == "START THE CUP"
    (result,) = saved()["cups"]
    assert saved()["cup_runs"] == {}
    assert (len(result["scores"]), sum(result["scores"].values())) == (8, 3 * 39)
    assert result["scores"]["player 1"] == sum((10, 8, 6, 5, 4, 3, 2, 1)[place - 1] for place in places)
    assert list(result["scores"]).index("player 1") + 1 == result["place"]
    assert result["date"] == datetime.now(UTC).date().isoformat()
    assert saved()["cup_wins"] == (result["place"] == 1)


@pytest.mark.slow
def test_retry_takes_the_points_back_and_a_double_press_counts_once(returning):
    def twice(game):
        for down in True, False, True, False:
            game.key("RETURN", down)
        return game.play()

    with launched() as game:
        player, store = (
            Keys(game).choose("RACE", "CUP", "START THE CUP").ride(speed_mps=36.0),
            game.store,
        )
        assert len(store.profile.cup_runs["cup"].rounds) == 1  # so quitting here loses nothing
        player.go_to("RETRY")
        assert twice(game).is_on(RaceScreen)
        assert store.profile.cup_runs["cup"].rounds == ()
        world = player.ride(speed_mps=36.0).game.world
        assert twice(game).reach(CupScreen).play(0.5).is_on(CupScreen)
        (order,) = store.profile.cup_runs["cup"].rounds
        home = sorted(world.query(Progress, Rider), key=lambda row: row[1].finish_time_s)
        assert list(order) == [rider.name.replace("You", "player 1") for _, _, rider in home]

        player.choose("ABANDON THE CUP", "ABANDON IT")
        assert (store.profile.cup_runs, store.profile.cups, game.focus) == ({}, (), "START THE CUP")


@pytest.mark.slow
def test_a_trials_results_have_a_column_for_each_sector(returning, monkeypatch):
    rules, load = replace(tuning.load("modes", ModeRules), sectors=4), tuning.load
    monkeypatch.setattr(tuning, "load", lambda name, kind: rules if name == "modes" else load(name, kind))
    with launched() as game:
        game.store.set(trial_laps=1)
        Keys(game).choose("RACE", "TIME TRIAL").pick_track("loop").choose("START").ride(speed_mps=24.0)
        written, sectors_s = game.look(), game.race.session.result.laps[0].sectors_s
        assert len(sectors_s) == 4
        for number, sector_s in enumerate(sectors_s, 1):
            right = next(each.right for each in written if each.text == f"SECTOR {number}")
            assert f"{sector_s:.2f}" in [each.text for each in written if abs(each.right - right) < 0.01]


@each_device
@pytest.mark.slow
def test_a_time_trial_keeps_its_record_and_its_ghost(hands, returning, saved):
    with launched() as game:
        player = hands(game).choose("RACE", "TIME TRIAL").pick_track("loop")
        player.go_to("LAPS").press("left").choose("START").ride(speed_mps=24.0)
        laps_s = game[Progress].lap_times_s
        assert len(game.world.single(Standings).order) == 1 and not game.world.single(Race).combat
        assert len(laps_s) == 2 and "NEW RECORD" in game.reads()
    ((key, record),) = saved()["records"].items()
    assert key.startswith("trial-") and key.endswith("-stock-arcade")
    assert record["time_s"] == min(laps_s) == pytest.approx(sum(record["sectors_s"]))

    with launched() as game:
        player = hands(game).choose("RACE", "TIME TRIAL", "START")
        player.ride(lambda: game[Progress].gates_earned > 12, speed_mps=19.0)
        assert game.race.view.hud.gap_to_best_s > 0.5
        assert game.world.single(Phantom).opacity > 0.3
        player.press("restart")
        assert game.is_on(RaceScreen) and game[Progress].gates_earned == 0
        player.press("pause").choose("LEAVE THE RACE").go_to("HANDLING").press("right")
        assert "NONE YET" in game.reads()
    assert saved()["records"] == {key: record}


@pytest.mark.slow
def test_medal_times_arrive_in_the_menu_and_are_remembered(returning):
    with launched() as game:
        Keys(game).choose("RACE", "TIME TRIAL")
        Keys(game).pick_track("loop")
        game.until(lambda: "TIMING…" not in game.reads())
        shown = game.reads()
    assert "GOLD 0:" in shown
    with launched() as game:
        Keys(game).choose("RACE", "TIME TRIAL")
        assert game.reads() == shown


@each_device
@pytest.mark.slow
def test_a_resumed_stage_sets_no_record_and_a_whole_one_does(hands, returning, saved):
    with launched() as game:
        player = hands(game).choose("RACE", "STAGES").pick_track("sprint").choose("START")
        player.ride(lambda: game[Progress].gates_earned > 11, speed_mps=60.0).press("pause")
        earned = game[Progress].gates_earned
        assert player.choose("SAVE AND LEAVE").game.focus == "RESUME"
        player.press("back").choose("QUICK RACE", "START")  # which leaves the stage's checkpoint alone
        player.ride(lambda: game[Progress].gates_earned > 2, speed_mps=60.0)
    with launched() as game:
        player = hands(game).choose("RACE", "STAGES", "RESUME")
        assert game.reach(RaceScreen)[Progress].gates_earned == earned
        player.ride(speed_mps=60.0)
        assert "RESUMED: NO RECORD" in game.reads() and not game.store.profile.records
        player.choose("CONTINUE")
        game.reach(Podium)
        player.press("accept")
        assert "RESUME" not in game.reads()
        if hands is Keys:
            player.choose("START").ride(speed_mps=60.0)
            assert "NEW RECORD" in game.reads()
            assert [key[:6] for key in game.store.profile.records] == ["stage-"]


@pytest.mark.slow
def test_racing_a_resumed_stage_again_is_from_the_start(returning):
    with launched() as game:
        player = Keys(game).choose("RACE", "STAGES").pick_track("sprint").choose("START")
        player.ride(lambda: game[Progress].gates_earned > 3).press("pause").choose("SAVE AND LEAVE", "RESUME")
        flag_in(game.reach(RaceScreen).play(3.1).world, game.race.bike)
        game.play(1)
        assert player.choose("RACE AGAIN").game[Progress].gates_earned == 0
        assert game.world.single(Race).sets_records


def test_a_race_that_loads_while_the_player_is_away_starts_paused(returning):
    with launched() as game:
        Keys(game).choose("RACE", "TIME TRIAL").pick_track("loop").go_to("START").game.key("RETURN", True)
        pygame.event.post(pygame.event.Event(pygame.WINDOWFOCUSLOST))
        assert game.reach(Pause).world.time < 0.1


def test_a_long_wait_does_not_end_the_replay(returning):
    with launched() as game:
        Keys(game).choose("RACE", "TIME TRIAL").pick_track("loop").choose("START").game.reach(RaceScreen)
        game[Progress].last_gate_tick = -31 * 120
        game.play(5)
        assert game.world.single(Race).outcome == "stalled"
        Keys(game).press("pause").choose("WATCH REPLAY")
        assert "0:05." in game.reads()


def test_a_quick_race_is_run_by_the_rules_that_were_picked(returning):
    with launched() as game:
        player = Keys(game).choose("RACE", "QUICK RACE").pick_track("loop")
        for label, turns in {"LAPS": 1, "RIDERS": 2, "DIFFICULTY": 1, "HANDLING": 1, "COMBAT": 1}.items():
            player.go_to(label).press(*["left"] * turns)
        player.choose("START")
        setup = game.reach(RaceScreen).race.session.setup
        assert (setup.track.name, setup.laps, setup.riders) == ("Loop", 1, 4)
        assert (setup.difficulty, setup.handling, setup.combat) == ("easy", "simulation", False)
        player.press("pause").choose("LEAVE THE RACE")
        assert game.is_on(QuickRaceChoice) and game.focus == "START"


def test_the_first_run_offers_a_lesson_once_and_it_can_be_skipped_at_any_point(short_tracks):
    with launched() as game:
        player = Keys(game).choose("RACE", "LEARN TO RIDE")
        assert "OPEN THE THROTTLE" in game.reach(RaceScreen).reads()
        player.press("pause").choose("SKIP THE LESSON")
        assert game.is_on(ModeChoice)
    with launched() as game:
        assert Keys(game).choose("RACE").game.is_on(ModeChoice)


@pytest.mark.slow
def test_each_step_of_the_lesson_waits_for_its_control(returning):
    with launched() as game:
        player = Keys(game).choose("RACE", "LEARN TO RIDE")
        lesson = game.reach(RaceScreen)[Pupil]
        player.ride(lambda: lesson.step == 1)
        for key in "A", "S", "LSHIFT", "SPACE":
            step, start_s = lesson.step, game.world.time
            player.ride(lambda: game.world.time > start_s + 2.5, speed_mps=12.0)  # noqa: B023
            assert lesson.step == step
            game.key("W", True).key(key, True).play(1.2).key(key, False).key("D", key == "A").play(0.6)
            game.key("D", False).key("W", False).play(1.3).tap("R")
            assert lesson.step == step + 1
        game.play(5)
        for _ in range(4):
            game.tap("Q").play(1)
        assert "KICK 6/10" in game.reads() and "it only counts at speed" in game.reads()
        lesson.step = len(mode_rules().lesson.steps)  # the fight has tests of its own
        assert "READY TO RACE" in game.play(1).reads()
        assert player.choose("CONTINUE").game.is_on(ModeChoice)


def test_closing_the_window_in_mid_stage_saves_the_checkpoint(returning, home):
    with launched() as game:
        player = Keys(game).choose("RACE", "STAGES").pick_track("sprint").choose("START")
        player.ride(lambda: game[Progress].gates_earned > 3, speed_mps=60.0)
        pygame.event.post(pygame.event.Event(pygame.QUIT))
        assert game.play().screen is None
    assert len(list((home / "checkpoints").iterdir())) == 1
