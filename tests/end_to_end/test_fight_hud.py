"""What a player is shown of a fight, in a window."""

import math
from contextlib import contextmanager

import pytest

from components.bike import Boost
from components.clock import TICK_S
from components.combat import KICK, CrashReason, Fall, Falls, Stability, Strike, Weapon
from components.command import Command
from components.fight_rules import FightRules
from components.race import Progress, Race, Tally
from components.track import Track
from game.race.setup import RaceSetup
from game.screens.race.results import Results
from systems.input.players import KEYBOARD, LocalPlayer
from systems.road.ribbon import road_position
from systems.rules.spots import put_on_road
from systems.rules.strikes import seconds_to_blow
from tests.support import roads
from tests.support.desktop import opened
from tests.support.hands import Keys

pytestmark = pytest.mark.usefixtures("returning")


@contextmanager
def side_by_side(move, **setup):
    """Two on one keyboard: Ada on the left, and Bo, who has a bat, in the middle of this move's reach."""
    with opened(scenes=False) as game:
        game.stack.devices.players[:] = [LocalPlayer(KEYBOARD, half) for half in (0, 1)]
        game.start(RaceSetup(roads.straight(), riders=2, players=2, player_names=("Ada", "Bo"), **setup))
        world, (ada, bo) = game.world, game.race.session.bikes
        world.single(Race).green_tick = -1000
        gap_m = sum(world.single(FightRules).strikes[move].across_m) / 2
        for bike, lateral_m in (ada, 0.0), (bo, gap_m):
            put_on_road(world, bike, road_position(world.single(Track).ribbon, 20, lateral_m))
        world.get(bo, Weapon).name = "bat"
        yield game.play(), ada, bo


def halves(game):
    """What is written in each player's view."""
    written = game.look()
    return [{each.text for each in written if (each.left > 0.5) == right} for right in (False, True)]


def test_a_swing_is_marked_on_its_side_and_parrying_it_on_the_cue_steals_the_bat():
    with side_by_side("bat") as (game, ada, bo):
        world = game.world
        assert {"ADA", "SWING", "BAT"} <= halves(game)[1]
        marker = [each for each in game.tap("M").look() if each.text == "GUARD" and each.top < 0.9]
        assert {0.25 < each.left < 0.5 for each in marker} == {True}
        parry_s = world.single(FightRules).guard.parry_ticks * TICK_S
        game.until(lambda: seconds_to_blow(world, world.get(bo, Strike)) < parry_s)
        assert "PARRY" in halves(game)[0]
        left, right = halves(game.key("TAB", True).play(0.3))
        assert world.get(ada, Command).guard
        assert {
            "STOLEN",
            "YOU PARRIED BO'S BAT",
            f"FREE {math.ceil(world.get(ada, Boost).free_s)} S",
        } <= left
        assert {"DISARMED", "OPEN"} <= right


def test_a_takedown_is_in_the_feed_and_says_why_and_is_there_again_in_the_replay():
    with side_by_side(KICK) as (game, ada, _):
        game.world.get(ada, Stability).value = 0.01
        left, right = halves(game.tap("COMMA").play(0.6))
        assert {"CRASH", "UNSEATED BY BO'S KICK", "BO", "KICK"} <= left
        assert {"TAKEDOWN", "ADA", "KICK"} <= right
        Keys(game).press("pause").choose("WATCH REPLAY")
        view = game.tap("H").screen.view
        game.until(lambda: view.hud.feed)
        assert "UNSEATED BY BO'S KICK" in game.reads()
        view.seek(0.0)
        assert view.hud.feed == []


def test_without_combat_there_is_no_word_of_it():
    with side_by_side(KICK, combat=False) as (game, *_):
        assert not {"KICK", "SWING", "GUARD", "FIST", "BAT"} & set.union(*halves(game.tap("M", "TAB")))
        assert not {"HITS", "PARRIES", "TAKEDOWNS"} & set(finished(game).reads().split())


def test_the_results_count_the_fight_and_tell_each_player_why_they_fell():
    with side_by_side(KICK) as (game, ada, bo):
        world = game.world
        world.add(ada, Tally(kicks_landed=20, swings_landed=3, parries=14, takedowns=15, overtakes=16))
        world.get(ada, Falls).each += [
            Fall(CrashReason.LANDING),
            *[Fall(CrashReason.UNSEATED, bo, "bat")] * 2,
        ]
        world.get(bo, Falls).each += [Fall(CrashReason.OBSTACLE, ada, KICK)]
        told = finished(game).reads()
        assert "23 14 15 16" in told
        assert "ADA FELL 3 TIMES Unseated by Bo's bat ×2.  Landed hard" in told
        assert "BO FELL ONCE Hit an obstacle after Ada's kick" in told


def finished(game):
    for _, progress in game.world.query(Progress):
        progress.finish_time_s = game.world.single(Race).clock_s
    return game.reach(Results)
