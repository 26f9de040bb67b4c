"""A real process plays the Run through its screens, and is killed in a stage, at the line or in the shop."""

import random
import subprocess
import sys
import time

import msgspec
import pytest
from msgspec.structs import replace

from game import api
from game.run.ledger import new_run, saved_run, with_run
from game.saves.profile import Run
from game.saves.store import Store
from game.saves.writer import Writer
from game.screens.race.riding import RaceScreen
from game.screens.run.stage import StageResults
from game.tracks import library
from tests.support import roads
from tests.support.desktop import launched
from tests.support.hands import Keys

KILLS = 18
WITHIN_S = {"stage": 0.3, "line": 0.008, "shop": 0.008}  # a save takes a few milliseconds


def say(word, run):
    print(word, msgspec.json.encode(run).decode(), flush=True)


def play_for_ever():
    """It says what the run is about to become, and what it is whenever the disk has caught up."""
    load, change, place = library.load_track, Store.change, "menu"
    library.load_track = lambda name, *more: roads.straight() if "road:" in name else load(name, *more)

    def announced(store, how):
        if (run := saved_run(how(store.profile), 1)) != saved_run(store.profile, 1):
            say(place, run)
        change(store, how)

    def settle(word):
        game.store.writer.wait()
        say(word, saved_run(game.store.profile, 1))

    Store.change = announced
    with launched() as game:
        player = Keys(game).choose("RACE", "THE RUN")
        while True:
            place = "menu"
            if game.screen.run.ending:
                player.choose("SAME RUN AGAIN")
            player.choose("SAFER ROAD").game.reach(RaceScreen)
            settle("stage")
            place = "line"
            api.move_rider(game.play(3.1).world, game.race.bike, 2480, speed_mps=30)
            game.reach(StageResults).play(0.6)
            settle("results")
            place = "shop"
            if not player.choose("CONTINUE").game.screen.run.ending:
                player.choose("BAT", "CHAIN", "REPAIR", "ON TO THE ROAD")


def what_a_fresh_start_finds():
    notices = []
    with Writer(notices.append) as writer:
        run = saved_run(Store(writer, notices.append).profile, 1)
    assert not notices
    return run


@pytest.mark.slow
def test_a_kill_loses_at_most_the_stage_in_progress(returning):
    with launched() as game:  # which also skips the test where there is no window
        game.store.change(with_run(1, replace(new_run(7, 1), cash=5000)))
    dice, found, furthest = random.Random(0), what_a_fresh_start_finds(), 0
    command = [sys.executable, "-c", "from tests.end_to_end.test_killed_runs import *; play_for_ever()"]
    for place in dice.sample(list(WITHIN_S) * (KILLS // 3), KILLS):
        said = []
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
            try:
                passes = dice.randint(1, 2)
                while sum(line.startswith(place) for line in said) < passes:
                    said.append(process.stdout.readline())
                    assert said[-1], "it stopped by itself"
                time.sleep(dice.uniform(0.0, WITHIN_S[place]))
            finally:
                process.kill()
            said += process.stdout
        told = [
            (word, msgspec.json.decode(run, type=Run))
            for word, _, run in (line.partition(" ") for line in said if line.endswith("}\n"))
        ]
        assert told[0] == ("stage", found) or found.ending  # it rode on from where it was killed
        settled = max(number for number, (word, _) in enumerate(told) if word in ("stage", "results"))
        found = what_a_fresh_start_finds()
        assert found in [run for _, run in told[settled:]]
        furthest = max(furthest, len(found.stages))
    assert furthest >= 5
