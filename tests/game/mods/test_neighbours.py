"""Mods that hang, shout, or tread on each other."""

import json
import subprocess
import sys

import pytest

from tests.support.modding import ModRide, save, system


@pytest.mark.parametrize(
    "hang",
    [
        "while True: pass",
        "any(world.query(Body) is None for _ in iter(int, 1))",
        pytest.param(
            "__import__('time').sleep(60)",
            marks=pytest.mark.skipif(sys.platform == "win32", reason="only a signal ends a sleep"),
        ),
    ],
)
def test_a_call_that_never_returns_is_cut_short_at_its_line_and_the_race_goes_on(tmp_path, hang):
    ride = ModRide(tmp_path, system(hang)).command(throttle=1.0).run(1)
    assert (ride.failure.line, "never ends" in ride.failure.message, ride.speed() > 5) == (4, True, True)


def test_nothing_that_a_mod_writes_reaches_the_json(tmp_path, oval_file):
    shouts = "print('a'); os.write(1, b'b'); sys.__stdout__.write('c'); os.system('echo d')"
    mod = save(
        tmp_path / "loud.py",
        f"import os, sys, atexit\natexit.register(print, 'e')\ndef register(app): {shouts}",
    )
    words = ["sim", oval_file, "--laps", "1", "--riders", "1", "--json", "--mod", mod]
    ran = subprocess.run([sys.executable, "-m", "game", *words], capture_output=True, text=True, timeout=60)
    assert json.loads(ran.stdout)["outcome"] == "finished" and set("abcde") <= set(ran.stderr)


@pytest.mark.parametrize(
    ("claim", "what"),
    [
        ("app.replace_system('draft', lambda world, dt: None, Phase.DRIVE)", "the system 'draft'"),
        ("app.add_model('cone', [Box((1, 1, 1))])", "the model 'cone'"),
        ("app.add_action('horn')", "the action 'horn'"),
    ],
)
def test_two_mods_that_claim_one_thing_are_both_named(tmp_path, claim, what):
    ride = ModRide(tmp_path, *[f"def register(app): {claim}"] * 2).run(0.1)
    (clash,) = ride.mods.clashes
    assert ("mod0 and mod1" in clash, what in clash, ride.mods.failures) == (True, True, [])
