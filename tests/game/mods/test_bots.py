"""The headless race, and the Gymnasium environment on it."""

import subprocess
import sys

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from game.api import Body, Command, HeadlessRace, ModFailed
from tests.support.modding import save, system


def test_restoring_or_resetting_gives_the_same_race_again(oval_file):
    race = HeadlessRace(oval_file, rivals=2)

    def ride():
        race.run(1.5, Command(throttle=1.0, steer=0.1))
        return race.results()["state_hash"]

    grid, first = race.snapshot(), ride()
    race.restore(grid)
    assert ride() == first
    race.reset()
    assert ride() == first
    race.reset(seed=1)
    assert ride() != first


def test_a_failing_mod_raises_with_its_line(tmp_path, oval_file):
    race = HeadlessRace(oval_file, [save(tmp_path / "bad.py", system("1 / (world.tick - 5)"))])
    with pytest.raises(ModFailed, match=r"bad\.py, line 4"):
        race.run(1)
    with pytest.raises(ModFailed, match="nowhere"):
        HeadlessRace(oval_file, ["nowhere"])


def test_a_wild_command_is_brought_within_range_and_left_as_it_was(oval_file):
    race, wild = HeadlessRace(oval_file), Command(throttle=np.float32(9.0), steer=-7)
    race.run(0.5, wild)
    assert (race.world.get(race.bike, Command).throttle, wild.steer) == (1.0, -7)
    assert race.world.get(race.bike, Body).velocity.z < -1


@pytest.mark.filterwarnings("error")
def test_the_environment_passes_gymnasiums_checker(oval_file):
    env = gymnasium.make("game.gym:Rampage-v0", track=oval_file, rivals=2)
    check_env(env.unwrapped)
    env.reset(seed=1)
    rewards = [env.step(np.float32([0, 1, 0, 0]))[1] for _ in range(40)]
    assert 0.1 < sum(rewards) < 0.5


def test_a_new_mod_passes_the_test_that_comes_with_it(run, home):
    assert run("mod", "new", "mine")[0] == 0
    (test,) = (home / "mods").rglob("test_*.py")
    assert subprocess.run([sys.executable, "-m", "pytest", "-q", test], timeout=120).returncode == 0
    assert "_tests" not in run("mod", "list")[1]
